import { decodeHTMLAttribute } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { wordsIn } from "../../model/text.ts";

/** Lower-case names. Of duplicates the first wins, as in a browser. */
export type Attributes = ReadonlyMap<string, string>;

export interface TagListener {
  /** Whether to bother with an attribute. Most of a page's are classes that nobody asks for. */
  wants(tag: string, attribute: string): boolean;
  open(tag: string, attributes: Attributes, offset: number, selfClosing: boolean): void;
  close(tag: string): void;
  /** Offsets of text, whose character references are left as written. */
  text(start: number, end: number): void;
  cdata?(start: number, end: number): void;
}

/** These have no content and no end tag. */
export const VOID_TAGS: ReadonlySet<string> = new Set(
  wordsIn("area base br col embed frame hr img input link meta param source track wbr"),
);

const NO_ATTRIBUTES: Attributes = new Map();

/** Runs linkedom's tokenizer without its parser: no tree and no stack, so nesting costs nothing. */
export function scanTags(source: string, listener: TagListener): void {
  const tokenizer = new Tokenizer({ decodeEntities: false }, new TagAssembler(source, listener));
  tokenizer.write(source);
  tokenizer.end();
}

/** What gives the text between two offsets. */
type Slices = { slice(start: number, end: number): string };

/** The same for XML that is written to it piece by piece. Offsets count from the start of the first. */
export function xmlTokenizer(source: Slices, listener: TagListener): Tokenizer {
  return new Tokenizer({ xmlMode: true, decodeEntities: false }, new TagAssembler(source, listener));
}

/** A class, not closures: the tokenizer's optimised code would be thrown away for each page's new ones. */
class TagAssembler implements TokenizerCallbacks {
  readonly #source: Slices;
  readonly #listener: TagListener;
  #tag = "";
  #offset = 0;
  #attributes: Map<string, string> | undefined;
  /** The attribute being read; empty if it is not wanted. */
  #name = "";
  #value = "";

  constructor(source: Slices, listener: TagListener) {
    this.#source = source;
    this.#listener = listener;
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#source.slice(start, end).toLowerCase();
    this.#offset = start;
    this.#attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    const name = this.#source.slice(start, end).toLowerCase();
    this.#name = this.#listener.wants(this.#tag, name) && !this.#attributes?.has(name) ? name : "";
    this.#value = "";
  }

  onattribdata(start: number, end: number): void {
    if (this.#name) this.#value += this.#source.slice(start, end);
  }

  onattribend(): void {
    if (!this.#name) return;
    this.#attributes ??= new Map();
    this.#attributes.set(
      this.#name,
      this.#value.includes("&") ? decodeHTMLAttribute(this.#value) : this.#value,
    );
  }

  onopentagend(): void {
    this.#listener.open(this.#tag, this.#attributes ?? NO_ATTRIBUTES, this.#offset, false);
  }

  onselfclosingtag(): void {
    this.#listener.open(this.#tag, this.#attributes ?? NO_ATTRIBUTES, this.#offset, true);
  }

  onclosetag(start: number, end: number): void {
    this.#listener.close(this.#source.slice(start, end).toLowerCase());
  }

  ontext(start: number, end: number): void {
    this.#listener.text(start, end);
  }

  oncdata(start: number, end: number, closing: number): void {
    this.#listener.cdata?.(start, end - closing);
  }

  onattribentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}
}
