// What `import … from "sitelume"` gives.

import { FULL_LIMITS } from "../../worker/crawl/options/limits.ts";
import { FULL_CRAWL, type Options, optionsSchema, parseOptions } from "../../worker/crawl/options/options.ts";
import { parseTarget } from "../../worker/crawl/options/target.ts";
import { outageMsOf } from "../../worker/crawl/sources/outlast-outages.ts";
import { siteSource } from "../../worker/crawl/sources/source.ts";
import { type Graph, toGraph } from "../../worker/model/graph/graph.ts";
import { askedEdition } from "../../worker/model/graph/one-edition.ts";
import { projectCrawl } from "../../worker/model/graph/project.ts";
import type { CrawlEvent } from "../../worker/model/store/events.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { localBrowser } from "../io/browser/local-browser.ts";
import { nodeTransport } from "../io/node-transport.ts";
import { runCached } from "../io/page-cache/page-cache.ts";
import { cacheAgeMsOf, LinkCache } from "../sources/link-cache/link-cache.ts";
import { withLinkCache } from "../sources/link-cache/with-link-cache.ts";
import type { CrawlOptions } from "./library-options.ts";

export type { CrawlEvent, CrawlOptions, Graph };

/** Crawls a site and gives its graph. Rejects if an option is wrong or the start page cannot be crawled. */
export async function crawl(
  address: string,
  { signal, onEvent, outageSeconds, pageCache, cache: file, cacheAge, ...given }: CrawlOptions = {},
): Promise<Graph> {
  // Fails to compile once the schema has an option that CrawlOptions lacks.
  given satisfies Partial<Pick<typeof given, keyof Options>>;
  const options = parseOptions(optionsSchema(FULL_CRAWL), given);
  const setup = {
    options,
    limits: FULL_LIMITS,
    transport: nodeTransport(),
    browser: localBrowser,
    signal,
    outageMs: outageMsOf(outageSeconds, "outageSeconds"),
  };
  const store = new MemoryStore();
  const site = siteSource(parseTarget(address));
  const cache =
    file === undefined ? undefined : await LinkCache.open(file, cacheAgeMsOf(cacheAge, "cacheAge"));
  for await (const event of runCached(store, cache ? withLinkCache(site, cache) : site, setup, pageCache))
    await onEvent?.(event);
  const view = projectCrawl(store);
  askedEdition(view.header);
  return toGraph(cache ? { ...view, findings: () => Array.from(view.findings(), cache.excuse) } : view);
}
