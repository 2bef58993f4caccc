// The cookie holds a session's id, signed with the token, so changing the token signs everyone out.
import { generateCookie, generateSignedCookie } from "hono/cookie";
import { parseSigned } from "hono/utils/cookie";

export const SESSION_SECONDS = 30 * 24 * 3600;

/** A browser shares cookies between a host's ports, so each port's server needs a name of its own. */
function cookieName(request: Request): string {
  const { port } = new URL(request.url);
  return port ? `sitelume_session_${port}` : "sitelume_session";
}

/** The id in the request's cookie. It is false if the signature is wrong, and undefined if there is no cookie. */
export async function sessionIdIn(request: Request, token: string): Promise<string | false | undefined> {
  if (!token) return undefined;
  const name = cookieName(request);
  return (await parseSigned(request.headers.get("cookie") ?? "", token, name))[name];
}

/** The Set-Cookie header that gives the browser a session. */
export function sessionCookie(request: Request, id: string, token: string): Promise<string> {
  return generateSignedCookie(cookieName(request), id, token, {
    httpOnly: true,
    sameSite: "Strict",
    secure: request.url.startsWith("https:"),
    maxAge: SESSION_SECONDS,
  });
}

/** The Set-Cookie header that takes it away. */
export function expiredCookie(request: Request): string {
  return generateCookie(cookieName(request), "", { maxAge: 0 });
}
