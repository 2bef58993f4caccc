import type { Context } from "hono";
import { generateCookie, generateSignedCookie, getSignedCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import { tooSoon } from "../../durable/instant/allowance.ts";
import { settingsOf } from "../../durable/settings.ts";
import { Refusal } from "../../model/problem.ts";
import { clientKey } from "./client-key.ts";
import type { Caller, HonoEnv } from "./route.ts";

const COOKIE = "sitelume_session";
const SESSION_SECONDS = 30 * 24 * 3600;

/** The Set-Cookie header that ends a session. */
export const SIGNED_OUT = generateCookie(COOKIE, "", { maxAge: 0 });

/** Finds out whether the owner is calling. A wrong token is an error, not an anonymous request. */
export const identify = createMiddleware<HonoEnv>(async (c, next) => {
  const { SITELUME_TOKEN: token } = settingsOf(c.env);
  const client = clientKey(c.req.header("cf-connecting-ip"));
  const bearer = token ? /^Bearer\s+(.*)$/i.exec(c.req.header("authorization") ?? "")?.[1] : undefined;
  if (bearer !== undefined) await assertToken(c.env, client, bearer);
  const isOwner = bearer !== undefined || (token !== "" && (await hasSession(c, client, token)));
  c.set("caller", { isOwner, client });
  await next();
});

export const ownerOnly = createMiddleware<HonoEnv>(async (c, next) => {
  if (!c.var.caller.isOwner) throw needsToken(c.env, "This");
  await next();
});

export function needsToken(env: Env, what: string): Refusal {
  const remedy = settingsOf(env).SITELUME_TOKEN
    ? "Sign in, or send it as `Authorization: Bearer <token>`."
    : "This server has none: set SITELUME_TOKEN.";
  return new Refusal(401, `${what} needs the owner's token. ${remedy}`);
}

/**
 * Returns the Set-Cookie header of a new session. The cookie holds only its own expiry, signed with
 * the token, so changing the token signs everyone out.
 */
export async function signIn(env: Env, caller: Caller, given: string, secure: boolean): Promise<string> {
  const { SITELUME_TOKEN: token } = settingsOf(env);
  if (!token) throw needsToken(env, "Signing in");
  await assertToken(env, caller.client, given);
  return generateSignedCookie(COOKIE, String(Date.now() + SESSION_SECONDS * 1000), token, {
    httpOnly: true,
    sameSite: "Strict",
    secure,
    maxAge: SESSION_SECONDS,
  });
}

async function assertToken(env: Env, client: string, given: string): Promise<void> {
  // The comparison needs equal lengths, which hashes have.
  const digest = (text: string): Promise<ArrayBuffer> =>
    crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  const right = crypto.subtle.timingSafeEqual(
    await digest(given.trim()),
    await digest(settingsOf(env).SITELUME_TOKEN),
  );
  const waitMs = await env.LIMITER.getByName(client).guess(right);
  if (waitMs > 0) throw tooSoon("Too many wrong tokens.", waitMs);
  if (!right) throw new Refusal(401, "That token is wrong. It is the server's SITELUME_TOKEN.");
}

/** SameSite still sends a cookie from another port or subdomain, so the request's own origin is checked too. */
async function hasSession(c: Context<HonoEnv>, client: string, token: string): Promise<boolean> {
  const site = c.req.header("sec-fetch-site");
  const origin = c.req.header("origin");
  const isOwn = site
    ? site === "same-origin" || site === "none"
    : !origin || origin === new URL(c.req.url).origin;
  if (!isOwn || !c.req.header("cookie")?.includes(COOKIE)) return false;
  // Anyone can sign a cookie with a guess at the token, so a wrong signature counts as a wrong token.
  const expiry = await getSignedCookie(c, token, COOKIE);
  const waitMs = await c.env.LIMITER.getByName(client).guess(expiry !== false);
  if (expiry === false) c.header("set-cookie", SIGNED_OUT, { append: true });
  return waitMs === 0 && Number(expiry) > Date.now();
}
