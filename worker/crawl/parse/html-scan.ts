import { decodeHTML } from "entities/decode";
import type { LinkKind } from "../../model/store/entry.ts";
import { tidy } from "../../model/text.ts";
import { cssLinks } from "./css.ts";
import { LONGEST_LINK_TEXT, type WrittenLink } from "./found-links.ts";
import { urlsOf } from "./link-attributes.ts";
import { parseRefresh, type Refresh } from "./refresh.ts";
import type { Attributes, TagListener } from "./tags.ts";
import { lineCounter } from "./text.ts";

const LONGEST_TITLE = 300;
const FNV_PRIME = 16_777_619;

/** Elements whose content a browser does not show or follow. */
const INERT = new Set(["template", "iframe", "noembed"]);
const CONTAINERS = new Set(["nav", "ol", "ul", "div"]);
const EXECUTABLE = /^$|module|javascript/i;

/** Gathers what a crawl needs of a page from its tags, in one pass. */
export class HtmlScan implements TagListener {
  readonly links: WrittenLink[] = [];
  readonly anchors: string[] = [];
  /** The links of the page's first breadcrumb trail. */
  readonly breadcrumbs: string[] = [];
  title: string | undefined;
  heading: string | undefined;
  base: string | undefined;
  up: string | undefined;
  canonical: string | undefined;
  refresh: (Refresh & { line: number }) | undefined;
  hasScripts = false;
  textHash = 0;
  textLength = 0;

  readonly #html: string;
  readonly #lineAt: (offset: number) => number;
  /** The element whose text is not the page's: `title`, `style` or `script`. */
  #rawText = "";
  #inert: Nesting | undefined;
  #trail: Nesting | undefined;
  #svgDepth = 0;
  #inNoscript = false;
  #inHeading = false;
  #media: LinkKind = "video";
  #anchor: { link: WrittenLink; text: string; fallback: string } | undefined;

  constructor(html: string) {
    this.#html = html;
    this.#lineAt = lineCounter(html);
  }

  wants(tag: string, attribute: string): boolean {
    return attribute !== "class" || CONTAINERS.has(tag);
  }

