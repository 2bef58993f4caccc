import { LINK_KINDS, type Link, numberOfRegion, regionNumbered } from "./entry.ts";
import { HREF_FORMS } from "./packed-href.ts";

/** A packed link is its target and form; its line, region and kind; its text and selector or `href`; and its fragment and `rel`. */
const LINK_WIDTH = 4;
const KIND_BITS = 4;
const REGION_BITS = 2;
/** This leaves 24 bits for an id, and a `Map` holds no more URLs than that. */
const FORM_BITS = 8;
/** In place of a form: the `href` is a string, or there is none. */
const SPELLED_OUT = HREF_FORMS;
const NO_HREF = HREF_FORMS + 1;
/** Pages share blocks of this many numbers, since a buffer for each would take more memory than its links. */
const BLOCK_LENGTH = 65_536;
/** A page with more has a buffer of its own, since it could leave much of a block empty. */
const LONGEST_SHARING = BLOCK_LENGTH / 16;

/** Holds links as numbers, and each of their strings once. */
export class LinkPacker {
  /** Each string in its two parts, since links are unpacked far more often than they are packed. */
  readonly #firsts: string[] = [""];
  readonly #seconds: (string | undefined)[] = [undefined];
  readonly #stringIds = new Map<string, number>();
  #free = new Uint32Array(0);

  pack(links: Link[]): Uint32Array {
    const packed = this.#allot(links.length * LINK_WIDTH);
    let at = 0;
    for (const { to, kind, line, text, fragment, region, rel, href, selector } of links) {
      const isSpelledOut = typeof href === "string";
      packed[at++] = (to << FORM_BITS) | (isSpelledOut ? SPELLED_OUT : (href ?? NO_HREF));
      packed[at++] =
        (((line << REGION_BITS) | numberOfRegion(region)) << KIND_BITS) | LINK_KINDS.indexOf(kind);
      packed[at++] = this.#intern(text, isSpelledOut ? href : selector);
      packed[at++] = this.#intern(fragment, rel);
    }
    return packed;
  }

  unpack(packed: Uint32Array): Link[] {
    const links: Link[] = [];
    for (let at = 0; at < packed.length; at += LINK_WIDTH) {
      const target = packed[at] ?? 0;
      const form = target & ((1 << FORM_BITS) - 1);
      const bits = packed[at + 1] ?? 0;
      const [text, fragment] = [packed[at + 2] ?? 0, packed[at + 3] ?? 0];
      const link: Link = {
        to: target >>> FORM_BITS,
        kind: LINK_KINDS[bits & ((1 << KIND_BITS) - 1)] ?? "other",
        line: bits >>> (KIND_BITS + REGION_BITS),
        text: this.#firsts[text] ?? "",
        fragment: this.#firsts[fragment] ?? "",
        region: regionNumbered((bits >>> KIND_BITS) & ((1 << REGION_BITS) - 1)),
        rel: this.#seconds[fragment],
        href: form < HREF_FORMS ? form : undefined,
      };
      const second = this.#seconds[text];
      if (form === SPELLED_OUT) link.href = second ?? "";
      else if (second) link.selector = second;
      links.push(link);
    }
    return links;
  }

  #allot(length: number): Uint32Array {
    if (length > LONGEST_SHARING) return new Uint32Array(length);
    if (length > this.#free.length) this.#free = new Uint32Array(BLOCK_LENGTH);
    const allotted = this.#free.subarray(0, length);
    this.#free = this.#free.subarray(length);
    return allotted;
  }

  /** Few links have a `second`, and neither a text nor a fragment holds a line break. */
  #intern(first: string, second: string | undefined): number {
    const key = second ? `${first}\n${second}` : first;
    if (key === "") return 0;
    let id = this.#stringIds.get(key);
    if (id === undefined) {
      id = this.#firsts.push(first) - 1;
      this.#seconds.push(second || undefined);
      this.#stringIds.set(key, id);
    }
    return id;
  }
}
