// React sends a stand-by such as "Loading…" for each slow part of a page. The part itself follows in a hidden
// element, with a line of script that moves it into place. Next.js sends most of its pages so.

import type { Attributes } from "../../../model/markup/elements.ts";
import { countBelow } from "../lines.ts";
import { afterClosing, type Nesting, scanTags, type TagListener } from "../tags.ts";

/** `$RC` and `$RR` name the hole and then the part, and `$RS` the other way round. */
const MOVE = /\$R([CRS])\("([^"\\]{1,100})", ?"([^"\\]{1,100})"/g;

type Range = [start: number, end: number];

/** Scans a page in the order in which it is shown. Offsets stay those of its source. Returns whether any part moved. */
export function scanShown(html: string, listener: TagListener): boolean {
  const jumps = jumpsIn(html);
  const stops = [...jumps.keys()].sort((a, b) => a - b);
  let start: number | undefined = 0;
  while (start !== undefined) {
    const end: number = stops[countBelow(stops, start)] ?? html.length;
    scanTags(html, listener, start, end);
    start = jumps.get(end);
    // Each is taken once, so that parts which hold each other cannot lead in a circle.
    jumps.delete(end);
  }
  return stops.length > 0;
}

/** From each hole to its part and back, and over each part where it was sent. */
function jumpsIn(html: string): Map<number, number> {
  const jumps = new Map<number, number>();
  const moves = html.includes("$R") ? [...html.matchAll(MOVE)] : [];
  if (moves.length === 0) return jumps;

  const scan = new PartScan(html, new Set(moves.flatMap((move) => move.slice(2))));
  scanTags(html, scan);
  for (const [, kind, first = "", second = ""] of moves) {
    const hole = scan.holes.get(kind === "S" ? second : first);
    const part = scan.parts.get(kind === "S" ? first : second);
    if (!hole || !part || hole[1] > part.outer[0] || jumps.has(hole[0]) || jumps.has(part.outer[0])) continue;
    jumps
      .set(hole[0], part.inner[0])
      .set(part.inner[1], hole[1])
      .set(...part.outer);
  }
  return jumps;
}

/** Finds the elements with some ids. A hole is a `template`, and the stand-by after it if comments enclose both. */
class PartScan implements TagListener {
  readonly holes = new Map<string, Range>();
  readonly parts = new Map<string, { outer: Range; inner: Range }>();
  readonly #html: string;
  readonly #ids: ReadonlySet<string>;
  /** For each pair of comments that is open, where the first one ends, and the hole that it begins. */
  readonly #enclosures: { end: number; hole?: Range }[] = [];
  #part: (Nesting & { id: string; start: number }) | undefined;

  constructor(html: string, ids: ReadonlySet<string>) {
    this.#html = html;
    this.#ids = ids;
  }

  open(tag: string, attributes: Attributes, offset: number, selfClosing: boolean): void {
    if (this.#part?.tag === tag && !selfClosing) this.#part.depth++;
    const id = attributes.get("id");
    if (!id || !this.#ids.has(id)) return;
    const start = offset - "<".length;
    if (tag !== "template") {
      this.#part ??= { tag, depth: 1, id, start };
      return;
    }
    const hole: Range = [start, this.#tagEnd(this.#tagEnd(start))];
    const enclosure = this.#enclosures.at(-1);
    if (enclosure?.end === start) enclosure.hole = hole;
    this.holes.set(id, hole);
  }

  close(tag: string, offset: number): void {
    if (!this.#part || afterClosing(this.#part, tag)) return;
    const { id, start } = this.#part;
    const inner: Range = [this.#tagEnd(start), offset - "</".length];
    this.parts.set(id, { outer: [start, this.#tagEnd(offset)], inner });
    this.#part = undefined;
  }

  comment(start: number, end: number): void {
    const text = this.#html.slice(start, end);
    if (/^\$[?!~]?$/.test(text)) this.#enclosures.push({ end: end + "-->".length });
    const hole = text === "/$" && this.#enclosures.pop()?.hole;
    if (hole) hole[1] = end + "-->".length;
  }

  text(): void {}

  /** React writes no `>` inside a tag. */
  #tagEnd(offset: number): number {
    return this.#html.indexOf(">", offset) + 1 || this.#html.length;
  }
}