  open(tag: string, attributes: Attributes, offset: number, selfClosing: boolean): void {
    if (this.#inert) {
      if (tag === "template" && this.#inert.tag === tag) this.#inert.depth++;
      return;
    }
    if (this.#trail?.tag === tag) this.#trail.depth++;
    if (attributes.size > 0) this.#readAttributes(tag, attributes, offset);
    if (selfClosing) return;

    if (tag === "style" || tag === "script" || tag === "title") this.#rawText = tag;
    else if (tag === "h1") this.#inHeading = this.heading === undefined;
    else if (tag === "svg") this.#svgDepth++;
    else if (tag === "noscript") this.#inNoscript = true;
    else if (tag === "video" || tag === "audio") this.#media = tag;
    // A declarative shadow root is a template that the browser does show.
    else if (INERT.has(tag) && !attributes.has("shadowrootmode")) this.#inert = { tag, depth: 1 };
    if (tag === "script") this.hasScripts ||= EXECUTABLE.test(attributes.get("type") ?? "");
  }

  close(tag: string): void {
    this.#rawText = "";
    if (this.#inert) this.#inert = afterClosing(this.#inert, tag);
    else if (tag === "a") this.endLink();
    else if (tag === "h1") this.#inHeading = false;
    else if (tag === "svg") this.#svgDepth = Math.max(0, this.#svgDepth - 1);
    else if (tag === "noscript") this.#inNoscript = false;
    else if (this.#trail) this.#trail = afterClosing(this.#trail, tag);
  }

  text(start: number, end: number): void {
    if (this.#inert) return;
    const html = this.#html;
    if (this.#rawText === "style") this.#addCss(html.slice(start, end), start);
    if (this.#rawText === "title" && this.#svgDepth === 0) {
      this.title ??= tidy(decodeHTML(html.slice(start, end)), LONGEST_TITLE);
    }
    if (this.#rawText) return;

    const anchor = this.#anchor;
    if (anchor && anchor.text.length < 10 * LONGEST_LINK_TEXT) anchor.text += html.slice(start, end);
    if (this.#inHeading && (this.heading ?? "").length < LONGEST_TITLE)
      this.heading = (this.heading ?? "") + html.slice(start, end);
    if (!this.#inNoscript) this.#hash(start, end);
  }

  /** Also called at the end of a page, which may leave its last link open. */
  endLink(): void {
    if (!this.#anchor) return;
    const { link, text, fallback } = this.#anchor;
    const shown = text.includes("&") ? decodeHTML(text) : text;
    link.text = shown.trim() || fallback;
    this.#anchor = undefined;
  }

  #readAttributes(tag: string, attributes: Attributes, offset: number): void {
    const id = attributes.get("id");
    if (id) this.anchors.push(id);
    const style = attributes.get("style");
    if (style) this.#addCss(style, offset);

    if (tag === "a") this.#openLink(attributes, offset);
    else if (tag === "meta") this.#readMeta(attributes, offset);
    else if (tag === "base") this.base ??= attributes.get("href");
    else if (CONTAINERS.has(tag)) this.#watchForTrail(tag, attributes);
    else this.#addUrls(tag, attributes, offset);
  }

  #openLink(attributes: Attributes, offset: number): void {
    this.endLink();
    const name = attributes.get("name");
    if (name) this.anchors.push(name);
    const href = attributes.get("href") ?? attributes.get("xlink:href");
    if (href === undefined) return;

    const link: WrittenLink = { href, kind: "page", line: this.#lineAt(offset), text: "" };
    this.links.push(link);
    this.#anchor = { link, text: "", fallback: labelOf(attributes) };
    if (this.#trail) this.breadcrumbs.push(href);
    if (hasRelation(attributes, "up") || attributes.get("accesskey")?.toLowerCase() === "u") this.up ??= href;
  }

  #addUrls(tag: string, attributes: Attributes, offset: number): void {
    for (const [href, kind] of urlsOf(tag, attributes, this.#media)) {
      const text = labelOf(attributes);
      this.links.push({ href, kind, line: this.#lineAt(offset), text });
      if (this.#anchor) this.#anchor.fallback ||= text;
    }
    if (tag !== "link") return;
    if (hasRelation(attributes, "up")) this.up ??= attributes.get("href");
    if (hasRelation(attributes, "canonical")) this.canonical ??= attributes.get("href");
  }

  #readMeta(attributes: Attributes, offset: number): void {
    if (attributes.get("http-equiv")?.trim().toLowerCase() !== "refresh") return;
    const refresh = parseRefresh(attributes.get("content") ?? "");
    const line = this.#lineAt(offset);
    if (refresh?.href && this.#inNoscript)
      this.links.push({ href: refresh.href, kind: "page", line, text: "" });
    else if (refresh) this.refresh ??= { ...refresh, line };
  }

  #watchForTrail(tag: string, attributes: Attributes): void {
    if (this.#trail || this.breadcrumbs.length > 0) return;
    const names = attributes.get("aria-label") ?? attributes.get("class") ?? "";
    if (/(^|\s)breadcrumbs?(\s|$)/i.test(names)) this.#trail = { tag, depth: 1 };
  }

  #addCss(css: string, offset: number): void {
    for (const link of cssLinks(css, this.#lineAt(offset))) this.links.push(link);
  }

  #hash(start: number, end: number): void {
    const html = this.#html;
    let hash = this.textHash;
    let length = this.textLength;
    for (let at = start; at < end; at++) {
      const code = html.charCodeAt(at);
      if (code <= 0x20) continue;
      hash = Math.imul(hash ^ code, FNV_PRIME);
      length++;
    }
    this.textHash = hash;
    this.textLength = length;
  }
}

/** An open element, and how many of its name are open inside it, itself included. */
interface Nesting {
  tag: string;
  depth: number;
}

function afterClosing(open: Nesting, tag: string): Nesting | undefined {
  return tag === open.tag && --open.depth === 0 ? undefined : open;
}

function labelOf(attributes: Attributes): string {
  return attributes.get("alt") ?? attributes.get("aria-label") ?? attributes.get("title") ?? "";
}

function hasRelation(attributes: Attributes, relation: string): boolean {
  return attributes.get("rel")?.toLowerCase().split(/\s+/).includes(relation) ?? false;
}
