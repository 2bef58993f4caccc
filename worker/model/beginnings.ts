const FACTOR = 131;

/** Tells how far a text goes along with any of some words, and makes no string for that. It may say too far, but never too short. */
export class Beginnings {
  /** Marks the hash of each way in which a word begins. */
  readonly #marks: Uint8Array;

  /** The more `slots` there are beside the words' letters, the seldomer it errs. They must be a power of two. */
  constructor(slots: number) {
    this.#marks = new Uint8Array(slots);
  }

  add(word: string): void {
    for (let at = 0, hash = 0; at < word.length; at++) {
      hash = this.#with(hash, word.charCodeAt(at));
      this.#marks[hash] = 1;
    }
  }

  /** The length of the longest start of a text that may also start a word. */
  reachIn(text: string): number {
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = this.#with(hash, text.charCodeAt(at));
      if (!this.#marks[hash]) return at;
    }
    return text.length;
  }

  #with(hash: number, code: number): number {
    return (Math.imul(hash, FACTOR) + code) & (this.#marks.length - 1);
  }
}
