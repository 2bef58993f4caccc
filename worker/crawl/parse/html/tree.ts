// The tree that every analyser reads. For valid HTML it is the one that a browser builds, without its comments.
// Where tags overlap, the inner element ends with the outer one, and nothing is moved or copied to mend that.

import { decodeHTML } from "entities/decode";
import type { Attributes } from "../../../model/markup/elements.ts";
import {
  descendants,
  has,
  isElement,
  type PageElement,
  type PageNode,
  type PageTree,
} from "../../../model/markup/elements.ts";
import { lineCounter } from "../lines.ts";
import type { Traits } from "../names.ts";
import { NO_ATTRIBUTES, type TagListener } from "../tags.ts";
import {
  BLOCKS,
  CODE,
  DROPS_FIRST_BREAK,
  ENDINGS,
  type Ending,
  endingBy,
  FOREIGN,
  HEAD,
  ONLY_TEXT,
  OPAQUE,
  PARAGRAPH,
  TABLE,
  TABLE_HOLDERS,
  type Tags,
  VOID,
  WALLS,
} from "./grammar.ts";
import { INLINE_TAGS } from "./main-text.ts";
import { isInert, MENU, type Regions, withRegions } from "./regions.ts";
import { scanShown } from "./streamed.ts";

/** An element takes some 500 bytes, and a Worker has 128 MB for all its requests. */
const MOST_ELEMENTS = 80_000;
/** Browsers stop nesting here too. Deeper elements give their text to the one that holds them. */
const DEEPEST_NESTING = 512;

const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))/i;
const NAMING_ATTRIBUTES = ["aria-label", "alt", "title", "aria-labelledby"];

/** An element of a tree that is still being built. */
type Draft = { -readonly [Key in Exclude<keyof PageElement, "children">]: PageElement[Key] } & {
  children: PageNode[];
};

/** Markup that a browser wrote `isSerialised`: it omits no tag, and scripts may have put any element in any other. */
export function readTree(html: string, { isSerialised = false } = {}): PageTree {
  return withRegions((regions) => {
    const builder = new TreeBuilder(html, regions, isSerialised);
    scanShown(html, builder);
    return builder.finish();
  });
}

class TreeBuilder implements TagListener {
  readonly #html: string;
  readonly #isSerialised: boolean;
  readonly #lineAt: (offset: number) => number;
  readonly #regions: Regions;
  readonly #elements: Draft[] = [];
  readonly #open: Draft[] = [];
  readonly #root: Draft;
  #current: Draft;
  #head: Draft | undefined;
  #body: Draft | undefined;
  /** How many of the open elements are of each kind. */
  #opaque = 0;
  #inert = 0;
  /** Stray end tags and the comments in a text use it up too, since they also cost time or memory. */
  #room = MOST_ELEMENTS;
  readonly #rest: string[] = [];
  #lastStartTag = "";

  constructor(html: string, regions: Regions, isSerialised: boolean) {
    this.#regions = regions;
    this.#html = html;
    this.#isSerialised = isSerialised;
    this.#lineAt = lineCounter(html);
    this.#root = this.#push(this.#add("html"));
    this.#current = this.#root;
  }

