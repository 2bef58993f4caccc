// A Markdown text as the parser is given it, and the way back from the parser's offsets to the text's own.

import { countBelow } from "../lines.ts";

/** YAML or TOML. Between two rules there may also be prose, so it must begin with a key. */
const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,100}(?:\1|[ \t]*["']?[\p{L}$_][\p{L}\p{N}_ .$-]{0,100}["']? ?[:=](?!\/)|\[[\w.]+\]\n|\{))([\s\S]*?)(?<=\n)(?:\1|\.\.\.)[ \t]*(?=\n|$)/u;
const TITLE = /^["']?title["']? ?[:=] *(?![ >|])(["']?)(.+)\1$/im;

export const declaredTitle = (frontMatter = ""): string | undefined => TITLE.exec(frontMatter)?.[2];

export class Source {
  /** Its lines end with `\n`, it has no byte order mark, and spaces stand in for its front matter. */
  readonly text: string;
  /** Without the lines around it. */
  readonly frontMatter: string | undefined;
  readonly #written: string;
  #breaks: number[] | undefined;
  #droppedReturns: number[] | undefined;

  constructor(written: string) {
    const text = written
      .replace(/\r\n?/g, "\n")
      .replaceAll("\0", "\uFFFD")
      .replace(/^\uFEFF/, "");
    const [head = "", , frontMatter] = FRONT_MATTER.exec(text) ?? [];
    this.text = head.replace(/[^\n]/g, " ") + text.slice(head.length);
    this.frontMatter = frontMatter;
    this.#written = written;
  }

  /** Lines count from 0 here, as the parser's do. */
  lineStart(line: number): number {
    return line === 0 ? 0 : (this.#lineBreaks[line - 1] ?? this.text.length) + 1;
  }

  lineAt(offset: number): number {
    return countBelow(this.#lineBreaks, offset);
  }

  /** The same place in the text as it is written. */
  writtenOffset(offset: number): number {
    const mark = this.#written.startsWith("\uFEFF") ? 1 : 0;
    this.#droppedReturns ??= offsetsOf("\r\n", this.#written).map((at, dropped) => at - dropped - mark);
    return mark + offset + countBelow(this.#droppedReturns, offset);
  }

  get #lineBreaks(): number[] {
    this.#breaks ??= offsetsOf("\n", this.text);
    return this.#breaks;
  }
}

/** The content of a paragraph, a heading, a cell or a block of HTML, which the parser has cut out of its lines. */
export interface Leaf {
  content: string;
  lineAt(at: number): number;
  /** Where in the source a character of the content stands. */
  offsetOf(at: number): number;
}

/** Each line of such content is the end of a line of the source, less white space and a heading's closing marks. */
export class Lines implements Leaf {
  readonly content: string;
  readonly #source: Source;
  readonly #firstLine: number;
  readonly #breaks: number[];
  readonly #shifts: number[] = [];

  constructor(source: Source, firstLine: number, content: string) {
    this.content = content;
    this.#source = source;
    this.#firstLine = firstLine;
    this.#breaks = offsetsOf("\n", content);
  }

  lineAt(at: number): number {
    return this.#firstLine + countBelow(this.#breaks, at);
  }

  offsetOf(at: number): number {
    const index = countBelow(this.#breaks, at);
    this.#shifts[index] ??= this.#shiftOf(index);
    return at + this.#shifts[index];
  }

  #shiftOf(index: number): number {
    const start = (this.#breaks[index - 1] ?? -1) + 1;
    const line = this.content.slice(start, this.#breaks[index]);
    const words = line.trim();
    const sourceEnd = this.#source.lineStart(this.#firstLine + index + 1) - 1;
    return this.#source.text.lastIndexOf(words, sourceEnd - words.length) - (start + line.indexOf(words));
  }
}

/** A table's row, whose cells are found from left to right. */
export class Row {
  readonly #source: Source;
  readonly #line: number;
  readonly #contents: string[] = [];
  readonly #starts: number[] = [];
  #end: number | undefined;

  constructor(source: Source, line: number) {
    this.#source = source;
    this.#line = line;
  }

  nextCell(content: string): Leaf {
    const index = this.#contents.push(content) - 1;
    let pipes: number[] | undefined;
    return {
      content,
      lineAt: () => this.#line,
      offsetOf: (at) => {
        // The parser has taken a backslash from before each.
        pipes ??= offsetsOf("|", content);
        return this.#startOf(index) + at + countBelow(pipes, at);
      },
    };
  }

  #startOf(index: number): number {
    for (const content of this.#contents.slice(this.#starts.length, index + 1)) {
      const written = content.replaceAll("|", "\\|");
      const start = this.#source.text.indexOf(written, this.#end ?? this.#source.lineStart(this.#line));
      this.#starts.push(start);
      this.#end = start + written.length;
    }
    return this.#starts[index] ?? 0;
  }
}

function offsetsOf(sought: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(sought); at !== -1; at = text.indexOf(sought, at + 1)) offsets.push(at);
  return offsets;
}
