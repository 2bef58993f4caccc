// Hits are stored a thousand to a row, as JSON. Every question reads all of a log's hits anyway,
// and Cloudflare counts and bills each row that is written.
import { COLUMNS, type Hit } from "../../model/walk/hit.ts";

const MOST_HITS = 1000;
/** A character is at most three bytes and one hit adds at most 600 kB, which keeps a row under its 2 MB. */
const FULL_CHARACTERS = 400_000;

type Packed = [number, string, string, string, string, number, string, 0 | 1 | null, number, string];

/** Gathers hits, and hands over each full chunk. Call `flush` after the last. */
export class Chunker {
  readonly #store: (chunk: string) => void;
  #hits: string[] = [];
  #characters = 0;

  constructor(store: (chunk: string) => void) {
    this.#store = store;
  }

  add(sample: Hit): void {
    const packed = JSON.stringify(COLUMNS.map((column) => sample[column]));
    this.#characters += packed.length;
    if (this.#hits.push(packed) === MOST_HITS || this.#characters >= FULL_CHARACTERS) this.flush();
  }

  flush(): void {
    if (this.#hits.length > 0) this.#store(`[${this.#hits.join(",")}]`);
    this.#hits = [];
    this.#characters = 0;
  }
}

export function unpack(chunk: string): Hit[] {
  const hits: Packed[] = JSON.parse(chunk);
  return hits.map(
    ([seq, path, form, redirect, prevpath, result_cd, result_msg, html_valid, dur, timestamp]) => {
      return { seq, path, form, redirect, prevpath, result_cd, result_msg, html_valid, dur, timestamp };
    },
  );
}
