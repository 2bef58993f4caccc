// What `import … from "sitelume"` gives.
import { crawlSite } from "../worker/crawl/crawl-site.ts";
import { FULL_LIMITS } from "../worker/crawl/limits.ts";
import { FULL_CRAWL, type Options, optionsSchema, parseOptions } from "../worker/crawl/options.ts";
import { parseTarget } from "../worker/crawl/target.ts";
import type { CrawlEvent } from "../worker/model/events.ts";
import { type Graph, toGraph } from "../worker/model/graph.ts";
import { MemoryStore } from "../worker/model/memory-store.ts";
import { project } from "../worker/model/project.ts";
import type { CrawlOptions } from "./library-options.ts";
import { nodeTransport } from "./node-transport.ts";

export type { CrawlEvent, CrawlOptions, Graph };

/** Crawls a site and gives its graph. Rejects if an option is wrong or the start page cannot be crawled. */
export async function crawl(
  address: string,
  { signal, onEvent, ...given }: CrawlOptions = {},
): Promise<Graph> {
  // Fails to compile once the schema has an option that CrawlOptions lacks.
  given satisfies Partial<Pick<typeof given, keyof Options>>;
  const options = parseOptions(optionsSchema(FULL_CRAWL), given);
  const setup = { options, limits: FULL_LIMITS, transport: nodeTransport(), signal };
  const store = new MemoryStore();
  for await (const event of crawlSite(store, parseTarget(address), setup)) await onEvent?.(event);
  return toGraph(project(store));
}
