/**
 * Safari throws once a page has written to its history 100 times in 10 s, or in older versions in 30 s, and
 * other browsers drop such writes. At this pace there are at most 97 in 30 s.
 */
const BURST = 30;
const INTERVAL_MS = 450;

/** Writes addresses to the browser's history: at once, unless they come too fast. Then only the last is written. */
export class PacedHistory {
  readonly #history: Pick<History, "pushState" | "replaceState">;
  /** A token bucket, as the time at which it will be full again. */
  #fullAt = 0;
  #waiting: { href: string; isNewEntry: boolean } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(history: Pick<History, "pushState" | "replaceState">) {
    this.#history = history;
  }

  write(href: string, isNewEntry: boolean): void {
    this.#waiting = { href, isNewEntry: isNewEntry || this.#waiting?.isNewEntry === true };
    clearTimeout(this.#timer);
    const waitMs = this.#fullAt - (BURST - 1) * INTERVAL_MS - performance.now();
    if (waitMs > 0) this.#timer = setTimeout(() => this.#flush(), waitMs);
    else this.#flush();
  }

  /** Drops what waits, for when the user has gone to another entry. */
  forget(): void {
    this.#waiting = undefined;
  }

  #flush(): void {
    if (!this.#waiting) return;
    const { href, isNewEntry } = this.#waiting;
    this.#waiting = undefined;
    this.#fullAt = Math.max(this.#fullAt, performance.now()) + INTERVAL_MS;
    this.#history[isNewEntry ? "pushState" : "replaceState"](null, "", href);
  }
}
