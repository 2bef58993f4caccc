import { decodeHTML } from "entities/decode";
import { HREFLANG_TEXT } from "../../../model/editions/switchers.ts";
import type { Attributes } from "../../../model/markup/elements.ts";
import { isJsonObject, type LinkedItem, linkedObjects, valuesOf } from "../../../model/markup/linked-data.ts";
import { hasRelation, type LinkKind, type Region } from "../../../model/store/entry.ts";
import { cssLinks } from "../css.ts";
import { LONGEST_LINK_TEXT, type WrittenLink } from "../found-links.ts";
import type { Traits } from "../names.ts";
import { hasTrait } from "../tags.ts";
import {
  declarationIn,
  isControl,
  LAZY,
  looksLikeAddress,
  NAMES_URLS,
  relationsIn,
  sharingImageOf,
  urlsOf,
} from "./link-attributes.ts";

/** Gathers a page's links, each with its line and text. */
export class LinkScan {
  readonly all: WrittenLink[] = [];
  /** The links to a bare fragment whose clicks a script takes, as a tab's are. */
  readonly controls: WrittenLink[] = [];
  up: string | undefined;
  /** The latest `video` or `audio` element, which says what a `source` is. */
  media: LinkKind = "video";

  readonly #lineAt: (offset: number) => number;
  #anchor: { link: WrittenLink; text: string; fallback: string; inCode: boolean } | undefined;

  constructor(lineAt: (offset: number) => number) {
    this.#lineAt = lineAt;
  }

  read(tag: string, attributes: Attributes, offset: number, region: Region, traits: Traits): void {
    const style = attributes.get("style");
    if (style) this.readCss(style, offset);
    if (tag === "a") this.#openLink(attributes, offset, region);
    const shared = tag === "meta" && sharingImageOf(attributes);
    if (shared) this.#addMetadata(...shared, offset);
    if (traits & NAMES_URLS || hasTrait(attributes, LAZY))
      this.#addUrls(tag, attributes, offset, tag === "link" || tag === "script" ? undefined : region);
  }

  readCss(css: string, offset: number): void {
    for (const link of cssLinks(css, this.#lineAt(offset))) this.all.push(link);
  }

  readItem(item: LinkedItem, offset: number): void {
    for (const [href, property] of imagesOf(item)) {
      if (looksLikeAddress(href)) this.#addMetadata(href, `JSON-LD ${property}`, offset);
    }
  }

  /** A `code` element opens, or any element closes. */
  setInCode(inCode: boolean): void {
    if (this.#anchor) this.#anchor.inCode = inCode;
  }

  addText(html: string, start: number, end: number): void {
    const anchor = this.#anchor;
    if (!anchor || anchor.text.length >= 10 * LONGEST_LINK_TEXT) return;
    const text = html.slice(start, end);
    if (!anchor.text && anchor.inCode && /^[\w ()]+$/.test(text)) anchor.link.declares ??= "code";
    anchor.text += text;
  }

  /** Also called at the end of a page, which may leave its last link open. */
  endLink(): void {
    if (!this.#anchor) return;
    const { link, text, fallback } = this.#anchor;
    const shown = text.includes("&") ? decodeHTML(text) : text;
    link.text = shown.trim() || fallback;
    if (fallback && fallback !== link.text) link.label = fallback;
    this.#anchor = undefined;
  }

  #openLink(attributes: Attributes, offset: number, region: Region): void {
    this.endLink();
    const href = attributes.get("href") ?? attributes.get("xlink:href");
    if (href === undefined) return;

    const rel = relationsIn(attributes);
    const line = this.#lineAt(offset);
    const declares = declarationIn(attributes);
    // Links are many, and are read faster if all have the same fields from the start.
    const link: WrittenLink = { href, kind: "page", line, text: "", region, rel, declares, label: undefined };
    this.all.push(link);
    this.#anchor = { link, text: "", fallback: labelOf(attributes), inCode: false };
    if (href.startsWith("#") && isControl(attributes)) this.controls.push(link);
    if (hasRelation(rel, "up") || attributes.get("accesskey")?.toLowerCase() === "u") this.up ??= href;
  }

  #addUrls(tag: string, attributes: Attributes, offset: number, region: Region | undefined): void {
    for (const [href, kind] of urlsOf(tag, attributes, this.media)) {
      const hreflang = tag === "link" && attributes.get("hreflang");
      const text = hreflang ? HREFLANG_TEXT + hreflang.trim() : labelOf(attributes);
      const rel = tag === "iframe" || tag === "frame" ? "frame" : relationsIn(attributes);
      this.all.push({ href, kind, line: this.#lineAt(offset), text, region, rel });
      if (this.#anchor) this.#anchor.fallback ||= text;
      if (hasRelation(rel, "up")) this.up ??= href;
    }
  }

  /** The page does not load such an image, so it adds no weight and is no mixed content. */
  #addMetadata(href: string, text: string, offset: number): void {
    this.all.push({ href, kind: "other", line: this.#lineAt(offset), text });
  }
}

function labelOf(attributes: Attributes): string {
  return attributes.get("alt") ?? attributes.get("aria-label") ?? attributes.get("title") ?? "";
}

/** A parsed block takes many times its length in memory. */
const LONGEST_BLOCK = 1_000_000;

const IMAGE_PROPERTIES = ["image", "logo", "thumbnail", "thumbnailUrl", "photo", "screenshot"];

/** The items of a `script` of JSON-LD, typed or not. A block that does not parse has none. */
export function readLinkedData(json: string): LinkedItem[] {
  if (json.length > LONGEST_BLOCK) return [];
  try {
    return linkedObjects(JSON.parse(json));
  } catch {
    return [];
  }
}

/** The images that an item names, each with its property. An `@id` is only a name, at which nothing need answer. */
function* imagesOf({ types, properties }: LinkedItem): Generator<[href: string, property: string]> {
  if (types.includes("ImageObject")) for (const href of addressesOf(properties)) yield [href, "ImageObject"];
  for (const name of IMAGE_PROPERTIES) {
    for (const value of valuesOf(properties[name])) {
      if (typeof value === "string") yield [value, name];
      // An object with a type is an item of its own.
      else if (isJsonObject(value) && !value["@type"])
        for (const href of addressesOf(value)) yield [href, name];
    }
  }
}

function addressesOf({ contentUrl, url }: LinkedItem["properties"]): string[] {
  return valuesOf(contentUrl ?? url).filter((value) => typeof value === "string");
}
