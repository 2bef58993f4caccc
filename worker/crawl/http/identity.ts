import project from "../../../package.json" with { type: "json" };
import type { EntryKind } from "../../model/store/entry.ts";
import { hasSecrets } from "../options/access.ts";
import type { Options } from "../options/options.ts";
import { loginOfRemap } from "../options/values.ts";
import type { Client, Request } from "./client.ts";

export const ROBOTS_TOKEN = "sitelume";

const USER_AGENT = `Mozilla/5.0 (compatible; ${ROBOTS_TOKEN}/${project.version})`;
const BROWSER_AGENT =
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

/** Servers that turn robots away often do it with one of these, which would pass for a broken link. */
const DOUBTED: ReadonlySet<number> = new Set([400, 404, 406]);

/**
 * Adds the User-Agent and the other usual headers. Credentials are sent only to `origin`, wherever a
 * link or redirect leads. A password in a remap's new address goes only to that address's origin.
 * An http origin shares its credentials with its https twin, but never the other way round. The same
 * holds for the session that an https origin gives in return for them.
 */
export function identified(client: Client, options: Options, origin: string | undefined): Client {
  const forAll = {
    "user-agent": options.userAgent ?? USER_AGENT,
    "accept-language": "en,*;q=0.5",
    "accept-encoding": "gzip, br",
  };
  const byOrigin = new Map<string, Record<string, string>>();
  for (const login of options.remap.map(loginOfRemap)) {
    if (login) byOrigin.set(login.origin, { authorization: basic(login.auth) });
  }
  if (origin) byOrigin.set(origin, { ...byOrigin.get(origin), ...credentials(options) });
  const twins = [...byOrigin].map(([one, headers]) => [one.replace(/^http:/, "https:"), headers] as const);
  const origins = [...byOrigin, ...twins];
  const isSecure = origin?.startsWith("https:") === true && hasSecrets(options);
  return (request) => {
    const own = origins.find(([one]) => request.url.startsWith(`${one}/`))?.[1];
    const headers: Record<string, string> = {
      ...forAll,
      ...browserHeaders(request),
      ...own,
      ...request.headers,
    };
    // The cookies of a page's script join the user's.
    if (own?.cookie && request.headers?.cookie) headers.cookie = `${own.cookie}; ${request.headers.cookie}`;
    return client({ ...request, headers, securesCookies: isSecure && own !== undefined });
  };
}

function basic(auth: string): string {
  return `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(auth)))}`;
}

function credentials({ header, cookie, auth }: Options): Record<string, string> {
  const headers: Record<string, string> = {};
  if (auth) headers.authorization = basic(auth);
  if (cookie.length > 0) headers.cookie = cookie.join("; ");
  for (const line of header) {
    const colon = line.indexOf(":");
    headers[line.slice(0, colon).trim().toLowerCase()] = line.slice(colon + 1).trim();
  }
  return headers;
}

/** Some servers tell robots that everything is missing, so such an answer is confirmed once as a browser. */
export function confirmed(client: Client): Client {
  return async (request) => {
    const reply = await client(request);
    if (reply.kind !== "response" || !DOUBTED.has(reply.status) || request.body !== undefined) return reply;
    const headers = { ...request.headers, "user-agent": BROWSER_AGENT };
    const second = await client({ ...request, headers, urgent: true });
    return second.kind === "halted" || (second.kind === "response" && second.status < 400) ? second : reply;
  };
}

const ACCEPT_PAGE = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

/** Servers choose by this: many send an app's page for any missing path, but only if HTML is asked for. */
const ACCEPT: Partial<Record<EntryKind, string>> = {
  image: "image/avif,image/webp,image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5",
  stylesheet: "text/css,*/*;q=0.1",
  script: "*/*",
  font: "*/*",
  video: "*/*",
  audio: "*/*",
  file: "*/*",
  sitemap: "application/xml,text/xml,*/*;q=0.8",
};

/** Browsers send only the origin of a longer address. */
const LONGEST_REFERER = 4096;

/** The headers in which a browser says what it wants, and for which page. */
function browserHeaders({ url, wantedAs = "page", referrer }: Request): Record<string, string> {
  const accept = ACCEPT[wantedAs] ?? ACCEPT_PAGE;
  const referer = referrer && refererFor(url, referrer);
  return referer ? { accept, referer } : { accept };
}

/**
 * A browser's default policy, strict-origin-when-cross-origin: another origin learns no path, and an
 * https page is not named over http. The crawl's URLs hold no password or fragment to take out.
 */
export function refererFor(url: string, referrer: string): string | undefined {
  if (referrer.startsWith("https:") && url.startsWith("http:")) return undefined;
  const root = referrer.slice(0, referrer.indexOf("/", "https://".length) + 1);
  return url.startsWith(root) && referrer.length <= LONGEST_REFERER ? referrer : root;
}
