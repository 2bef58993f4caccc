import { recall, remember, wasReloaded } from "../services/storage.ts";

const FRESH_CRAWL = "fresh-crawl";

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

/** Notes the address that is being crawled afresh, or with "" that none is. */
export function keepFreshCrawl(address: string): void {
  remember(FRESH_CRAWL, address);
}

/** Whether a reload has cut off a fresh crawl of this address. The cache then holds only the crawl before it. */
export function lostFreshCrawl(address: string): boolean {
  return wasReloaded() && recall(FRESH_CRAWL) === address;
}
