import { recall, remember } from "../services/storage.ts";
import { type CrawlRequest, requestAt, visualHref } from "./address.ts";

const MOST_RECENT = 4;

/** Parameters that say how to answer, not how to crawl. The server does not echo them. */
const NOT_CRAWL_OPTIONS = ["refresh", "format"];

/** The `@` of a `user:password@`, however often it was encoded. It can be in the target or in an option's URL. */
const CREDENTIALS = /@|%(25)*40/;

/** Earlier versions stored crawls with login options. */
const STORED_LOGIN = /[?&]login/;

/** The sites last mapped in this browser, newest first. They are stored as addresses, one a line. */
export function recentCrawls(): CrawlRequest[] {
  const stored = recall("recent").split("\n").filter(Boolean);
  const hrefs = stored.filter((href) => !STORED_LOGIN.test(href) && !CREDENTIALS.test(href));
  if (hrefs.length < stored.length) remember("recent", hrefs.join("\n"));
  return hrefs.map((href) => {
    const [path = "", query = ""] = href.split("?");
    return requestAt(path, query);
  });
}

/**
 * Adds a crawl to the recent ones, unless it may hold a secret. The server echoes only the options that
 * are not secret, so a crawl with any other option is left out, whatever options are added in future.
 */
export function rememberCrawl(request: CrawlRequest, echoed: Record<string, unknown>): void {
  const names = [...new URLSearchParams(request.options).keys()];
  const isPublic = names.every((name) => Object.hasOwn(echoed, name) || NOT_CRAWL_OPTIONS.includes(name));
  if (!isPublic || CREDENTIALS.test(visualHref(request))) return;
  const others = recentCrawls().filter(({ target }) => target !== request.target);
  remember("recent", [request, ...others].slice(0, MOST_RECENT).map(visualHref).join("\n"));
}
