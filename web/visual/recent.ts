import { recall, remember } from "../services/storage.ts";
import { type CrawlRequest, requestAt, visualHref } from "./address.ts";

const MOST_RECENT = 4;
const HOLDS_SECRET = /@|&(auth|cookie|header)=/;

/** The sites last mapped in this browser, newest first. They are stored as addresses, one a line. */
export function recentCrawls(): CrawlRequest[] {
  const hrefs = recall("recent").split("\n").filter(Boolean);
  return hrefs.map((href) => {
    const [path = "", query = ""] = href.split("?");
    return requestAt(path, query);
  });
}

export function noteCrawl(request: CrawlRequest): void {
  if (HOLDS_SECRET.test(`${request.target}&${request.options}`)) return;
  const others = recentCrawls().filter(({ target }) => target !== request.target);
  remember("recent", [request, ...others].slice(0, MOST_RECENT).map(visualHref).join("\n"));
}
