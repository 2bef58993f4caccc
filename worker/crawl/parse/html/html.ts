import { decodeHTML } from "entities/decode";
import type { Decoded } from "../../../model/decode.ts";
import type { ParsedContent } from "../../../model/store/entry.ts";
import { detached, tidy } from "../../../model/text.ts";
import { isMissing } from "../../../model/url/anchors.ts";
import { MOST_REPEATS, resolveLinks } from "../found-links.ts";
import { headerLinks } from "../link-header.ts";
import type { HeaderOf, ParsedBody } from "../parsed-body.ts";
import { LONGEST_REDIRECT_SECONDS, parseRefresh } from "../refresh.ts";
import { type Address, pageResolver, type Resolve, resolver } from "../resolve.ts";
import { resolveCrumbs } from "./breadcrumbs.ts";
import { headerDirectives } from "./head-scan.ts";
import { type HtmlScan, scanPage } from "./html-scan.ts";
import { readSubmenus, sameAddressTest } from "./menu.ts";
import { isShell } from "./shell.ts";

const LONGEST_TITLE = 300;

export interface ParsedPage extends ParsedBody {
  /** Where the page sends its visitor at once, which may be itself. */
  readonly refresh?: Address;
}

const STARTS_LIKE_HTML =
  /^\s*<(!doctype html|!--|(html|head|body|title|meta|link|script|style|iframe|h1|div|font|table|a|b|br|p)[\s>/])/i;

export function startsLikeHtml(text: string): boolean {
  return STARTS_LIKE_HTML.test(text.slice(0, 1024));
}

export function readHtml(
  { text, encoding }: Decoded,
  url: string,
  header: HeaderOf = () => undefined,
  isStart = false,
  resolverFor = (base: string | undefined): Resolve => pageResolver(url, base, encoding),
  scan = scanPage(text),
): ParsedPage {
  // A `base` element would send these to another page, but their script keeps the visitor on this one.
  if (scan.head.base) for (const link of scan.links.controls) link.href = url + link.href;

  const resolve = resolverFor(scan.head.base);
  const canonical = canonicalOf(scan, resolve, url, header);
  const headerRefresh = parseRefresh(header("refresh") ?? "");

  const refresh = headerRefresh ? { ...headerRefresh, line: 1 } : scan.refresh;
  const redirects = refresh && refresh.seconds <= LONGEST_REDIRECT_SECONDS;
  if (refresh?.href && !redirects)
    scan.links.all.push({ href: refresh.href, kind: "page", line: refresh.line, text: "" });

  // Working links from a page to itself are dropped. On some sites they are most of all links.
  const anchors = new Set(scan.anchors);
  const ownHrefs = new Set<string>();
  const isOwn = sameAddressTest(url);
  const leaving: Resolve = (href) => {
    const address = resolve(href);
    if (scan.menuLog && address && !address.fragment && isOwn(address.url)) ownHrefs.add(href);
    return address?.url === url && !(address.fragment && isMissing(anchors, address.fragment))
      ? undefined
      : address;
  };
  const links = resolveLinks(scan.links.all, leaving, MOST_REPEATS);

  const content: ParsedContent = {
    ...contentOf(scan, header),
    anchors: Array.from(anchors, detached),
    ...canonical,
  };
  if (scan.hasScripts && isShell(text, { content, links })) content.scripted = true;

  if (scan.hasPassword) content.password = true;
  const trail = resolveCrumbs(scan.breadcrumbs.crumbs, resolve, url, content);
  if (trail.length > 0) content.trail = trail;
  if (scan.menuLog) {
    const written = { html: text, menus: scan.menuLog.menus, links: scan.links.all };
    const submenus = readSubmenus({ ...written, url, isStart, content, ownHrefs, resolve });
    if (submenus.length > 0) content.submenus = submenus;
  }

  const up = scan.links.up === undefined ? undefined : leaving(scan.links.up)?.url;
  if (!redirects) return { content, links, up };
  return { content, links, up, refresh: refresh.href ? resolve(refresh.href) : { url, fragment: "" } };
}

function contentOf(scan: HtmlScan, header: HeaderOf): ParsedContent {
  const { title = "", heading = "", head } = scan;
  const { description, lang } = head;
  const { dates } = head.dates;
  const h1 = tidy(decodeHTML(heading), LONGEST_TITLE);
  return {
    title: tidy(decodeHTML(title), LONGEST_TITLE),
    ...scan.measures(),
    ...(h1 && { heading: h1 }),
    ...(description && { description }),
    ...(lang && { lang }),
    ...(dates && { dates }),
    ...headerDirectives(header("x-robots-tag")),
    ...head.directives,
  };
}

/** The page's canonical address. One that only a header names is added to its links, so that it is visited. */
function canonicalOf(
  scan: HtmlScan,
  resolve: Resolve,
  url: string,
  header: HeaderOf,
): Pick<ParsedContent, "canonical" | "ignoredCanonical"> {
  const [sent] = scan.head.canonical ? [] : headerLinks(header("link"), "canonical");
  const href = scan.head.canonical || sent?.href;
  if (!href) return {};
  const address = sent ? resolver(url)(href) : resolve(href);
  if (!address || address.invalid) return { ignoredCanonical: tidy(href, LONGEST_TITLE) };
  if (sent) scan.links.all.push({ href: address.url, kind: "other", line: 0, text: "", rel: "canonical" });
  return { canonical: address.url };
}
