// The key of a read-only link. A program sends it as a bearer token, and a browser trades it for a cookie.

import { generateCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import { parse } from "hono/utils/cookie";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { isKeyOf, isShareKey, shareIdIn } from "../../durable/catalogue/shares/share-key.ts";
import { settingsOf } from "../../durable/settings.ts";
import { Refusal } from "../../model/problem.ts";
import { bearerIn, callerOf, cookieName, cookieOptions, isOwnRequest, needsToken } from "./auth.ts";
import type { CallersShare, HonoEnv } from "./route.ts";

/** A link does not expire, so a bookmark of one of its screens should last. */
const COOKIE_SECONDS = 365 * 24 * 3600;

const cookieOf = (request: Request): string => cookieName(request, "share");

/** Lets in the owner, and whoever holds a share. */
export const ownerOrShare = createMiddleware<HonoEnv>(async (c, next) => {
  const bearer = bearerIn(c.req.raw);
  const sent = bearer && isShareKey(bearer) ? bearer : undefined;
  const caller = sent ? { isOwner: false, client: "" } : await callerOf(c);
  const key = caller.isOwner ? undefined : (sent ?? keyInCookie(c.req.raw));
  if (!caller.isOwner && !key) throw needsToken(c.env, "This");
  c.set("caller", { ...caller, share: key ? await assertLive(c.env, key) : undefined });
  await next();
  // A browser's cache would go on showing what a link has lost.
  if (key) c.header("cache-control", "no-store");
});

/** The share of a browser's cookie. It is false if that no longer works, and undefined if there is none. */
export async function heldShare(env: Env, request: Request): Promise<CallersShare | false | undefined> {
  const key = keyInCookie(request);
  return key ? ((await shareOf(env, key)) ?? false) : undefined;
}

/** Gives a key's share, and the Set-Cookie header by which a browser keeps it. */
export async function openShare(env: Env, request: Request, key: string): Promise<[CallersShare, string]> {
  const share = await assertLive(env, key);
  return [share, generateCookie(cookieOf(request), key, cookieOptions(request, COOKIE_SECONDS))];
}

/** The Set-Cookie header that takes a share from a browser that has one. */
export function closeShare(request: Request): string | undefined {
  return keyInCookie(request) && generateCookie(cookieOf(request), "", { maxAge: 0 });
}

function keyInCookie(request: Request): string | undefined {
  const name = cookieOf(request);
  return isOwnRequest(request) ? parse(request.headers.get("cookie") ?? "", name)[name] : undefined;
}

/** A key is too long to guess, so a wrong one is not counted: an old link must not lock an office out of signing in. */
async function assertLive(env: Env, key: string): Promise<CallersShare> {
  const share = await shareOf(env, key);
  if (share) return share;
  const advice = "Ask whoever sent it for a new one.";
  throw new Refusal(401, "This link has been revoked, or is not whole.", { code: "wrong-link", advice });
}

async function shareOf(env: Env, key: string): Promise<CallersShare | undefined> {
  const settings = settingsOf(env);
  const id = shareIdIn(key);
  // Without a token the dashboard is closed, and nobody could revoke a link.
  const share = id && settings.SITELUME_TOKEN ? await catalogue(env).findShare(id) : undefined;
  if (!share || !(await isKeyOf(key, share, settings))) return undefined;
  return { id: share.id, shows: { owner: share.owner, site: share.site } };
}
