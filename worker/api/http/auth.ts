import { deleteCookie, getSignedCookie, setSignedCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import { settingsOf } from "../../durable/settings.ts";
import { Refusal } from "../../model/problem.ts";
import { clientKey } from "./client-key.ts";
import type { Api, Call } from "./router.ts";

const COOKIE = "sitelume_session";
const SESSION_SECONDS = 30 * 24 * 3600;

export function clientOf(c: Call): string {
  return clientKey(c.req.header("cf-connecting-ip"));
}

/** Finds out whether the owner is calling. A wrong token is an error, not an anonymous request. */
export const identify = createMiddleware<Api>(async (c, next) => {
  const { SITELUME_TOKEN: token } = settingsOf(c.env);
  const bearer = token ? /^Bearer\s+(.*)$/i.exec(c.req.header("authorization") ?? "")?.[1] : undefined;
  if (bearer !== undefined) await assertToken(c, bearer);
  c.set("owner", bearer !== undefined || (token !== "" && (await hasSession(c, token))));
  await next();
});

export const ownerOnly = createMiddleware<Api>(async (c, next) => {
  if (!c.var.owner) throw needsToken(c, "This");
  await next();
});

/** For the `security` of a route behind `ownerOnly`. */
export const OWNER = [{ token: [] }];

export function needsToken(c: Call, what: string): Refusal {
  const remedy = settingsOf(c.env).SITELUME_TOKEN
    ? "Sign in, or send it as `Authorization: Bearer <token>`."
    : "This server has none: set SITELUME_TOKEN.";
  return new Refusal(401, `${what} needs the owner's token. ${remedy}`);
}

/** The cookie holds only its own expiry, signed with the token, so changing the token signs everyone out. */
export async function signIn(c: Call, given: string): Promise<void> {
  const { SITELUME_TOKEN: token } = settingsOf(c.env);
  if (!token) throw needsToken(c, "Signing in");
  await assertToken(c, given);
  await setSignedCookie(c, COOKIE, String(Date.now() + SESSION_SECONDS * 1000), token, {
    httpOnly: true,
    sameSite: "Strict",
    secure: c.req.url.startsWith("https:"),
    maxAge: SESSION_SECONDS,
  });
}

export function signOut(c: Call): void {
  deleteCookie(c, COOKIE);
}

async function assertToken(c: Call, given: string): Promise<void> {
  const digest = (text: string): Promise<ArrayBuffer> =>
    crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  const right = crypto.subtle.timingSafeEqual(
    await digest(given.trim()),
    await digest(settingsOf(c.env).SITELUME_TOKEN),
  );
  const waitSeconds = Math.ceil((await c.env.LIMITER.getByName(clientOf(c)).guess(right)) / 1000);
  if (waitSeconds > 0)
    throw new Refusal(429, `Too many wrong tokens. Try again in ${waitSeconds} s.`, waitSeconds);
  if (!right) throw new Refusal(401, "That token is wrong. It is the server's SITELUME_TOKEN.");
}

/** SameSite still sends a cookie from another port or subdomain, so the request's own origin is checked too. */
async function hasSession(c: Call, token: string): Promise<boolean> {
  const site = c.req.header("sec-fetch-site");
  const origin = c.req.header("origin");
  const isOwn = site
    ? site === "same-origin" || site === "none"
    : !origin || origin === new URL(c.req.url).origin;
  if (!isOwn || !c.req.header("cookie")?.includes(COOKIE)) return false;
  // A forged signature is a guess at the token, and one that costs nothing, so it is counted like any other.
  const expiry = await getSignedCookie(c, token, COOKIE);
  const waitMs = await c.env.LIMITER.getByName(clientOf(c)).guess(expiry !== false);
  if (expiry === false) signOut(c);
  return waitMs === 0 && Number(expiry) > Date.now();
}
