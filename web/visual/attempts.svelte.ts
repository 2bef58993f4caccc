/** Asks the map's screen to crawl its address once more. */
class Attempts {
  count = $state(0);
  #fresh = false;

  retry({ fresh = false } = {}): void {
    this.#fresh = fresh;
    this.count++;
  }

  /** Whether this attempt should skip the cache. It is true for one attempt only. */
  takeFresh(): boolean {
    const fresh = this.#fresh;
    this.#fresh = false;
    return fresh;
  }
}

export const attempts = new Attempts();
