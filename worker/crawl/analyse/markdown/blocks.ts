// Lays out finished blocks in the quotations and lists that are open around them, for as long as there is room.

/** A quotation, a list or an item. */
interface Container {
  /** What stands before its first line. */
  marker: string;
  /** What stands before each other line. */
  indent: string;
  /** It needs no empty line above it. */
  isTight: boolean;
  /** The sign of a list's items. */
  sign?: string;
}

export interface ListItem {
  /** In a list that Markdown counts. */
  number: number | undefined;
  /** In one that it cannot, where this becomes text after a bullet. */
  numeral: string | undefined;
  fill(): void;
}

/** Each level lengthens every line, and readers of Markdown have limits too. A list and its item are two. */
const DEEPEST_NESTING = 24;

export class Blocks {
  /** Those at the top level, which the site's template is made of. */
  readonly written: string[] = [];
  /** How many more characters may be written. Below zero, something was cut. */
  room: number;
  /** The container that ended just before this place. */
  #previous: Container | undefined;
  readonly #open: Container[] = [];
  /** How many of the open containers have a line yet. */
  #begun = 0;
  /** The numeral of an item that has no line yet. */
  #numeral: string | undefined;

  constructor(room: number) {
    this.room = room;
  }

  addParagraph(text: string): void {
    this.#put(this.#numeral ? `${this.#numeral}. ${text}` : text);
  }

  /** Adds a block that is no paragraph, and so cannot share a line with a numeral. */
  add(block: string): void {
    this.#putNumeral();
    this.#put(block);
  }

  quote(fill: () => void): void {
    this.#putNumeral();
    this.#within({ marker: "> ", indent: "> ", isTight: false }, fill);
  }

  list(items: ListItem[]): void {
    this.#putNumeral();
    const first = items[0]?.number;
    // With the sign of the list before it, it would go on with that one.
    const [usual, other] = first === undefined ? ["-", "+"] : [".", ")"];
    const sign = this.#previous?.sign === usual ? other : usual;
    // Only some lists can follow the text of an item directly.
    const isTight = this.#open.at(-1)?.indent.startsWith(" ") === true && (first ?? 1) === 1;
    this.#within({ marker: "", indent: "", isTight, sign }, () => {
      for (const { number = "", numeral, fill } of items) {
        const marker = `${number}${sign} `;
        this.#numeral = numeral;
        this.#within({ marker, indent: " ".repeat(marker.length), isTight: true }, fill);
      }
    });
    this.#numeral = undefined;
  }

  #within(container: Container, fill: () => void): void {
    if (this.#open.length >= DEEPEST_NESTING) return void fill();
    const previous = this.#previous;
    this.#previous = undefined;
    this.#open.push(container);
    fill();
    this.#open.pop();
    this.#previous = this.#begun > this.#open.length ? container : previous;
    this.#begun = Math.min(this.#begun, this.#open.length);
  }

  #putNumeral(): void {
    if (this.#numeral) this.#put(`${this.#numeral}\\.`);
  }

  #put(block: string): void {
    this.#numeral = undefined;
    if (this.room < 0) return;
    const [begun, fresh] = [this.#open.slice(0, this.#begun), this.#open.slice(this.#begun)];
    const margin = indentOf(begun);
    const gap = fresh[0]?.isTight ? "\n" : `\n${margin.trimEnd()}\n`;
    this.room = Math.max(this.room - gap.length, 0);
    const text = margin + fresh.map(({ marker }) => marker).join("") + this.#fitted(block);
    this.written.push(begun.length === 0 ? text : this.written.pop() + gap + text);
    this.#begun = this.#open.length;
    this.#previous = undefined;
  }

  /** The lines that there is room for, indented. Code that is cut still closes its fence. */
  #fitted(block: string): string {
    const indent = indentOf(this.#open);
    const lines: string[] = [];
    for (const line of block.split("\n")) {
      const room = this.room;
      this.room -= indent.length + line.length + "\n".length;
      lines.push(this.room < 0 ? beginningOf(line, room) : line);
      if (this.room < 0) break;
    }
    const fence = this.room < 0 && lines[0] && /^`{3,}(?!.*`)/.exec(lines[0]);
    if (fence) lines.push(fence[0]);
    return lines.map((line, at) => (at === 0 ? line : (line ? indent : indent.trimEnd()) + line)).join("\n");
  }
}

const indentOf = (containers: Container[]): string => containers.map(({ indent }) => indent).join("");

/** It ends at a space, and before any span of code, whose text would be live without its end. */
function beginningOf(line: string, length: number): string {
  const [beforeCode = ""] = line.slice(0, length).split("`", 1);
  return beforeCode.replace(/\s\S{0,200}$|[\ud800-\udbff]$/, "");
}
