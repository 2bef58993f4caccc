import { FULL_LIMITS } from "../../worker/crawl/options/limits.ts";
import type { Options } from "../../worker/crawl/options/options.ts";
import { parseTarget } from "../../worker/crawl/options/target.ts";
import { crawlSite } from "../../worker/crawl/sources/crawl-site.ts";
import type { Setup } from "../../worker/crawl/visit/session.ts";
import type { GraphView } from "../../worker/model/graph/graph.ts";
import { project } from "../../worker/model/graph/project.ts";
import type { Finding } from "../../worker/model/rules/finding.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import type { CrawlEvent, Progress } from "../../worker/model/store/events.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { EXIT } from "../io/exit-codes.ts";
import { nodeTransport } from "../io/node-transport.ts";
import { onInterrupt, showProgress } from "../io/terminal.ts";
import { crawlFolder } from "./folder/crawl-folder.ts";
import { type Folder, folderAt } from "./folder/folder.ts";
import { folderFindings } from "./folder/folder-findings.ts";

const LARGE_CRAWL_PAGES = 10_000;

export interface Crawled {
  data: CrawlData;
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
  const data = new MemoryStore();
  const folder = folderAt(target, base);
  const setup = { ...nodeSetup(options), ...more };
  await follow(folder ? crawlFolder(data, folder, setup) : crawlSite(data, parseTarget(target), setup));

  const view = project(data);
  if (!folder) return { data, view };
  const findings = (): Finding[] => folderFindings(data, view.findings(), folder, options);
  return { data, folder, view: { ...view, findings } };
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
