// The text of one paragraph or heading, spelled so that a CommonMark reader gets back what was put in.

import { cleaned } from "../../../model/text.ts";
import { splitFormulas } from "./formulas.ts";

/** A style or a link, by the Markdown that closes it. */
export type Mark = "**" | "*" | "~~" | `](${string})`;
export const isLink = (mark: Mark): boolean => mark.startsWith("]");

/** What is `ready` is Markdown already, and begins and ends with punctuation. */
type Kind = "text" | "code" | "ready" | "delimiter";
interface Token {
  kind: Kind;
  text: string;
}

/** An underscore inside a word marks nothing up, nor does a `<` or an `&` that stands alone. */
const MARKUP = /[\\*`[\]~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?!=? )|&(?=#?\w+;)/gu;
/** What would begin a heading, a quotation, a list or a table's rule, if it began a line. */
const BLOCK_START = /^(?:\d{1,9}(?=[.)](?: |$))|(?=>|(?:#{1,6}|[-+])(?: |$)|[-=:|][-=:| ]*$))/gm;
const FIRST = { letter: /^[^\s\p{P}\p{S}]/u, punctuation: /^[\p{P}\p{S}]\s?/u };
const LAST = { letter: /[^\s\p{P}\p{S}]$/u, punctuation: /\s?[\p{P}\p{S}]$/u };

export const escaped = (text: string): string => text.replace(MARKUP, "\\$&");

export function asParagraph(line: string): string {
  const paragraph = line.replace(BLOCK_START, "$&\\").replaceAll("\n", "  \n");
  // Code is not escaped, so a link that holds some can read as the definition of a link, which shows nothing.
  return paragraph.replace(/^(\[(?:\\.|[^\\[\]])*\]):/s, "$1 :");
}

/** Such signs at the end would only close the heading. */
export const asHeading = (line: string, level: number): string =>
  `${"#".repeat(level)} ${line.replace(/(?<=^| )#+$/, "\\$&")}`;

/** A run of backticks that is longer than any in the code. */
export function fenceFor(code: string, shortest: number): string {
  let length = shortest;
  for (const [run] of code.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}

export class Line {
  length = 0;
  readonly #tokens: Token[] = [];
  readonly #open: { mark: Mark; at: number }[] = [];
  /** Where each style opens and closes, the inner ones first. */
  readonly #styles: [number, number][] = [];
  /** White space waits for what follows, since it must stand outside the marks that open and close there. */
  #gap: Token | undefined;

  get endsInBreak(): boolean {
    return this.#gap?.text === "\n";
  }

  get endsInDigit(): boolean {
    return /\d/.test(this.#tokens.at(-1)?.text.at(-1) ?? "");
  }

  addSpace(kind: "text" | "code" = "text"): void {
    if (this.#gap?.kind !== "text") this.#gap = { kind, text: " " };
  }

  addBreak(): void {
    this.#gap = { kind: "text", text: "\n" };
  }

  /** Collapses white space, as a browser does. */
  addWords(kind: "text" | "code", written: string, marks: readonly Mark[]): void {
    const text = cleaned(written).replace(/\s{2,}|[^\S ]/g, " ");
    const words = text.trim();
    if (text.startsWith(" ")) this.addSpace(kind);
    if (words === "") return;
    this.add(kind, words, marks);
    if (text.endsWith(" ")) this.addSpace(kind);
  }

  add(kind: Kind, text: string, marks: readonly Mark[]): void {
    let kept = 0;
    while (kept < marks.length && this.#open[kept]?.mark === marks[kept]) kept++;
    this.#closeTo(kept);
    if (this.#gap && this.length > 0) {
      const isAmidCode = kind === "code" && kept === marks.length && this.#tokens.at(-1)?.kind === "code";
      this.#push(isAmidCode ? this.#gap.kind : "text", this.#gap.text);
    }
    this.#gap = undefined;
    for (const mark of marks.slice(kept)) this.#openMark(mark);
    this.#push(kind, text);
  }

  /** Ends the line, and gives its Markdown. A break in it is a line feed. */
  spell(): string {
    this.#closeTo(0);
    for (const [opener, closer] of this.#styles) this.#settle(opener, closer);
    const tokens: Token[] = [];
    for (const { kind, text } of this.#tokens) if (text !== "") append(tokens, kind, text);
    return tokens.map((token, at) => spelled(token, tokens[at + 1])).join("");
  }

  #push(kind: Kind, text: string): void {
    this.length += text.length;
    append(this.#tokens, kind, text);
  }

  /** A delimiter has a text on its outer side, if only an empty one, to which `#fit` can move punctuation. */
  #openMark(mark: Mark): void {
    // Asterisks inside asterisks can pair up in more ways than one.
    const isNested = this.#open.some((outer) => outer.mark.startsWith("*"));
    this.#push("text", "");
    if (isLink(mark)) this.#push("ready", "[");
    else this.#push("delimiter", isNested ? mark.replaceAll("*", "_") : mark);
    this.#open.push({ mark, at: this.#tokens.length - 1 });
  }

  #closeTo(depth: number): void {
    if (this.#open.length === depth) return;
    for (const { mark, at } of this.#open.splice(depth).reverse()) {
      if (isLink(mark)) this.#push("ready", mark);
      else {
        this.#styles.push([at, this.#tokens.length]);
        this.#push("delimiter", this.#token(at).text);
      }
      this.#push("text", "");
    }
  }

  /** A style that cannot be spelled is given up. Struck text would then mislead, so it gets a space beside it. */
  #settle(opener: number, closer: number): void {
    const [opens, closes] = [this.#fit(opener, 1), this.#fit(closer, -1)];
    if (this.#token(opener).text === "~~") {
      if (!opens) this.#token(opener - 1).text += " ";
      if (!closes) this.#token(closer + 1).text = ` ${this.#token(closer + 1).text}`;
    } else if (!opens || !closes) {
      this.#token(opener).text = "";
      this.#token(closer).text = "";
    }
  }

  /** A delimiter with a letter outside it works only if no punctuation is inside, so that moves out: `**注意**：升级`. */
  #fit(at: number, inward: 1 | -1): boolean {
    const [innerEdge, outerEdge] = inward === 1 ? [FIRST, LAST] : [LAST, FIRST];
    // Three units hold a space and any one character.
    const edgeOf = ({ text }: Token, edge: typeof FIRST): string =>
      edge === FIRST ? text.slice(0, 3) : text.slice(-3);
    const outside = this.#next(at, -inward, ({ kind }) => kind !== "delimiter");
    if (outside?.kind !== "text" || !outerEdge.letter.test(edgeOf(outside, outerEdge))) return true;
    const inside = this.#next(at, inward, () => true);
    if (inside?.kind !== "text" || this.#token(at).text.startsWith("_")) return false;
    const [moved = ""] = innerEdge.punctuation.exec(edgeOf(inside, innerEdge)) ?? [];
    if (moved === inside.text) return false;

    const beside = this.#token(at - inward);
    beside.text = inward === 1 ? beside.text + moved : moved + beside.text;
    inside.text =
      inward === 1 ? inside.text.slice(moved.length) : inside.text.slice(0, -moved.length || undefined);
    return true;
  }

  #next(from: number, step: number, isWanted: (token: Token) => boolean): Token | undefined {
    const token = this.#tokens[from + step];
    return !token || (token.text !== "" && isWanted(token)) ? token : this.#next(from + step, step, isWanted);
  }

  #token(at: number): Token {
    return this.#tokens[at] as Token;
  }
}

/** Text is escaped whole, whatever elements divided it, and two spans of code cannot touch. */
function append(tokens: Token[], kind: Kind, text: string): void {
  const last = tokens.at(-1);
  if (last?.kind === kind && (kind === "text" || kind === "code")) last.text += text;
  else tokens.push({ kind, text });
}

function spelled({ kind, text }: Token, next: Token | undefined): string {
  if (kind === "code") {
    const fence = fenceFor(text, 1);
    return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
  }
  if (kind !== "text") return text;
  const markdown = splitFormulas(text)
    .map((part, at) => (at % 2 === 0 ? escaped(part) : part))
    .join("");
  const wouldBeImage = next?.kind === "ready" && next.text.startsWith("[") && markdown.endsWith("!");
  return wouldBeImage ? `${markdown.slice(0, -1)}\\!` : markdown;
}
