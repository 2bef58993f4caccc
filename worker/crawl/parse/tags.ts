import { decodeHTMLAttribute } from "entities/decode";
import { Tokenizer } from "htmlparser2";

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

const NO_ATTRIBUTES: Attributes = new Map();
const ignore = (): void => {};

/** Runs linkedom's tokenizer without its parser: no tree and no stack, so nesting costs nothing. */
export function scanTags(source: string, listener: TagListener, xmlMode = false): void {
  let tag = "";
  let offset = 0;
  let attributes: Map<string, string> | undefined;
  let name: string | undefined;
  let value = "";

  const tokenizer = new Tokenizer(
    { xmlMode, decodeEntities: false },
    {
      onopentagname(start, end) {
        tag = source.slice(start, end).toLowerCase();
        offset = start;
        attributes = undefined;
      },
      onattribname(start, end) {
        const found = source.slice(start, end).toLowerCase();
        name = listener.wants(tag, found) && !attributes?.has(found) ? found : undefined;
        value = "";
      },
      onattribdata(start, end) {
        if (name) value += source.slice(start, end);
      },
      onattribend() {
        if (!name) return;
        attributes ??= new Map();
        attributes.set(name, value.includes("&") ? decodeHTMLAttribute(value) : value);
      },
      onopentagend: () => listener.open(tag, attributes ?? NO_ATTRIBUTES, offset, false),
      onselfclosingtag: () => listener.open(tag, attributes ?? NO_ATTRIBUTES, offset, true),
      onclosetag: (start, end) => listener.close(source.slice(start, end).toLowerCase()),
      ontext: (start, end) => listener.text(start, end),
      oncdata: (start, end, closing) => listener.cdata?.(start, end - closing),
      onattribentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
}
