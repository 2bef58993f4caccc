import { withRoom } from "../../../model/lists.ts";
import type { Entry, Id } from "../../../model/store/entry.ts";

/** Enough for some 100,000 URLs. Those that are linked to later are looked up in SQLite each time. */
const MOST_BYTES = 2 ** 23;
const PRINTABLE_ASCII = /^[ -~]+$/;

/** Which links are known to leave an entry as it is. */
const [NO_LINK, PLAIN_LINKS, ALL_LINKS] = [0, 1, 2];
const linksLike = (fragment: string): number => (fragment ? ALL_LINKS : PLAIN_LINKS);

const encoder = new TextEncoder();

/**
 * The entries that a job's links lead to again and again without changing them, so that such a link costs no query.
 * Their URLs are kept as bytes, since strings in a Map would take twice the memory.
 */
export class IdleTargets {
  /** For each entry: which links leave it as it is, its URL, and a zero. */
  #bytes = new Uint8Array(0);
  #end = 1;
  /** By entry: where it is in the bytes, or 0. */
  #starts = new Int32Array(0);

  /** Whether this entry is known to have just this URL, and to be left as it is by a link with this fragment. */
  has(id: Id, url: string, fragment: string): boolean {
    const [bytes, start] = [this.#bytes, this.#starts[id] ?? 0];
    if ((bytes[start] ?? NO_LINK) < linksLike(fragment)) return false;
    for (let at = 0; at < url.length; at++) {
      const byte = bytes[start + 1 + at];
      if (byte === 0 || byte !== url.charCodeAt(at)) return false;
    }
    return bytes[start + 1 + url.length] === 0;
  }

  add({ id, url }: Entry, fragment: string): void {
    const start = this.#starts[id] || this.#append(id, url);
    if (start) this.#bytes[start] = linksLike(fragment);
  }

  /** Must be told of every change to an entry. */
  forget(id: Id): void {
    const start = this.#starts[id];
    if (start) this.#bytes[start] = NO_LINK;
  }

  #append(id: Id, url: string): number | undefined {
    const [start, end] = [this.#end, this.#end + url.length + 2];
    if (end > MOST_BYTES || !PRINTABLE_ASCII.test(url)) return undefined;
    this.#bytes = withRoom(this.#bytes, end, Uint8Array);
    this.#starts = withRoom(this.#starts, id + 1, Int32Array);
    encoder.encodeInto(url, this.#bytes.subarray(start + 1));
    this.#starts[id] = start;
    this.#end = end;
    return start;
  }
}
