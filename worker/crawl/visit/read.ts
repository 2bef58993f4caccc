import { isHtml } from "../../model/store/entry.ts";
import type { Answer } from "../http/client.ts";
import type { Limits } from "../options/limits.ts";
import { cssLinks } from "../parse/css.ts";
import type { ParsedBody } from "../parse/document.ts";
import { distinctLinks, MOST_LINKS } from "../parse/found-links.ts";
import { type ParsedPage, readHtml, startsLikeHtml } from "../parse/html.ts";
import { parseRefresh } from "../parse/refresh.ts";
import { resolver } from "../parse/resolve.ts";
import { readSitemap } from "../parse/sitemap.ts";
import { decode } from "../parse/text.ts";

/**
 * What a URL's body is read for: all that a `page` holds, only the `anchors` and title of one,
 * a `sitemap`, or, as a `resource`, nothing. A stylesheet is read for its URLs in any case.
 */
export type Purpose = "page" | "anchors" | "sitemap" | "resource";

/** Takes a look at a page while its text is still there, and adds what it learns to the page. */
export type Inspector = (
  page: ParsedPage,
  source: { url: string; html: string; answer: Answer },
) => Promise<void>;

export function bytesWanted(purpose: Purpose, type: string, limits: Limits): number {
  if (purpose === "sitemap") return limits.sitemapBytes;
  const mayBePage = purpose !== "resource" && (isHtml(type) || type === "");
  return mayBePage || type === "text/css" ? limits.bodyBytes : 0;
}

/** Also corrects the answer: its type, if it had none, and `truncated`, if it holds too many links. */
export async function readBody(
  answer: Answer,
  url: string,
  purpose: Purpose,
  reader: { limits: Limits; inspectors: Inspector[] },
): Promise<ParsedPage | undefined> {
  if (!answer.body || answer.status >= 300) return undefined;
  if (purpose === "sitemap") return readSitemap(answer.body, url, reader.limits.sitemapBytes);

  const decoded = decode(answer.body, answer.header("content-type"));
  if (answer.type === "text/css") {
    return capped({ content: {}, links: distinctLinks(cssLinks(decoded.text), resolver(url)) }, answer);
  }
  if (answer.type === "" && !startsLikeHtml(decoded.text)) return undefined;
  answer.type ||= "text/html";

  const page = readHtml(decoded, url, parseRefresh(answer.header("refresh") ?? ""));
  if (purpose === "anchors") return { content: page.content, links: [], refresh: page.refresh };
  for (const inspect of reader.inspectors) await inspect(page, { url, html: decoded.text, answer });
  return capped(page, answer);
}

function capped<Read extends ParsedBody>(document: Read, answer: Answer): Read {
  if (document.links.length > MOST_LINKS) answer.truncated = true;
  document.links.length = Math.min(document.links.length, MOST_LINKS);
  return document;
}
