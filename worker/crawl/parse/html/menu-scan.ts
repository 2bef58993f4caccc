import type { Attributes } from "../../../model/markup/elements.ts";
import { wordsIn } from "../../../model/text.ts";
import { CAPTION, CURRENT, ICON, UNSEEN } from "../../../model/vocabulary/class-names.ts";
import { afterClosing, type Nesting, type TagListener } from "../tags.ts";
import { INLINE_TAGS } from "./main-text.ts";

/** A link in a menu, or a few words that stand there by themselves. */
export interface MenuItem {
  /** As it is written. */
  name: string;
  href: string | undefined;
  /** It is set as a heading is. */
  isCaption: boolean;
  /** It says that it is the page that is shown. Only an item that leads to no other page is asked. */
  isCurrent: boolean;
  /** It names the language that it leads to, as the links of a switcher do. */
  namesLanguage: boolean;
}

/** An element that holds several parts of a menu. One that only wraps another part is left out. */
export interface MenuBox {
  tag: string;
  parts: MenuPart[];
}

export type MenuPart = MenuItem | MenuBox;

export const isBox = (part: MenuPart): part is MenuBox => "parts" in part;
export const isList = ({ tag }: MenuBox): boolean => tag === "ul" || tag === "ol" || tag === "dl";

const BOXES = new Set(wordsIn("ul ol li dl dd div section details nav aside header td"));
const CAPTIONS = new Set(wordsIn("h1 h2 h3 h4 h5 h6 strong b dt"));
const WORDLESS = new Set(wordsIn("svg script style title select"));
const DEEPEST_BOX = 60;
const MOST_ITEMS = 10_000;
const LONGEST_NAME = 1000;

/** Notes how the links and words of a page's menus are nested. It is given only the tags of those menus. */
export class MenuScan implements TagListener {
  readonly menus: MenuPart[] = [];
  isInMenu = false;

  readonly #html: string;
  readonly #open: MenuBox[] = [];
  #count = 0;
  /** The item that text is added to. A link's name ends with its first line, since a description may follow. */
  #named: MenuItem | undefined;
  #link: MenuItem | undefined;
  #wordless: Nesting | undefined;
  /** The elements that have opened since the last item. They are looked at only if words without a link follow. */
  readonly #around: { tag: string; attributes: Attributes }[] = [];

  constructor(html: string) {
    this.#html = html;
  }

  open(tag: string, attributes: Attributes, _offset: number, selfClosing: boolean): void {
    if (this.#wordless) {
      if (tag === this.#wordless.tag && !selfClosing) this.#wordless.depth++;
    } else if (WORDLESS.has(tag) || ((tag === "span" || tag === "i") && isUnread(attributes))) {
      if (!selfClosing) this.#wordless = { tag, depth: 1 };
    } else if (tag === "a") this.#openLink(attributes);
    else {
      if (tag === "li") this.#link = undefined;
      if (!INLINE_TAGS.has(tag)) this.#endLine();
      if (this.#link) return;
      if (BOXES.has(tag)) this.#openBox(tag);
      this.#around.push({ tag, attributes });
    }
  }

  close(tag: string): void {
    if (this.#wordless) {
      this.#wordless = afterClosing(this.#wordless, tag);
      return;
    }
    if (tag === "a" || tag === "li") this.#link = undefined;
    if (tag === "a" || !INLINE_TAGS.has(tag)) this.#endLine();
    if (this.#link) return;
    if (this.#around.at(-1)?.tag === tag) this.#around.pop();
    const at = BOXES.has(tag) ? this.#open.findLastIndex((box) => box.tag === tag) : -1;
    if (at !== -1) this.#closeFrom(at);
  }

  text(start: number, end: number): void {
    if (this.#wordless) return;
    const text = this.#html.slice(start, end);
    if (!this.#named && !this.#link && hasWords(text)) this.#addItem(undefined);
    if (this.#named && this.#named.name.length < LONGEST_NAME) this.#named.name += text;
  }

  begin(): void {
    this.isInMenu = true;
    this.#open.push({ tag: "", parts: [] });
  }

  /** The menu has ended, whatever it has left open. */
  end(): void {
    this.isInMenu = false;
    this.#closeFrom(0);
    this.#link = this.#named = this.#wordless = undefined;
    this.#around.length = 0;
  }

  #openLink(attributes: Attributes): void {
    const href = attributes.get("href");
    if (href === undefined || href.startsWith("#")) this.#around.push({ tag: "a", attributes });
    else this.#around.length = 0;
    this.#link = this.#addItem(href ?? "#");
    this.#link.namesLanguage = attributes.has("hreflang") || attributes.has("lang");
  }

  #addItem(href: string | undefined): MenuItem {
    const item = { name: "", href, isCaption: false, isCurrent: false, namesLanguage: false };
    for (const { tag, attributes } of this.#around) {
      item.isCaption ||= CAPTIONS.has(tag) || CAPTION.test(attributes.get("class") ?? "");
      item.isCurrent = isCurrent(item, tag, attributes);
    }
    this.#around.length = 0;
    if (this.#count++ < MOST_ITEMS) this.#open.at(-1)?.parts.push(item);
    this.#named = item;
    return item;
  }

  #endLine(): void {
    if (!this.#link || this.#link.name.trim()) this.#named = undefined;
  }

  #openBox(tag: string): void {
    // An `li` needs no end tag.
    const nearest = tag === "li" ? this.#open.findLastIndex((box) => box.tag === "li" || isList(box)) : -1;
    if (this.#open[nearest]?.tag === "li") this.#closeFrom(nearest);
    if (this.#open.length < DEEPEST_BOX) this.#open.push({ tag, parts: [] });
  }

  #closeFrom(at: number): void {
    while (this.#open.length > at) {
      const box = this.#open.pop() as MenuBox;
      const part = unwrapped(box);
      // A `nav` is a menu of its own, unless it is the submenu of an entry.
      const isMenu = box.tag === "nav" && !this.#open.some(({ tag }) => tag === "li");
      const outer = isMenu ? undefined : this.#open.at(-1);
      if (part) (outer?.parts ?? this.menus).push(part);
    }
  }
}

export function hasWords(written: string): boolean {
  return /\S/.test(written) && /\p{L}/u.test(written.replace(/&#?\w+;/g, ""));
}

/** What a box comes to. The words beside a single link are a badge, a toggle or the like. */
function unwrapped(box: MenuBox): MenuPart | undefined {
  const { parts } = box;
  if (parts.length > 0 && isList(box)) return box;
  if (parts.length <= 1) return parts[0];
  if (parts.some((part) => isBox(part) || (part.isCaption && box.tag !== "li"))) return box;
  const links = parts.filter((part) => !isBox(part) && leadsAway(part));
  return links.length === 1 ? links[0] : box;
}

export function leadsAway({ href }: MenuItem): boolean {
  return href !== undefined && !/^(#(?![/!])|javascript:)/.test(href);
}

/** A list or a `div` that is marked so only holds the current item somewhere. */
function isCurrent(item: MenuItem, tag: string, attributes: Attributes): boolean {
  if (BOXES.has(tag) && tag !== "li") return false;
  const isDeclared = /^(page|true)$/.test(attributes.get("aria-current") ?? "");
  return item.isCurrent || isDeclared || CURRENT.test(attributes.get("class") ?? "");
}

/** An icon, or words that only a screen reader says, such as "(current)". */
function isUnread(attributes: Attributes): boolean {
  const classes = attributes.get("class");
  return classes !== undefined && (ICON.test(classes) || UNSEEN.test(classes));
}
