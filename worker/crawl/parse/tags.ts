import { decodeHTMLAttribute } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Attributes } from "../../model/markup/elements.ts";
import { type Name, nameAt, type Traits } from "./names.ts";

export interface TagListener {
  /** The offset of a tag is that of its name, and `traits` are those of its name. */
  open(tag: string, attributes: Attributes, offset: number, selfClosing: boolean, traits: Traits): void;
  close(tag: string, offset: number, traits: Traits): void;
  /** Offsets of text, whose character references are left as written. */
  text(start: number, end: number): void;
  cdata?(start: number, end: number): void;
  comment?(start: number, end: number): void;
}

/** What gives the text between two offsets. */
type Slices = { slice(start: number, end: number): string };

/** Where an attribute's value stands, and the attribute that follows it. */
interface Attribute {
  name: string;
  start: number;
  end: number;
  next: Attribute | undefined;
}

export interface ValueReader {
  /** Returns false if it meets a character reference, and is then given the decoded value. */
  readValue(source: string, start: number, end: number, isDecoded: boolean): boolean;
}

/** A value is cut out only when it is asked for, since nobody wants most of them. */
class LazyAttributes implements Attributes {
  readonly size: number;
  readonly traits: Traits;
  readonly #source: Slices;
  readonly #first: Attribute | undefined;

  constructor(source: Slices, first: Attribute | undefined, size: number, traits: Traits) {
    this.#source = source;
    this.#first = first;
    this.size = size;
    this.traits = traits;
  }

  has(name: string): boolean {
    return this.#find(name) !== undefined;
  }

  get(name: string): string | undefined {
    const attribute = this.#find(name);
    return attribute && this.#valueOf(attribute);
  }

  show(name: string, reader: ValueReader): void {
    const attribute = this.#find(name);
    const source = this.#source;
    if (!attribute) return;
    if (typeof source === "string" && reader.readValue(source, attribute.start, attribute.end, false)) return;
    const value = this.#valueOf(attribute);
    reader.readValue(value, 0, value.length, true);
  }

  [Symbol.iterator](): Iterator<[name: string, value: string]> {
    const values = new Map<string, string>();
    for (let each = this.#first; each; each = each.next)
      if (!values.has(each.name)) values.set(each.name, this.#valueOf(each));
    return values.entries();
  }

  #find(name: string): Attribute | undefined {
    let attribute = this.#first;
    while (attribute !== undefined && attribute.name !== name) attribute = attribute.next;
    return attribute;
  }

  #valueOf({ start, end }: Attribute): string {
    const value = this.#source.slice(start, end);
    return value.includes("&") ? decodeHTMLAttribute(value) : value;
  }
}

export const NO_ATTRIBUTES: Attributes = new LazyAttributes("", undefined, 0, 0);

/** Shows a reader an attribute of a scanned tag where it stands in the source. */
export function showValue(attributes: Attributes, name: string, reader: ValueReader): void {
  if (attributes instanceof LazyAttributes) attributes.show(name, reader);
}

export function hasTrait(attributes: Attributes, traits: Traits): boolean {
  return ((attributes.traits ?? traits) & traits) !== 0;
}

/** An open element, and how many of its name are open inside it, itself included. */
export interface Nesting {
  tag: string;
  depth: number;
}

/** Nothing once the element itself has closed. */
export function afterClosing(open: Nesting, tag: string): Nesting | undefined {
  return tag === open.tag && --open.depth === 0 ? undefined : open;
}

/** Runs htmlparser2's tokenizer without its parser: no tree and no stack, so nesting costs nothing. */
export function scanTags(source: string, listener: TagListener, start = 0, end = source.length): void {
  const range = source.slice(start, end);
  const tokenizer = new Tokenizer({ decodeEntities: false }, new TagAssembler(range, listener, start));
  tokenizer.write(range);
  tokenizer.end();
}

/** The same for XML that is written to it piece by piece. Offsets count from the start of the first. */
export function xmlTokenizer(source: Slices, listener: TagListener): Tokenizer {
  return new Tokenizer({ xmlMode: true, decodeEntities: false }, new TagAssembler(source, listener));
}

/** A class, not closures: the tokenizer's optimised code would be thrown away for each page's new ones. */
class TagAssembler implements TokenizerCallbacks {
  readonly #source: Slices;
  readonly #listener: TagListener;
  /** The offset at which the source begins. */
  readonly #base: number;
  #tag = nameAt("");
  #offset = 0;
  #first: Attribute | undefined;
  #last: Attribute | undefined;
  #size = 0;
  #traits = 0;

  constructor(source: Slices, listener: TagListener, base = 0) {
    this.#source = source;
    this.#base = base;
    this.#listener = listener;
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#nameAt(start, end);
    this.#offset = this.#base + start;
    this.#first = this.#last = undefined;
    this.#size = this.#traits = 0;
  }

  onattribname(start: number, end: number): void {
    const { text, traits } = this.#nameAt(start, end);
    const attribute: Attribute = { name: text, start: 0, end: 0, next: undefined };
    if (this.#last === undefined) this.#first = attribute;
    else this.#last.next = attribute;
    this.#last = attribute;
    this.#size++;
    this.#traits |= traits;
  }

  /** A value that lies in two pieces of the source comes in two calls. */
  onattribdata(start: number, end: number): void {
    const attribute = this.#last as Attribute;
    attribute.start ||= start;
    attribute.end = end;
  }

  onopentagend(): void {
    this.#open(false);
  }

  onselfclosingtag(): void {
    this.#open(true);
  }

  onclosetag(start: number, end: number): void {
    const { text, traits } = this.#nameAt(start, end);
    this.#listener.close(text, this.#base + start, traits);
  }

  ontext(start: number, end: number): void {
    // A page that ends inside a tag gets a start of -1.
    if (start >= 0) this.#listener.text(this.#base + start, this.#base + end);
  }

  oncdata(start: number, end: number, closing: number): void {
    this.#listener.cdata?.(this.#base + start, this.#base + end - closing);
  }

  oncomment(start: number, end: number, closing: number): void {
    this.#listener.comment?.(this.#base + start, this.#base + end - closing);
  }

  onattribend(): void {}
  onattribentity(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  #nameAt(start: number, end: number): Name {
    const source = this.#source;
    return typeof source === "string" ? nameAt(source, start, end) : nameAt(source.slice(start, end));
  }

  #open(selfClosing: boolean): void {
    const attributes =
      this.#size === 0
        ? NO_ATTRIBUTES
        : new LazyAttributes(this.#source, this.#first, this.#size, this.#traits);
    this.#listener.open(this.#tag.text, attributes, this.#offset, selfClosing, this.#tag.traits);
  }
}
