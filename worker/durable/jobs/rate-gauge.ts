const SPAN_MS = 5000;

/** Events a second, over the last five to ten seconds. */
export class RateGauge {
  #older = { since: 0, count: 0 };
  #newer = { since: 0, count: 0 };

  restart(now: number): void {
    this.#older = { since: now, count: 0 };
    this.#newer = { since: now, count: 0 };
  }

  count(now: number): void {
    if (now - this.#newer.since > SPAN_MS) {
      this.#older = this.#newer;
      this.#newer = { since: now, count: 0 };
    }
    this.#newer.count++;
  }

  rate(now: number): number {
    const seconds = Math.max(now - this.#older.since, 1000) / 1000;
    return Math.round((10 * (this.#older.count + this.#newer.count)) / seconds) / 10;
  }
}
