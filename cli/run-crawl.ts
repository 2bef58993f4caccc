import { crawlSite } from "../worker/crawl/crawl-site.ts";
import { FULL_LIMITS } from "../worker/crawl/limits.ts";
import type { Options } from "../worker/crawl/options.ts";
import { parseTarget } from "../worker/crawl/target.ts";
import type { CrawlEvent } from "../worker/model/events.ts";
import { MemoryStore } from "../worker/model/memory-store.ts";
import type { Site } from "../worker/model/site.ts";
import { EXIT } from "./exit-codes.ts";
import { nodeTransport } from "./node-transport.ts";
import { onInterrupt, showProgress } from "./terminal.ts";

/** Crawls an address to its end, or to Ctrl-C. */
export async function runCrawl(address: string, options: Options): Promise<Site> {
  const store = new MemoryStore();
  const signal = onInterrupt();
  signal.addEventListener("abort", () => {
    process.exitCode = EXIT.interrupted;
  });
  await follow(
    crawlSite(store, parseTarget(address), {
      options,
      limits: FULL_LIMITS,
      transport: nodeTransport(),
      signal,
    }),
  );
  return store;
}

async function follow(events: AsyncIterable<CrawlEvent>): Promise<void> {
  try {
    for await (const event of events) {
      if (event.type !== "progress") continue;
      const [pages, pending, unchecked] = [event.pages, event.pending, event.unchecked].map((n) =>
        n.toLocaleString("en"),
      );
      showProgress(`${pages} pages visited, ${pending} to go; ${unchecked} other URLs to check`);
    }
  } finally {
    showProgress("");
  }
}
