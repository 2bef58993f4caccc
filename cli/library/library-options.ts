import type { CrawlEvent } from "../../worker/model/store/events.ts";

/** The options of `sitelume map`, in camel case. They are spelled out so that users need no types of zod's. */
export interface CrawlOptions {
  /** Ends the crawl early, with the graph so far. */
  signal?: AbortSignal;
  /** Hears each event as it happens. A promise that it returns is waited for. */
  onEvent?: (event: CrawlEvent) => unknown;
  /** How long to wait for a site that goes down. If it stays down, the graph's `stop` is `outage`. */
  outageSeconds?: number;
  /** A folder that keeps pages, so that a second crawl reads only what changed. */
  pageCache?: string;
  /** A file that keeps what outside URLs answered. A link that used to work is a warning until it has failed on three days. */
  cache?: string;
  /** How long a remembered success holds, such as `12h` or `7d`. With 0, every link is asked again. */
  cacheAge?: string | 0;
  maxPages?: number;
  maxDepth?: number;
  /** Seconds for one fetch. */
  timeout?: number;
  scope?: "auto" | "prefix" | "host" | "domain";
  verify?: "none" | "internal" | "assets" | "all";
  include?: string | string[];
  exclude?: string | string[];
  /** Query parameters that make no other page. */
  ignoreParams?: string | string[];
  /** The language or version to crawl and report: its name, such as `de` or `de/2.7`, `start` or `all`. */
  edition?: string;
  nofollow?: boolean;
  /** Whether pages' scripts are run in a browser. Without it, they are if the start page is empty otherwise. */
  render?: "never" | "auto" | "always";
  /** On which rendered pages axe-core runs, if `rules` names its rules. Without it, on a sample of each template. */
  axe?: "never" | "sample" | "always";
  /** Every page is rendered, and each node gets a small screenshot as its `thumbnail`. */
  thumbnails?: boolean;
  /** `NAME=SELECTOR` or `NAME=SELECTOR@ATTRIBUTE`. Each node gets the values as its `fields`. */
  field?: string | string[];
  /** With `markdown`, each node gets its main text. */
  content?: "none" | "markdown";
  /** The rules or categories to report, in place of the usual ones. */
  rules?: string | string[];
  /** The site's own words, which the rule `spelling` takes as right. */
  ignoreWords?: string | string[];
  robots?: boolean;
  sitemap?: boolean;
  concurrency?: number;
  rate?: number;
  retries?: number;
  accept?: string | number[];
  remap?: string | string[];
  userAgent?: string;
  header?: string | string[];
  cookie?: string | string[];
  auth?: string;
  loginUrl?: string;
  loginForm?: string;
  loginAcs?: boolean;
  loginUser?: string;
  loginPassword?: string;
  loginField?: string | string[];
  loginCheck?: string;
}
