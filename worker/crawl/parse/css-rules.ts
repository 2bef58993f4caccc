import { type CSSToken, TokenType } from "@csstools/css-tokenizer";
import { append } from "../../model/lists.ts";
import { packNames } from "../../model/selector-names.ts";
import type { Styles } from "../../model/store/facts.ts";
import type { Resolve } from "./resolve.ts";

/** Of what is kept of one stylesheet, as JSON. With more, its rules count as unknown. */
const LONGEST_STYLES = 200_000;

interface Selector {
  /** The classes and ids that a page must have for it to match. */
  needed: string[];
  /** The tag, classes and id of the element that it picks. */
  subject: string[];
  /** It asks for nothing but those. */
  isPlain: boolean;
}

/** A rule's prelude, which is parsed only if the rule turns out to matter. */
interface Block {
  prelude: CSSToken[];
  selectors?: Selector[];
}

/** Follows a stylesheet's tokens, to learn which elements its images are for, and which it hides. */
export class RuleScan {
  readonly #blocks: Block[] = [];
  /** Those of the prelude or the declaration that is being read. */
  #tokens: CSSToken[] = [];
  readonly #images = new Map<string, string[][]>();
  readonly #hides: string[][] = [];
  readonly #shows = new Set<string>();

  read(token: CSSToken): void {
    const [type] = token;
    if (type === TokenType.OpenCurly) this.#blocks.push({ prelude: this.#tokens });
    else if (type === TokenType.Semicolon || type === TokenType.CloseCurly) this.#endDeclaration();
    else {
      const isLeading = type === TokenType.Whitespace && this.#tokens.length === 0;
      if (!isLeading && type !== TokenType.Comment) this.#tokens.push(token);
      return;
    }
    if (type === TokenType.CloseCurly) this.#blocks.pop();
    this.#tokens = [];
  }

  /** The declaration that is being read names an image. */
  addImage(href: string): void {
    const selectors = this.#selectors();
    if (selectors.length === 0) append(this.#images, href, []);
    for (const { needed } of selectors) append(this.#images, href, needed);
  }

  styles(resolve: Resolve): Styles | undefined {
    // One image may be written in several ways.
    const byUrl = new Map<string, string[][]>();
    for (const [href, selectors] of this.#images)
      for (const needed of selectors) append(byUrl, resolve(href)?.url ?? "", needed);
    const images = [...byUrl]
      .filter(([url, selectors]) => url && selectors.every((needed) => needed.length > 0))
      .map(([url, selectors]): Styles["images"][number] => [url, [...new Set(selectors.map(packNames))]]);
    const styles = { images, hides: this.#hides.map(packNames), shows: packNames(this.#shows) };
    const isEmpty = images.length + styles.hides.length + styles.shows.length === 0;
    return isEmpty || JSON.stringify(styles).length > LONGEST_STYLES ? undefined : styles;
  }

  #endDeclaration(): void {
    if (this.#tokens[0]?.[1].toLowerCase() !== "display") return;
    const value = this.#tokens.find(([type], at) => at > 0 && type === TokenType.Ident);
    const isNone = value?.[1].toLowerCase() === "none";
    const isUnconditional = this.#blocks.slice(0, -1).every(({ prelude }) => prelude[0]?.[1] === "@layer");
    for (const { subject, isPlain } of this.#selectors()) {
      const names = subject.filter((name) => /^[.#]/.test(name));
      if (!isNone) for (const name of names) this.#shows.add(name);
      else if (isPlain && isUnconditional && names.length > 0) this.#hides.push(subject);
    }
  }

  /** Those of the innermost rule. An at-rule has none. */
  #selectors(): Selector[] {
    const block = this.#blocks.at(-1);
    if (!block || block.prelude[0]?.[0] === TokenType.AtKeyword) return [];
    block.selectors ??= selectorsIn(block.prelude);
    return block.selectors;
  }
}

const OPENING = new Set([TokenType.Function, TokenType.OpenParen, TokenType.OpenSquare]);
const CLOSING = new Set([TokenType.CloseParen, TokenType.CloseSquare]);
const emptySelector = (): Selector => ({ needed: [], subject: [], isPlain: true });

/** What stands in brackets, as in `:not(.open)`, is not needed for a match. */
function selectorsIn(prelude: CSSToken[]): Selector[] {
  let selector = emptySelector();
  const selectors = [selector];
  let depth = 0;
  let before = "";
  for (const token of prelude) {
    const [type, text] = token;
    if (OPENING.has(type)) depth++;
    else if (CLOSING.has(type)) depth--;
    const name = depth === 0 ? nameIn(token, before) : undefined;
    if (depth === 0 && type === TokenType.Comma) {
      selector = emptySelector();
      selectors.push(selector);
    } else if (
      depth === 0 &&
      type !== TokenType.Whitespace &&
      /^[\s>+~]/.test(before) &&
      selector.subject.length > 0
    ) {
      selector.subject = [];
      selector.isPlain = false;
    }
    if (name) selector.subject.push(name);
    if (name && /^[.#]/.test(name)) selector.needed.push(name);
    if (!name && !/^[\s.,]/.test(text)) selector.isPlain = false;
    before = text;
  }
  return selectors;
}

function nameIn(token: CSSToken, before: string): string | undefined {
  if (token[0] === TokenType.Hash) return `#${token[4].value}`;
  if (token[0] !== TokenType.Ident || before === ":") return undefined;
  return before === "." ? `.${token[4].value}` : token[4].value.toLowerCase();
}
