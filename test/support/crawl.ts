import { nodeTransport } from "../../cli/node-transport.ts";
import { crawlSite } from "../../worker/crawl/crawl-site.ts";
import { FULL_LIMITS } from "../../worker/crawl/limits.ts";
import { FULL_CRAWL, optionsSchema, parseOptions } from "../../worker/crawl/options.ts";
import { parseTarget } from "../../worker/crawl/target.ts";
import { toGraph } from "../../worker/model/graph.ts";
import { MemoryStore } from "../../worker/model/memory-store.ts";
import { project } from "../../worker/model/project.ts";

export const setupFor = (options = {}, { limits, ...setup } = {}) => ({
  options: parseOptions(optionsSchema(FULL_CRAWL), options),
  limits: { ...FULL_LIMITS, ...limits },
  transport: nodeTransport(),
  ...setup,
});

/** Runs the engine in this process. */
export async function crawlInto(store, url, options, setup) {
  const events = [];
  for await (const event of crawlSite(store, parseTarget(url), setupFor(options, setup))) events.push(event);
  return events;
}

export async function graphOf(url, options, setup) {
  const store = new MemoryStore();
  await crawlInto(store, url, options, setup);
  return toGraph(project(store));
}

const LOOPBACK_ORIGIN = /^https?:\/\/127\.0\.0\.1:\d+/;
export const pathOf = (url) => url.replace(LOOPBACK_ORIGIN, "");
export const paths = (items) => items.map(({ url }) => pathOf(url));
export const at = (items, path) => items.find(({ url }) => pathOf(url) === path);
export const findingsOf = ({ graph }, kind) => graph.findings.filter((finding) => finding.kind === kind);

export { timeless } from "./random-site.ts";
