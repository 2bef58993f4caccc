import type { Attributes } from "../../../model/markup/elements.ts";
import { lineCounter } from "../lines.ts";
import { type Traits, trait } from "../names.ts";
import { parseRefresh, type Refresh } from "../refresh.ts";
import { afterClosing, hasTrait, type Nesting, showValue, type TagListener } from "../tags.ts";
import { BreadcrumbScan, MARKS_TRAIL } from "./breadcrumbs.ts";
import { ClassScan } from "./classes.ts";
import { HeadScan } from "./head-scan.ts";
import { LAZY, NAMES_URLS } from "./link-attributes.ts";
import { LinkScan, readLinkedData } from "./link-scan.ts";
import { INLINE, MainText } from "./main-text.ts";
import { MenuLog } from "./menu-log.ts";
import { CONTAINER, isInert, type Regions, withRegions } from "./regions.ts";
import { scanShown } from "./streamed.ts";

/** Of a heading as it is written, white space included. */
const LONGEST_HEADING = 3000;

/** The scan passes over a start tag that has neither. */
const TELLING_TAG =
  NAMES_URLS | CONTAINER | trait(/^(a|base|h1|html|meta|noembed|noscript|style|svg|template|time|title)$/);
const TELLING_ATTRIBUTE = MARKS_TRAIL | LAZY | trait(/^(id|style)$/);

export const EXECUTABLE = /^$|module|javascript/i;