  finish(): PageTree {
    const isCut = this.#room <= 0;
    // A link that lost its text to a limit must not seem empty.
    if (isCut || this.#html.lastIndexOf("<") > this.#html.lastIndexOf(">")) this.#current.worded = true;
    if (!this.#body) this.#enterBody();
    relate(this.#root);
    return { root: this.#root, elements: this.#elements, isCut, rest: this.#rest.join("") };
  }

  open(tag: string, attributes: Attributes, offset: number, selfClosing: boolean, traits: Traits): void {
    this.#lastStartTag = selfClosing ? "" : tag;
    if (this.#room-- <= 0) {
      this.#leaveOut(tag);
      return;
    }
    if (this.#inert === 0 && this.#regions.open(tag, attributes, traits)) this.#disown();
    if (tag === "html" || tag === "head" || tag === "body") this.#openFrame(tag, attributes, offset);
    else this.#openElement(tag, attributes, offset, selfClosing);
  }

  close(tag: string, _offset: number, traits: Traits): void {
    this.#lastStartTag = "";
    if (this.#inert === 0) this.#regions.close(tag, traits);
    if (this.#room <= 0) this.#leaveOut(tag);
    // What follows these still goes into the body.
    else if (tag !== "body" && tag !== "html") this.#closeElement(tag);
  }

  text(start: number, end: number): void {
    const written = this.#html.slice(start, end);
    const isCode = CODE.has(this.#lastStartTag);
    let text = written.includes("\r") ? written.replace(/\r\n?/g, "\n") : written;
    if (!isCode && text.includes("&")) text = decodeHTML(text);
    if (this.#room <= 0 && isCode) return;
    if (this.#opaque === 0 && this.#lastStartTag !== "title") this.#regions.text(this.#html, start, end);

    const isFirst = this.#current.children.length === 0 && DROPS_FIRST_BREAK.has(this.#lastStartTag);
    if (isFirst && written.startsWith("\r\n")) this.#addText(text.slice(1), start + 2);
    else if (isFirst && text.startsWith("\n")) this.#addText(text.slice(1), start + 1);
    else this.#addText(text, start);
  }

  cdata(start: number, end: number): void {
    if (this.#find(FOREIGN, WALLS) !== -1) this.#addText(this.#html.slice(start, end), start);
  }

  get #isBeforeBody(): boolean {
    return !this.#body && (this.#current === this.#root || this.#current === this.#head);
  }

  #addText(text: string, offset: number): void {
    if (this.#room <= 0) return void this.#rest.push(text);
    if (this.#isBeforeBody && /[^ \t\n\f]/.test(text)) this.#enterBody();
    if (!this.#head || text === "") return;
    const current = this.#current;
    const last = current.children.at(-1);
    if (last && "text" in last) this.#room--;
    current.children.push({ text, offset, standing: this.#regions.current });
    current.worded ||= this.#opaque === 0 && /\S/.test(text);
  }

  /** An element that a limit keeps out still separates words. */
  #leaveOut(tag: string): void {
    if (!INLINE_TAGS.has(tag)) this.#addText(" ", 0);
  }

  #add(tag: string): Draft {
    const parent = this.#open.at(-1);
    const element: Draft = {
      tag,
      attributes: NO_ATTRIBUTES,
      offset: -1,
      line: 1,
      standing: this.#regions.current,
      parent,
      children: [],
      hidden: false,
      label: undefined,
      worded: false,
      spoken: false,
    };
    parent?.children.push(element);
    return element;
  }

  #write(element: Draft, attributes: Attributes, offset: number): void {
    element.attributes = attributes;
    element.offset = offset;
    element.line = this.#lineAt(offset);
    if (this.#opaque === 0) this.#elements.push(element);
  }

  #openElement(tag: string, attributes: Attributes, offset: number, selfClosing: boolean): void {
    if (this.#isBeforeBody && HEAD.has(tag)) this.#enterHead();
    else if (this.#isBeforeBody) this.#enterBody();
    if (!this.#isSerialised) this.#makeWayFor(tag);
    const isEmpty = VOID.has(tag) || (selfClosing && this.#closesItself(tag));
    if (this.#open.length >= DEEPEST_NESTING && !isEmpty && !ONLY_TEXT.has(tag)) {
      this.#leaveOut(tag);
      return;
    }
    const element = this.#add(tag);
    this.#write(element, attributes, offset);
    if (!isEmpty) this.#push(element);
  }

  #closeElement(tag: string): void {
    if (this.#current.tag === tag) this.#popTo(this.#open.length - 1);
    else if (!this.#end(endingBy(tag))) {
      this.#room--;
      if ((tag === "p" || tag === "br") && !this.#isBeforeBody) this.#add(tag);
    }
  }

  /** A page has one of each. The first start tag gives it its attributes, however late that comes. */
  #openFrame(tag: string, attributes: Attributes, offset: number): void {
    if (this.#opaque > 0 || (tag === "head" && this.#head)) return;
    const element =
      tag === "html" ? this.#root : tag === "head" ? this.#enterHead() : (this.#body ?? this.#enterBody());
    if (element.offset === -1) this.#write(element, attributes, offset);
  }

  #enterHead(): Draft {
    this.#head ??= this.#add("head");
    return this.#current === this.#head ? this.#head : this.#push(this.#head);
  }

  #enterBody(): Draft {
    this.#popTo(1);
    this.#head ??= this.#add("head");
    this.#body = this.#push(this.#add("body"));
    return this.#body;
  }

  /** Supplies the tags that HTML lets a page omit before this one. */
  #makeWayFor(tag: string): void {
    if (BLOCKS.has(tag)) this.#end(PARAGRAPH);
    const ending = ENDINGS.get(tag);
    // An option and the group around it may both end.
    while (ending && this.#end(ending));

    const holders = TABLE_HOLDERS.get(tag);
    if (!holders || this.#find(TABLE, WALLS) === -1) return;
    const at = this.#find(holders, WALLS);
    const [implied = ""] = holders;
    if (at === -1) {
      this.#makeWayFor(implied);
      this.#push(this.#add(implied));
    } else this.#popTo(at + 1);
  }

  /** In HTML, `<div/>` only opens. An opaque element is let off, since it would take the whole page with it. */
  #closesItself(tag: string): boolean {
    return OPAQUE.has(tag) || ONLY_TEXT.has(tag) || FOREIGN.has(tag) || this.#find(FOREIGN, WALLS) !== -1;
  }

  #end({ ends, within }: Ending): boolean {
    const at = this.#find(ends, within);
    if (at !== -1) this.#popTo(at);
    return at !== -1;
  }

  /** The depth of the innermost open element that is wanted, or -1. */
  #find(wanted: Tags, within: Tags): number {
    for (let at = this.#open.length - 1; at > 0; at--) {
      const { tag } = this.#open[at] as Draft;
      if (wanted.has(tag)) return at;
      if (within.has(tag)) break;
    }
    return -1;
  }

  #push(element: Draft): Draft {
    this.#open.push(element);
    this.#current = element;
    this.#count(element, 1);
    return element;
  }

  #popTo(depth: number): void {
    while (this.#open.length > depth) this.#count(this.#open.pop() as Draft, -1);
    this.#current = this.#open.at(-1) ?? this.#root;
  }

  #count({ tag, attributes }: Draft, change: number): void {
    if (!OPAQUE.has(tag)) return;
    this.#opaque += change;
    if (isInert(tag, attributes)) this.#inert += change;
  }

  /** The main part begins, so what came before it was no content after all. */
  #disown(): void {
    for (const node of descendants(this.#root))
      if (node.standing.isMainText) Object.assign(node, { standing: MENU });
  }
}

/** Hands down what hides and labels an element, and hands up its words. It knows its own words already. */
function relate(element: Draft): void {
  const { tag, attributes, parent } = element;
  element.hidden = parent?.hidden || hides(tag, attributes);
  element.label = parent?.tag === "label" ? parent : parent?.label;
  element.spoken = element.worded && !element.hidden;
  if (OPAQUE.has(tag)) return;
  for (const child of element.children as Draft[]) {
    if (!isElement(child)) continue;
    relate(child);
    // A field's own name or value does not label it, and a custom element may draw words of its own.
    if (child.tag === "input" || child.tag === "select" || child.tag === "textarea") continue;
    const isNamed =
      child.tag.includes("-") ||
      (child.attributes.size > 0 && NAMING_ATTRIBUTES.some((name) => has(child, name)));
    element.worded ||= child.worded || isNamed;
    element.spoken ||= child.spoken || (isNamed && !child.hidden);
  }
}

function hides(tag: string, attributes: Attributes): boolean {
  if (tag === "dialog" && !attributes.has("open")) return true;
  if (attributes.size === 0) return false;
  if (attributes.has("hidden") || attributes.has("inert")) return true;
  const isMuted = attributes.get("aria-hidden")?.trim().toLowerCase() === "true";
  return isMuted || HIDING_STYLE.test(attributes.get("style") ?? "");
}
