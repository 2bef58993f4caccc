import { CookieJar, type SerializedCookieJar } from "tough-cookie";
import { SESSION_NAME } from "../../model/vocabulary/parameters.ts";
import type { Client } from "./client.ts";

/** Browsers keep about this many for one site, and no larger ones. */
const MOST_COOKIES = 180;
const USABLE_COOKIE = /^[\t -~\x80-\uffff]{1,4096}$/;

/**
 * Keeps a jar for each port. A browser shares cookies between ports, but to a crawl another port
 * is another site, which must not get the cookies of a login.
 */
export class Cookies {
  readonly #jars = new Map<string, CookieJar>();

  /** Takes what `save` gave. */
  constructor(saved = "[]") {
    const jars: [string, SerializedCookieJar][] = JSON.parse(saved);
    for (const [port, jar] of jars) this.#jars.set(port, CookieJar.deserializeSync(jar));
  }

  headerFor(url: string): string {
    return (this.#jars.size > 0 && this.#jars.get(new URL(url).port)?.getCookieStringSync(url)) || "";
  }

  /** As `document.cookie` shows them. */
  visibleToScripts(url: string): string {
    return this.#jars.get(new URL(url).port)?.getCookieStringSync(url, { http: false }) ?? "";
  }

  /** For any path of the URL's host, over either scheme. */
  hasAnyFor(url: string): boolean {
    const held = this.#jars
      .get(new URL(url).port)
      ?.getCookiesSync(url.replace(/^http:/, "https:"), { allPaths: true });
    return held !== undefined && held.length > 0;
  }

  keep(url: string, setCookies: string[]): void {
    for (const cookie of setCookies.slice(0, MOST_COOKIES)) {
      const { port } = new URL(url);
      const jar = this.#jars.get(port) ?? new CookieJar(undefined, { looseMode: true });
      this.#jars.set(port, jar);
      if (USABLE_COOKIE.test(cookie)) jar.setCookieSync(cookie, url, { ignoreError: true });
    }
  }

  /** Saves only the oldest cookies, so that the text stays under a megabyte. The site's own are among those. */
  save(): string {
    let room = MOST_COOKIES;
    const jars = [...this.#jars].slice(0, MOST_COOKIES).map(([port, jar]) => {
      const saved = jar.toJSON();
      const cookies = saved?.cookies.slice(0, room) ?? [];
      room -= cookies.length;
      return [port, { ...saved, cookies }];
    });
    return JSON.stringify(jars);
  }
}

/** Sends the cookies that sites have set, and those that the user gave. Where both have a name, the site's wins. */
export function withCookies(client: Client, cookies: Cookies): Client {
  return async (request) => {
    const { url, setsAside, extraCookies } = request;
    const isWithheld = (cookie: string): boolean =>
      request.withoutSession === true && SESSION_NAME.test(nameOf(cookie));
    let held = cookies.headerFor(url);
    if (request.withoutSession)
      held = held
        .split("; ")
        .filter((pair) => !isWithheld(pair))
        .join("; ");
    if (extraCookies) held = merge(held || undefined, extraCookies);
    const headers = held && { ...request.headers, cookie: merge(request.headers?.cookie, held) };
    const reply = await client(headers ? { ...request, headers } : request);
    if (reply.kind !== "response" || reply.setCookies.length === 0) return reply;
    const isSecure = request.securesCookies && url.startsWith("https:");
    const given = isSecure ? reply.setCookies.map((set) => `${set}; Secure`) : reply.setCookies;
    const asideCookies = given.filter((cookie) => isWithheld(cookie) || setsAside?.(cookie, url));
    cookies.keep(
      url,
      given.filter((cookie) => !asideCookies.includes(cookie)),
    );
    return { ...reply, asideCookies };
  };
}

export function withoutSession(client: Client): Client {
  return (request) => client({ ...request, withoutSession: true });
}

const nameOf = (cookie: string): string => cookie.split("=", 1)[0] ?? "";

function merge(given: string | undefined, held: string): string {
  const replaced = new Set(held.split("; ").map(nameOf));
  const kept = given?.split(/;\s*/).filter((pair) => !replaced.has(nameOf(pair))) ?? [];
  return [...kept, held].join("; ");
}
