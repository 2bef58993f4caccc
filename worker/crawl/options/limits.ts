const MEGABYTE = 1_000_000;

/** The bounds that come with where a crawl runs, as opposed to those its user chooses. */
export interface Limits {
  /** The most that is read of one page or stylesheet, and of one sitemap once unpacked. */
  bodyBytes: number;
  sitemapBytes: number;
  /** Requests at once, over all hosts. */
  connections: number;
  /** Requests in all, redirects and retries included. */
  requests: number;
  deadlineMs: number;
  /** The longest Retry-After that is waited out. */
  longestWaitMs: number;
  /** No visit starts while pages with this many links wait in memory behind a slow one: see `Window.weight`. */
  waitingLinks: number;
  /** How far the checking of resources may run ahead of its slowest host. */
  resourceWindow: number;
  /** How many resources are checked once a crawl has so many pages, and for how long. */
  resources(pages: number): number;
  resourcesMs: number;
}

export const FULL_LIMITS: Limits = {
  bodyBytes: 20 * MEGABYTE,
  sitemapBytes: 52_428_800,
  connections: 128,
  requests: Infinity,
  deadlineMs: Infinity,
  longestWaitMs: 60_000,
  waitingLinks: 50_000,
  resourceWindow: 20_000,
  resources: () => Infinity,
  resourcesMs: Infinity,
};