/** How Next.js says that a page does not exist, once it is too late to change the status. */
const NOT_FOUND_DIGEST = /^NEXT_(NOT_FOUND|HTTP_ERROR_FALLBACK;404)$/;
const FAILED_PART = /\$RX\("[^"\\]+", ?"([^"\\]+)"/g;

export function scanPage(html: string, keepsMenus = true): HtmlScan {
  return withRegions((regions) => {
    const scan = new HtmlScan(html, regions, keepsMenus);
    if (scanShown(html, scan) || regions.isWary) scan.textVersion = 2;
    scan.links.endLink();
    scan.menuLog?.end(html.length);
    return scan;
  });
}

/** Gathers what a crawl needs of a page from its tags, in one pass. Texts are left as they are written. */
export class HtmlScan implements TagListener {
  readonly links: LinkScan;
  readonly anchors: string[] = [];
  readonly head = new HeadScan();
  readonly breadcrumbs = new BreadcrumbScan();
  readonly menuLog: MenuLog | undefined;
  mainText = new MainText();
  title: string | undefined;
  heading: string | undefined;
  refresh: (Refresh & { line: number }) | undefined;
  hasScripts = false;
  hasPassword = false;
  /** Version 1 knew no streamed parts, had no wary reading, and took out all that was labelled as a menu. */
  textVersion = 1;

  readonly #html: string;
  readonly #lineAt: (offset: number) => number;
  readonly #regions: Regions;
  readonly #classes = new ClassScan();
  /** The element whose text is not the page's. */
  #rawText: "title" | "style" | "script" | "json-ld" | undefined;
  #inert: Nesting | undefined;
  #svgDepth = 0;
  #inNoscript = false;
  #inHeading = false;
  #isNotFound = false;

  constructor(html: string, regions: Regions, keepsMenus: boolean) {
    this.#regions = regions;
    this.#html = html;
    this.#lineAt = lineCounter(html);
    this.links = new LinkScan(this.#lineAt);
    this.menuLog = keepsMenus ? new MenuLog(this.links.all) : undefined;
  }

  measures() {
    const { textVersion } = this;
    const classes = this.#classes.names();
    return {
      ...this.mainText.measures(),
      textVersion,
      classes,
      ...(this.#isNotFound && { notFound: "404" }),
    };
  }

  open(tag: string, attributes: Attributes, offset: number, selfClosing: boolean, traits: Traits): void {
    // Those in a template count too, since a script may put it on the page.
    showValue(attributes, "class", this.#classes);
    if (this.#inert) {
      if (tag === "template" && this.#inert.tag === tag) this.#inert.depth++;
      return;
    }
    if (!(traits & INLINE)) this.#openBlock(tag, attributes, offset, traits);
    else if (tag === "code") this.links.setInCode(true);
    this.menuLog?.open(tag, attributes, offset, selfClosing, traits);
    // Most tags are a `span` or a `p` with at most a class.
    const isTelling = traits & TELLING_TAG || hasTrait(attributes, TELLING_ATTRIBUTE);
    if (!isTelling && !this.breadcrumbs.isInTrail) return;

    this.breadcrumbs.open(tag, attributes, traits);
    if (attributes.size > 0) this.#readAttributes(tag, attributes, offset, traits);
    if (selfClosing) return;

    if (tag === "style" || tag === "title") this.#rawText = tag;
    else if (tag === "script") this.#openScript(attributes.get("type") ?? "");
    else if (tag === "h1") this.#inHeading = !this.heading?.trim();
    else if (tag === "svg") this.#svgDepth++;
    else if (tag === "noscript") this.#inNoscript = true;
    else if (tag === "video" || tag === "audio") this.links.media = tag;
    else if (isInert(tag, attributes)) this.#inert = { tag, depth: 1 };
  }

  close(tag: string, offset: number, traits: Traits): void {
    this.#rawText = undefined;
    this.links.setInCode(false);
    if (!this.#inert) this.breadcrumbs.close(tag);
    if (!this.#inert) this.menuLog?.close(tag, offset, traits);
    if (this.#inert) this.#inert = afterClosing(this.#inert, tag);
    else if (tag === "a") this.links.endLink();
    else if (!(traits & INLINE)) this.#closeBlock(tag, offset, traits);
  }

  text(start: number, end: number): void {
    if (this.#inert) return;
    const html = this.#html;
    if (this.#rawText === "style") this.links.readCss(html.slice(start, end), start);
    if (this.#rawText === "json-ld") this.#readLinkedData(html.slice(start, end), start);
    if (this.#rawText === "title" && this.#svgDepth === 0) this.title ??= html.slice(start, end);
    if (this.#rawText === "script") this.#readScript(html.slice(start, end));
    if (this.#rawText) return;

    this.links.addText(html, start, end);
    this.breadcrumbs.text(html, start, end);
    this.menuLog?.text(start, end);
    if (this.#inHeading) this.#addToHeading(html.slice(start, end));
    if (this.#inNoscript) return;
    this.#regions.text(html, start, end);
    const { region, isMainText } = this.#regions.current;
    if (!isMainText) return;
    this.mainText.add(html, start, end);
    if (region !== "content") this.textVersion = 2;
  }

  #openBlock(tag: string, attributes: Attributes, offset: number, traits: Traits): void {
    this.mainText.endWord();
    if (this.#inHeading) this.#addToHeading(this.heading?.trim() ? " " : (attributes.get("alt") ?? ""));
    const beginsMain = this.#regions.open(tag, attributes, traits);
    if (traits & CONTAINER) this.#followRegion(offset);
    if (!beginsMain) return;
    this.mainText = new MainText();
    for (const link of this.links.all) if (link.region === "content") link.region = "menu";
  }

  #closeBlock(tag: string, offset: number, traits: Traits): void {
    this.mainText.endWord();
    this.#regions.close(tag, traits);
    if (this.menuLog?.current) this.#followRegion(offset);
    if (tag === "h1") this.#inHeading = false;
    else if (tag === "svg") this.#svgDepth = Math.max(0, this.#svgDepth - 1);
    else if (tag === "noscript") this.#inNoscript = false;
  }

  #followRegion(offset: number): void {
    if (!this.menuLog) return;
    const isInMenu = this.#regions.current.region === "menu";
    if (!isInMenu) this.menuLog.end(offset);
    else if (!this.menuLog.current) this.menuLog.begin(offset);
  }

  #openScript(type: string): void {
    this.#rawText = type.trim().toLowerCase() === "application/ld+json" ? "json-ld" : "script";
    this.hasScripts ||= EXECUTABLE.test(type);
  }

  #readScript(code: string): void {
    if (!code.includes("$RX(")) return;
    for (const [, digest = ""] of code.matchAll(FAILED_PART))
      this.#isNotFound ||= NOT_FOUND_DIGEST.test(digest);
  }

  #addToHeading(text: string): void {
    if ((this.heading ?? "").length < LONGEST_HEADING) this.heading = (this.heading ?? "") + text;
  }

  #readAttributes(tag: string, attributes: Attributes, offset: number, traits: Traits): void {
    const id = attributes.get("id");
    if (id) this.anchors.push(id);
    const name = tag === "a" && attributes.get("name");
    if (name) this.anchors.push(name);
    if (tag === "meta") this.#readRefresh(attributes, offset);
    else if (tag === "template")
      this.#isNotFound ||= NOT_FOUND_DIGEST.test(attributes.get("data-dgst") ?? "");
    else if (tag === "input") this.hasPassword ||= attributes.get("type")?.toLowerCase() === "password";
    this.links.read(tag, attributes, offset, this.#regions.current.region, traits);
    this.head.read(tag, attributes);
  }

  #readLinkedData(json: string, offset: number): void {
    for (const item of readLinkedData(json)) {
      this.head.dates.readItem(item);
      this.breadcrumbs.readItem(item);
      this.links.readItem(item, offset);
    }
  }

  #readRefresh(attributes: Attributes, offset: number): void {
    if (attributes.get("http-equiv")?.trim().toLowerCase() !== "refresh") return;
    const refresh = parseRefresh(attributes.get("content") ?? "");
    const line = this.#lineAt(offset);
    if (refresh?.href && this.#inNoscript)
      this.links.all.push({ href: refresh.href, kind: "page", line, text: "" });
    else if (refresh) this.refresh ??= { ...refresh, line };
  }
}
