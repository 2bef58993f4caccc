import type { GraphHeader } from "../../worker/model/graph/graph.ts";
import { everyRule } from "../../worker/model/reports/audit/checked.ts";

const PREFIX = "/visual/";

/** A crawl as the address bar holds it. `options` is a query string, in the API's own spelling. */
export interface CrawlRequest {
  target: string;
  options: string;
}

/** The crawl that `/visual/{target}?options` or `/visual?url=` asks for. */
export function requestAt(path: string, query: string): CrawlRequest {
  const options = new URLSearchParams(query);
  const inPath = path.startsWith(PREFIX) ? decode(path.slice(PREFIX.length)) : "";
  const target = (inPath || (options.get("url") ?? "")).trim();
  if (!inPath) options.delete("url");
  // A proxy may have merged the two slashes after the scheme into one.
  return { target: target.replace(/^(https?:)\/(?!\/)/i, "$1//"), options: options.toString() };
}

/** A stray percent sign means that the target was typed, not encoded. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A target without the `user:password@` that may have been typed in front of its host. */
export function withoutCredentials(target: string): string {
  return target.replace(/^(https?:\/*)?[^/?]*(@|%40)/i, "$1");
}

export function visualHref({ target, options }: CrawlRequest): string {
  // A browser would resolve `..` in the path before we saw it.
  if (/(^|\/)\.\.?(\/|$)/.test(target)) return withQuery("/visual", { target, options });
  const path = encodeURIComponent(target.trim()).replace(/%2F|%3A/g, decodeURIComponent);
  return PREFIX + path + (options && `?${options}`);
}

export function jsonHref(request: CrawlRequest): string {
  const { target, options } = request;
  return /^[\w.:/~-]+$/.test(target)
    ? `/json/${target}${options && `?${options}`}`
    : withQuery("/json", request);
}

/**
 * How to ask for a crawl's events. Proxies log addresses, so whatever may be a secret goes in a header.
 * A `fresh` crawl skips the server's cache.
 */
export function eventsRequest({ target, options }: CrawlRequest, fresh: boolean, route = "/events"): Request {
  const inAddress = new URLSearchParams();
  const inHeader = new URLSearchParams();
  (withoutCredentials(target) === target ? inAddress : inHeader).set("url", target);
  for (const [name, value] of new URLSearchParams(options))
    (isPortable(name) ? inAddress : inHeader).append(name, value);
  if (fresh) {
    inHeader.delete("refresh");
    inAddress.set("refresh", "true");
  }
  const headers = inHeader.size > 0 ? { "sitelume-query": inHeader.toString() } : undefined;
  return new Request(`${route}?${inAddress}`, { headers });
}

/** Whether a crawl was asked for with a password, or with an option that the server does not echo, which is a secret. */
export function holdsSecrets({ target, options }: CrawlRequest, shown: GraphHeader): boolean {
  const isSecret = ([name, value]: [string, string]): boolean =>
    name === "remap" ? /@|%40/.test(value) : name !== "refresh" && !Object.hasOwn(shown.options, name);
  return withoutCredentials(target) !== target || [...new URLSearchParams(options)].some(isSecret);
}

function withQuery(route: string, { target, options }: CrawlRequest): string {
  return `${route}?url=${encodeURIComponent(target)}${options && `&${options}`}`;
}

export function withOptions(
  { target, options }: CrawlRequest,
  changes: Record<string, string | null>,
): CrawlRequest {
  const changed = new URLSearchParams(options);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) changed.delete(name);
    else changed.set(name, value);
  }
  return { target, options: changed.toString() };
}

/** The options that suit any site. Others, such as patterns and cookies, are meant for one site only. */
const PORTABLE = ["maxPages", "timeout", "verify"];

const isPortable = (name: string): boolean => PORTABLE.includes(name);

function only(options: string, isKept: (name: string) => boolean): string {
  return new URLSearchParams([...new URLSearchParams(options)].filter(([name]) => isKept(name))).toString();
}

/** The request whose target has the query that was taken for options. Only the portable options stay options. */
export function withQueryInTarget({ target, options }: CrawlRequest): CrawlRequest {
  const query = only(options, (name) => !isPortable(name));
  return {
    target: `${target}${target.includes("?") ? "&" : "?"}${query}`,
    options: only(options, isPortable),
  };
}

/** The options for the next crawl: all those of the crawl that is shown if the target is the same, or else the portable ones. */
export function optionsFor(target: string, shown: CrawlRequest): string {
  if (!shown.target) return "";
  return target.trim() === shown.target ? shown.options : only(shown.options, isPortable);
}

/**
 * A crawl that starts at a page of the one that is shown. Cookies, headers and logins are meant
 * for one origin, so a start on another keeps only the options that the server echoed, which are never secret.
 */
export function requestFrom(target: string, { options }: CrawlRequest, shown: GraphHeader): CrawlRequest {
  const isSameOrigin = new URL(target).origin === new URL(shown.url).origin;
  const isKept = (name: string): boolean =>
    name !== "scope" && (isSameOrigin || Object.hasOwn(shown.options, name));
  return { target, options: only(options, isKept) };
}

/** The address of the same crawl with every category of rules, which opens on its grades. */
export function auditHref(request: CrawlRequest, { options }: GraphHeader): string {
  return `${visualHref(withOptions(request, { rules: everyRule(options) }))}#grade=all&colour=health`;
}
