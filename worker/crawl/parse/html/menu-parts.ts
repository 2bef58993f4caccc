import type { Attributes } from "../../../model/markup/elements.ts";
import { CAPTION, CURRENT, ICON, UNSEEN } from "../../../model/vocabulary/class-names.ts";
import { type Traits, trait } from "../names.ts";
import { afterClosing, type Nesting } from "../tags.ts";
import { INLINE } from "./main-text.ts";
import type { StartTag, Token } from "./menu-log.ts";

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

const BOX = trait(/^(ul|ol|li|dl|dd|div|section|details|nav|aside|header|td)$/);
const STANDS_OUT = trait(/^(h[1-6]|strong|b|dt)$/);
const WORDLESS = trait(/^(svg|script|style|title|select)$/);
const DEEPEST_BOX = 60;
const MOST_ITEMS = 10_000;
const LONGEST_NAME = 1000;

/** How the links and words of a menu are nested. Each `nav` in it is a part of its own. */
export function partsOf(tokens: Token[], html: string): MenuPart[] {
  const reader = new PartReader();
  for (const token of tokens) {
    if (token.kind === "open") reader.open(token);
    else if (token.kind === "close") reader.close(token.tag, token.traits);
    else reader.text(html.slice(token.start, token.end));
  }
  return reader.end();
}

class PartReader {
  readonly #menus: MenuPart[] = [];
  readonly #open: MenuBox[] = [{ tag: "", parts: [] }];
  #count = 0;
  /** The item that text is added to. A link's name ends with its first line, since a description may follow. */
  #named: MenuItem | undefined;
  #link: MenuItem | undefined;
  #wordless: Nesting | undefined;
  /** The elements that have opened since the last item. They are looked at only if words without a link follow. */
  #around: StartTag[] = [];

  open(token: StartTag): void {
    const { tag, attributes, selfClosing, traits } = token;
    if (this.#wordless) {
      if (tag === this.#wordless.tag && !selfClosing) this.#wordless.depth++;
    } else if (traits & WORDLESS || ((tag === "span" || tag === "i") && isUnread(attributes))) {
      if (!selfClosing) this.#wordless = { tag, depth: 1 };
    } else if (tag === "a") this.#openLink(token);
    else {
      if (tag === "li") this.#link = undefined;
      if (!(traits & INLINE)) this.#endLine();
      if (this.#link) return;
      if (traits & BOX) this.#openBox(tag);
      this.#around.push(token);
    }
  }

  close(tag: string, traits: Traits): void {
    if (this.#wordless) {
      this.#wordless = afterClosing(this.#wordless, tag);
      return;
    }
    if (tag === "a" || tag === "li") this.#link = undefined;
    if (tag === "a" || !(traits & INLINE)) this.#endLine();
    if (this.#link) return;
    if (this.#around.at(-1)?.tag === tag) this.#around.pop();
    const at = traits & BOX ? this.#open.findLastIndex((box) => box.tag === tag) : -1;
    if (at !== -1) this.#closeFrom(at);
  }

  text(text: string): void {
    if (this.#wordless) return;
    if (!this.#named && !this.#link && hasWords(text)) this.#addItem(undefined);
    if (this.#named && this.#named.name.length < LONGEST_NAME) this.#named.name += text;
  }

  end(): MenuPart[] {
    this.#closeFrom(0);
    return this.#menus;
  }

  #openLink(token: StartTag): void {
    const { attributes } = token;
    const href = attributes.get("href");
    if (href === undefined || href.startsWith("#")) this.#around.push(token);
    else this.#around = [];
    this.#link = this.#addItem(href ?? "#");
    this.#link.namesLanguage = attributes.has("hreflang") || attributes.has("lang");
  }

  #addItem(href: string | undefined): MenuItem {
    const item = { name: "", href, isCaption: false, isCurrent: false, namesLanguage: false };
    for (const token of this.#around) {
      const { attributes, traits } = token;
      item.isCaption ||= (traits & STANDS_OUT) !== 0 || CAPTION.test(attributes.get("class") ?? "");
      item.isCurrent = isCurrent(item, token);
    }
    this.#around = [];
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
      if (part) (outer?.parts ?? this.#menus).push(part);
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
function isCurrent(item: MenuItem, { tag, attributes, traits }: StartTag): boolean {
  if (traits & BOX && tag !== "li") return false;
  const isDeclared = /^(page|true)$/.test(attributes.get("aria-current") ?? "");
  return item.isCurrent || isDeclared || CURRENT.test(attributes.get("class") ?? "");
}

/** An icon, or words that only a screen reader says, such as "(current)". */
function isUnread(attributes: Attributes): boolean {
  const classes = attributes.get("class");
  return classes !== undefined && (ICON.test(classes) || UNSEEN.test(classes));
}
