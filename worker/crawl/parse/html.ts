import { decodeHTML } from "entities/decode";
import type { Content } from "../../model/store/entry.ts";
import { detached, tidy } from "../../model/text.ts";
import { isMissing } from "../../model/url/anchors.ts";
import { MOST_REPEATS, resolveLinks } from "./found-links.ts";
import { HtmlScan } from "./html-scan.ts";
import type { ParsedBody } from "./parsed-body.ts";
import { LONGEST_REDIRECT_SECONDS, type Refresh } from "./refresh.ts";
import type { Address, Resolve } from "./resolve.ts";
import { pageResolver } from "./resolve.ts";
import { scanTags } from "./tags.ts";
import type { Decoded } from "./text.ts";

/** With scripts, no links and less text than this, a page is a shell such as "Loading…". */
const SHELL_TEXT_LENGTH = 40;

const LONGEST_HEADING = 100;

export interface ParsedPage extends ParsedBody {
  /** Where the page sends its visitor at once, which may be itself. */
  refresh?: Address;
}

const STARTS_LIKE_HTML =
  /^\s*<(!doctype html|!--|(html|head|body|title|meta|link|script|style|iframe|h1|div|font|table|a|b|br|p)[\s>/])/i;

export function startsLikeHtml(text: string): boolean {
  return STARTS_LIKE_HTML.test(text.slice(0, 1024));
}

export function readHtml({ text, encoding }: Decoded, url: string, headerRefresh?: Refresh): ParsedPage {
  const scan = new HtmlScan(text);
  scanTags(text, scan);
  scan.endLink();

  const resolve = pageResolver(url, scan.base, encoding);

  const refresh = headerRefresh ? { ...headerRefresh, line: 1 } : scan.refresh;
  const redirects = refresh && refresh.seconds <= LONGEST_REDIRECT_SECONDS;
  if (refresh?.href && !redirects)
    scan.links.push({ href: refresh.href, kind: "page", line: refresh.line, text: "" });

  // Working links from a page to itself are dropped. On some sites they are most of all links.
  const anchors = new Set(scan.anchors);
  const leaving: Resolve = (href) => {
    const address = resolve(href);
    return address?.url === url && !(address.fragment && isMissing(anchors, address.fragment))
      ? undefined
      : address;
  };
  const links = resolveLinks(scan.links, leaving, MOST_REPEATS);

  const { title = "", textHash, textLength } = scan;
  const content: Content = {
    title,
    anchors: Array.from(anchors, detached),
    textHash: textHash >>> 0,
    textLength,
  };
  const isShell =
    scan.hasScripts && textLength < SHELL_TEXT_LENGTH && !links.some((link) => link.kind === "page");
  if (scan.heading) content.heading = tidy(decodeHTML(scan.heading), LONGEST_HEADING);
  if (isShell) content.scripted = true;
  if (scan.canonical) content.canonical = resolve(scan.canonical)?.url;

  const parents = scan.up ? [scan.up] : scan.breadcrumbs;
  const up = parents.map(leaving).findLast(Boolean)?.url;
  if (!redirects) return { content, links, up };
  return { content, links, up, refresh: refresh.href ? resolve(refresh.href) : { url, fragment: "" } };
}
