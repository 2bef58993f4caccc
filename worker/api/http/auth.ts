import type { Context } from "hono";
import { generateCookie, generateSignedCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import { type CookieOptions, parseSigned } from "hono/utils/cookie";
import ipaddr from "ipaddr.js";
import { isShareKey } from "../../durable/catalogue/shares/share-key.ts";
import { tooSoon } from "../../durable/instant/rate-limiter.ts";
import { stubOf } from "../../durable/rpc.ts";
import { sessions } from "../../durable/sessions.ts";
import { settingsOf } from "../../durable/settings.ts";
import { Refusal } from "../../model/problem.ts";
import type { Caller, HonoEnv } from "./route.ts";

export const identify = createMiddleware<HonoEnv>(async (c, next) => {
  c.set("caller", await callerOf(c));
  await next();
});

/** Finds out whether the owner is calling. A wrong token is an error, not an anonymous request. */
export async function callerOf(c: Context<HonoEnv>): Promise<Caller> {
  const { SITELUME_TOKEN: token } = settingsOf(c.env);
  const client = clientKey(c.req.header("cf-connecting-ip"));
  const bearer = token ? bearerIn(c.req.raw) : undefined;
  if (bearer && isShareKey(bearer)) throw new Refusal(401, "A read-only link does not open this.");
  if (bearer !== undefined) await assertToken(c.env, client, bearer);
  const isOwner = bearer !== undefined || (token !== "" && (await hasSession(c, client, token)));
  return { isOwner, client };
}

export function bearerIn({ headers }: Request): string | undefined {
  return /^Bearer\s+(.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

export const ownerOnly = createMiddleware<HonoEnv>(async (c, next) => {
  if (!c.var.caller.isOwner) throw needsToken(c.env, "This");
  await next();
});

export function needsToken(env: Env, what: string, field?: string): Refusal {
  const advice = settingsOf(env).SITELUME_TOKEN
    ? "Sign in, or send it as `Authorization: Bearer <token>`."
    : "This server has none: set SITELUME_TOKEN.";
  return new Refusal(401, `${what} needs the owner's token.`, { field, advice });
}

/** Begins a session, and returns its Set-Cookie header. */
export async function signIn(env: Env, caller: Caller, request: Request, given: string): Promise<string> {
  const { SITELUME_TOKEN: token } = settingsOf(env);
  if (!token) throw needsToken(env, "Signing in");
  await assertToken(env, caller.client, given);
  const held = (await sessionIdIn(request, token)) || undefined;
  const id = await sessions(env).begin(Date.now() + SESSION_SECONDS * 1000, held);
  // The id is signed with the token, so changing the token signs everyone out.
  return generateSignedCookie(cookieName(request), id, token, cookieOptions(request, SESSION_SECONDS));
}

export function cookieOptions(request: Request, maxAge: number): CookieOptions {
  return { httpOnly: true, sameSite: "Strict", secure: request.url.startsWith("https:"), maxAge };
}

/** Ends the request's session, if it has one, and returns the Set-Cookie header that drops its cookie. */
export async function signOut(env: Env, request: Request): Promise<string> {
  const id = await sessionIdIn(request, settingsOf(env).SITELUME_TOKEN);
  if (id) await sessions(env).end(id);
  return expiredCookie(request);
}

async function assertToken(env: Env, client: string, given: string): Promise<void> {
  // The comparison needs equal lengths, which hashes have.
  const digest = (text: string): Promise<ArrayBuffer> =>
    crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  const right = crypto.subtle.timingSafeEqual(
    await digest(given.trim()),
    await digest(settingsOf(env).SITELUME_TOKEN),
  );
  const waitMs = await stubOf(env.LIMITER, client).guess(right);
  if (waitMs > 0) throw tooSoon("Too many wrong tokens.", waitMs);
  if (!right)
    throw new Refusal(401, "That token is wrong. It is the server's SITELUME_TOKEN.", {
      code: "wrong-token",
    });
}

/** SameSite still sends a cookie from another port or subdomain, so the request's own origin is checked too. */
export function isOwnRequest({ headers, url }: Request): boolean {
  const site = headers.get("sec-fetch-site");
  const origin = headers.get("origin");
  return site ? site === "same-origin" || site === "none" : !origin || origin === new URL(url).origin;
}

async function hasSession(c: Context<HonoEnv>, client: string, token: string): Promise<boolean> {
  const id = isOwnRequest(c.req.raw) ? await sessionIdIn(c.req.raw, token) : undefined;
  if (id === undefined) return false;
  // Anyone can sign a cookie with a guess at the token, so a wrong signature counts as a wrong token.
  const waitMs = await stubOf(c.env.LIMITER, client).guess(id !== false);
  if (id === false) c.header("set-cookie", expiredCookie(c.req.raw), { append: true });
  return waitMs === 0 && id !== false && sessions(c.env).isLive(id);
}

/** Who is rate-limited: an IPv4 address, or an IPv6 /64, since one subscriber has all of its addresses. */
function clientKey(address = ""): string {
  if (!ipaddr.isValid(address)) return "unknown";
  const parsed = ipaddr.process(address);
  if (!("parts" in parsed)) return parsed.toString();
  const prefix = parsed.parts.slice(0, 4).map((part) => part.toString(16));
  return `${prefix.join(":")}::/64`;
}

const SESSION_SECONDS = 30 * 24 * 3600;

/** A browser shares cookies between a host's ports, so each port's server needs a name of its own. */
export function cookieName(request: Request, of: "session" | "share" = "session"): string {
  const { port } = new URL(request.url);
  return port ? `sitelume_${of}_${port}` : `sitelume_${of}`;
}

/** The id in the request's cookie. It is false if the signature is wrong, and undefined if there is no cookie. */
async function sessionIdIn(request: Request, token: string): Promise<string | false | undefined> {
  if (!token) return undefined;
  const name = cookieName(request);
  return (await parseSigned(request.headers.get("cookie") ?? "", token, name))[name];
}

/** The Set-Cookie header that takes a session away. */
function expiredCookie(request: Request): string {
  return generateCookie(cookieName(request), "", { maxAge: 0 });
}
