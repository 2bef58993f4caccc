import { CookieJar } from "tough-cookie";
import type { Client } from "./client.ts";

/** Browsers keep about this many for one site, and no larger ones. */
const MOST_PER_ANSWER = 180;
const LONGEST_COOKIE = 4096;

export function newCookieJar(saved?: string): CookieJar {
  return saved ? CookieJar.deserializeSync(saved) : new CookieJar(undefined, { looseMode: true });
}

/** Sends what the jar holds beside any cookies that the user gave, which a site's own replace. */
export function withCookies(client: Client, jar: CookieJar): Client {
  let empty = jar.toJSON()?.cookies.length === 0;
  return async (request) => {
    const held = empty ? "" : jar.getCookieStringSync(request.url);
    const headers = held
      ? { ...request.headers, cookie: merge(request.headers?.cookie, held) }
      : request.headers;
    const reply = await client(held ? { ...request, headers } : request);
    if (reply.kind !== "response") return reply;
    for (const cookie of reply.setCookies.slice(0, MOST_PER_ANSWER)) {
      if (cookie.length <= LONGEST_COOKIE) jar.setCookieSync(cookie, request.url, { ignoreError: true });
      empty = false;
    }
    return reply;
  };
}

function merge(given: string | undefined, held: string): string {
  const nameOf = (pair: string): string => pair.split("=", 1)[0] ?? "";
  const replaced = new Set(held.split("; ").map(nameOf));
  const kept = given?.split(/;\s*/).filter((pair) => !replaced.has(nameOf(pair))) ?? [];
  return [...kept, held].join("; ");
}

/** For `newCookieJar`. It keeps the oldest, which are the site's own, and so stays under a megabyte. */
export function saveCookies(jar: CookieJar): string {
  const saved = jar.toJSON();
  return JSON.stringify({ ...saved, cookies: saved?.cookies.slice(0, MOST_PER_ANSWER) });
}
