import type { Attributes } from "../../../model/markup/elements.ts";
import type { WrittenLink } from "../found-links.ts";
import type { Traits } from "../names.ts";
import type { TagListener } from "../tags.ts";

export type StartTag = {
  kind: "open";
  tag: string;
  attributes: Attributes;
  selfClosing: boolean;
  traits: Traits;
};
export type Token =
  StartTag | { kind: "close"; tag: string; traits: Traits } | { kind: "text"; start: number; end: number };

/** A stretch of a page that is a menu. */
export interface WrittenMenu {
  tokens: Token[];
  links: WrittenLink[];
  /** Its offsets in the page. */
  start: number;
  end: number;
}

/** Each takes some 60 bytes while its page is read. */
const MOST_TOKENS = 100_000;

/** Keeps the tags of a page's menus unread. Most menus do not name their page, which is known only at its end. */
export class MenuLog implements TagListener {
  readonly menus: WrittenMenu[] = [];
  /** The menu that is open. */
  current: WrittenMenu | undefined;

  readonly #links: WrittenLink[];
  #firstLink = 0;
  #room = MOST_TOKENS;

  /** `links` is the list that the page's links are added to as they come. */
  constructor(links: WrittenLink[]) {
    this.#links = links;
  }

  begin(start: number): void {
    this.current = { tokens: [], links: [], start, end: start };
    this.#firstLink = this.#links.length;
  }

  end(end: number): void {
    if (!this.current) return;
    this.menus.push({ ...this.current, links: this.#links.slice(this.#firstLink), end });
    this.current = undefined;
  }

  open(tag: string, attributes: Attributes, _offset: number, selfClosing: boolean, traits: Traits): void {
    if (this.current && this.#room-- > 0)
      this.current.tokens.push({ kind: "open", tag, attributes, selfClosing, traits });
  }

  close(tag: string, _offset: number, traits: Traits): void {
    if (this.current && this.#room-- > 0) this.current.tokens.push({ kind: "close", tag, traits });
  }

  text(start: number, end: number): void {
    if (this.current && this.#room-- > 0) this.current.tokens.push({ kind: "text", start, end });
  }
}
