import { LINK_KINDS, type Link, numberOfRegion, regionNumbered } from "./entry.ts";

/** A packed link is its target; its line, region and kind; its text and selector; and its fragment and `rel`. */
const LINK_WIDTH = 4;
const KIND_BITS = 4;
const REGION_BITS = 2;
/** Pages share blocks of this many numbers, since a buffer for each would take more memory than its links. */
const BLOCK_LENGTH = 65_536;

/** Holds links as numbers, and each of their strings once. */
export class LinkPacker {
  readonly #strings: string[] = [""];
  readonly #stringIds = new Map<string, number>();
  #free = new Uint32Array(0);

  pack(links: Link[]): Uint32Array {
    const length = links.length * LINK_WIDTH;
    if (length > this.#free.length) this.#free = new Uint32Array(Math.max(length, BLOCK_LENGTH));
    const packed = this.#free.subarray(0, length);
    this.#free = this.#free.subarray(length);
    let at = 0;
    for (const { to, kind, line, text, fragment, region, rel, selector } of links) {
      packed[at++] = to;
      packed[at++] =
        (((line << REGION_BITS) | numberOfRegion(region)) << KIND_BITS) | LINK_KINDS.indexOf(kind);
      // A text holds no line break.
      packed[at++] = this.#intern(selector ? `${text}\n${selector}` : text);
      // Few links have either, and a fragment holds no space.
      packed[at++] = this.#intern(rel ? `${fragment} ${rel}` : fragment);
    }
    return packed;
  }

  unpack(packed: Uint32Array): Link[] {
    const links: Link[] = [];
    for (let at = 0; at < packed.length; at += LINK_WIDTH) {
      const bits = packed[at + 1] ?? 0;
      const fragmentAndRel = this.#strings[packed[at + 3] ?? 0] ?? "";
      const space = fragmentAndRel.indexOf(" ");
      const text = this.#strings[packed[at + 2] ?? 0] ?? "";
      const lineBreak = text.indexOf("\n");
      const link: Link = {
        to: packed[at] ?? 0,
        kind: LINK_KINDS[bits % 2 ** KIND_BITS] ?? "other",
        line: bits >>> (KIND_BITS + REGION_BITS),
        text: lineBreak === -1 ? text : text.slice(0, lineBreak),
        fragment: space === -1 ? fragmentAndRel : fragmentAndRel.slice(0, space),
        region: regionNumbered((bits >>> KIND_BITS) % 2 ** REGION_BITS),
        rel: space === -1 ? undefined : fragmentAndRel.slice(space + 1),
      };
      if (lineBreak !== -1) link.selector = text.slice(lineBreak + 1);
      links.push(link);
    }
    return links;
  }

  #intern(text: string): number {
    if (text === "") return 0;
    let id = this.#stringIds.get(text);
    if (id === undefined) {
      id = this.#strings.push(text) - 1;
      this.#stringIds.set(text, id);
    }
    return id;
  }
}
