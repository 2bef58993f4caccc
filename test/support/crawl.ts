import { nodeTransport } from "../../cli/io/node-transport.ts";
import { FULL_LIMITS } from "../../worker/crawl/options/limits.ts";
import { FULL_CRAWL, optionsSchema, parseOptions } from "../../worker/crawl/options/options.ts";
import { parseTarget } from "../../worker/crawl/options/target.ts";
import { run, siteSource } from "../../worker/crawl/sources/source.ts";
import { toGraph } from "../../worker/model/graph/graph.ts";
import { projectCrawl } from "../../worker/model/graph/project.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";

export const setupFor = (options = {}, { limits, ...setup } = {}) => ({
  options: parseOptions(optionsSchema(FULL_CRAWL), options),
  limits: { ...FULL_LIMITS, ...limits },
  transport: nodeTransport(),
  ...setup,
});

/** Runs the engine in this process. */
export async function crawlInto(store, url, options, setup) {
  const events = [];
  for await (const event of run(store, siteSource(parseTarget(url)), setupFor(options, setup)))
    events.push(event);
  return events;
}

export async function graphOf(url, options, setup) {
  const store = new MemoryStore();
  await crawlInto(store, url, options, setup);
  return toGraph(projectCrawl(store));
}

const LOOPBACK_ORIGIN = /^https?:\/\/127\.0\.0\.1:\d+/;
export const pathOf = (url) => url.replace(LOOPBACK_ORIGIN, "");
export const paths = (items) => items.map(({ url }) => pathOf(url));
export const at = (items, path) => items.find(({ url }) => pathOf(url) === path);
export const findingsOf = ({ graph }, kind) => graph.findings.filter((finding) => finding.kind === kind);

export { timeless } from "./random-site.ts";
