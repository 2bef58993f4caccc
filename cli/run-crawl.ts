import { crawlSite } from "../worker/crawl/crawl-site.ts";
import { FULL_LIMITS } from "../worker/crawl/limits.ts";
import type { Options } from "../worker/crawl/options.ts";
import type { Setup } from "../worker/crawl/session.ts";
import { parseTarget } from "../worker/crawl/target.ts";
import type { CrawlEvent, Progress } from "../worker/model/events.ts";
import type { Finding, GraphView } from "../worker/model/graph.ts";
import { MemoryStore } from "../worker/model/memory-store.ts";
import { project } from "../worker/model/project.ts";
import type { Site } from "../worker/model/site.ts";
import { EXIT } from "./exit-codes.ts";
import { crawlFolder } from "./folder/crawl-folder.ts";
import { type Folder, folderAt } from "./folder/folder.ts";
import { folderFindings } from "./folder/folder-findings.ts";
import { nodeTransport } from "./node-transport.ts";
import { onInterrupt, showProgress } from "./terminal.ts";

const LARGE_CRAWL_PAGES = 10_000;

export interface Crawled {
  site: Site;
  /** For a folder, its findings name files and include those that nothing links to. */
  view: GraphView;
  folder?: Folder;
}

/** Crawls an address or a folder to its end, or to Ctrl-C. `base` is the address of a folder. */
export async function runCrawl(
  target: string,
  options: Options,
  { base, ...more }: Partial<Setup> & { base?: string } = {},
): Promise<Crawled> {
  const site = new MemoryStore();
  const folder = folderAt(target, base);
  const setup = { ...nodeSetup(options), ...more };
  await follow(folder ? crawlFolder(site, folder, setup) : crawlSite(site, parseTarget(target), setup));

  const view = project(site);
  if (!folder) return { site, view };
  const findings = (): Finding[] => folderFindings(site, view.findings(), folder, options);
  return { site, folder, view: { ...view, findings } };
}

/** The network, the command line's limits, and a signal that Ctrl-C aborts. */
export function nodeSetup<Given>(options: Given): Omit<Setup, "options"> & { options: Given } {
  const signal = onInterrupt();
  signal.addEventListener("abort", () => {
    process.exitCode = EXIT.interrupted;
  });
  return { options, limits: FULL_LIMITS, transport: nodeTransport(), signal };
}

/** Runs a crawl, with its progress on the terminal. */
export async function follow(events: AsyncIterable<CrawlEvent>): Promise<void> {
  try {
    for await (const event of events) {
      if (event.type !== "progress") continue;
      showProgress(describe(event));
      if (event.pages > LARGE_CRAWL_PAGES) collectGarbageSooner();
    }
  } finally {
    showProgress("");
  }
}

function describe(progress: Progress): string {
  const count = (name: keyof Progress): string => progress[name].toLocaleString("en");
  if (progress.pages === 0) return `${count("answered")} URLs checked`;
  return `${count("pages")} pages visited, ${count("pending")} to go; ${count("unchecked")} other URLs to check`;
}

/**
 * On a large machine V8 lets garbage pile up to three times what is live. This is not set from the
 * start, since a changed flag makes Node compile its own modules afresh.
 */
function collectGarbageSooner(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--heap-growing-percent=40");
}
