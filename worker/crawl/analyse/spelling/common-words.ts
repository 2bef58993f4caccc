import { withRoom } from "../../../model/lists.ts";

const MOST_NODES = 2 ** 15;
/** A node has a slot for each of the letters a to z, by the last five bits of its code. Slot 0 says that a word ends. */
const SLOTS = 32;
const ROOT = 1;

/**
 * The words that a crawl has seen enough of, which make up most of any text. It is a trie, so that a word is
 * found where it stands in its text, without the copy and the hash that a Map would need.
 */
export class CommonWords {
  /** Node 0 is a dead end. They grow as needed, since a Worker's scans share its memory. */
  #nodes = new Uint16Array((ROOT + 1) * SLOTS);
  #size = ROOT + 1;

  /** Where the letters at `start` end, if they are a common word with at most a first capital. Otherwise 0. */
  endOfWordAt(text: string, start: number): number {
    const nodes = this.#nodes;
    let node = ROOT;
    let at = start;
    for (; at < text.length && node !== 0; at++) {
      const code = text.charCodeAt(at);
      if (!isSmallLetter(code) && !(at === start && isCapital(code))) break;
      node = nodes[slotOf(node, code)] ?? 0;
    }
    return nodes[node * SLOTS] === 1 ? at : 0;
  }

  /** A word with other letters is left out, and so is any once there is no more room. */
  add(word: string): void {
    if (this.#size + word.length > MOST_NODES || !/^[a-z]+$/.test(word)) return;
    this.#nodes = withRoom(this.#nodes, (this.#size + word.length) * SLOTS, Uint16Array);
    let node = ROOT;
    for (let at = 0; at < word.length; at++)
      node = this.#nodes[slotOf(node, word.charCodeAt(at))] ||= this.#size++;
    this.#nodes[node * SLOTS] = 1;
  }
}

const slotOf = (node: number, code: number): number => node * SLOTS + (code & (SLOTS - 1));

export const isCapital = (code: number): boolean => code >= 0x41 && code <= 0x5a;
export const isSmallLetter = (code: number): boolean => code >= 0x61 && code <= 0x7a;
