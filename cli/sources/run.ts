import type { Analyser } from "../../worker/crawl/analyse/analyser.ts";
import { Cookies } from "../../worker/crawl/http/cookies.ts";
import { FULL_LIMITS } from "../../worker/crawl/options/limits.ts";
import type { Options } from "../../worker/crawl/options/options.ts";
import { outageMsOf } from "../../worker/crawl/sources/outlast-outages.ts";
import type { Setup } from "../../worker/crawl/visit/session.ts";
import type { GraphView } from "../../worker/model/graph/graph.ts";
import { askedEdition } from "../../worker/model/graph/one-edition.ts";
import { projectLazily } from "../../worker/model/graph/project.ts";
import { remembering } from "../../worker/model/lists.ts";
import type { Finding } from "../../worker/model/rules/finding.ts";
import { type RuleRun, runRules } from "../../worker/model/rules/run.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import { indexCrawl } from "../../worker/model/store/crawl-index.ts";
import type { Progress } from "../../worker/model/store/events.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { counted, withCommas } from "../../worker/model/text.ts";
import { atOnce } from "../../worker/model/work.ts";
import { ArtifactFile } from "../io/artifact-file.ts";
import { localBrowser } from "../io/browser/local-browser.ts";
import { EXIT } from "../io/exit-codes.ts";
import { nodeTransport } from "../io/node-transport.ts";
import { mayUsePageCache, runCached } from "../io/page-cache/page-cache.ts";
import { onInterrupt, showProgress, warn, wasInterrupted } from "../io/terminal.ts";
import { tuneV8 } from "../io/tune-v8.ts";
import type { LocalOptions } from "../options/flags.ts";
import type { CommandSource } from "./command-source.ts";
import { pageSpeedScores } from "./pagespeed.ts";

const LOOSE_LINKS = 200_000;

export interface Crawled extends Pick<CommandSource, "home" | "notes"> {
  /** The graph's findings and the grades are both read from this. */
  ruleRun: RuleRun;
  view: GraphView;
  /** What a further request to the site needs, the crawl's cookies included. */
  setup: Setup;
}

/** Crawls a source to its end, to Ctrl-C or to an outage, with its progress on the terminal. */
export async function runInTerminal(
  source: CommandSource,
  options: Options & LocalOptions,
  analysers?: Analyser[],
  { skipsMenus }: Pick<Setup, "skipsMenus"> = {},
): Promise<Crawled> {
  const data = new MemoryStore(new ArtifactFile(), LOOSE_LINKS);
  const outageMs = outageMsOf(process.env.SITELUME_OUTAGE_SECONDS || undefined, "SITELUME_OUTAGE_SECONDS");
  const setup = { ...nodeSetup(options), analysers, skipsMenus, outageMs, cookies: new Cookies() };
  if (options.pageCache && !mayUsePageCache(source, setup))
    warn("The page cache is not used, since pages behind a login are not kept.");
  try {
    for await (const event of runCached(data, source, setup, options.pageCache)) {
      tuneV8(data.nodeCount + data.pendingCount("pages") + data.pendingCount("listed"));
      if (event.type === "progress") showProgress(describe(event));
    }
  } finally {
    showProgress("");
  }

  const noBrowser = whyNoBrowser(data);
  if (noBrowser) warn(`Scripts were not run. ${noBrowser}`);
  const outage = data.end?.outage;
  if (outage) {
    const what = data.start?.scope
      ? `The site went down after ${counted(data.nodeCount, "page")}`
      : "A site of the list went down";
    warn(
      data.end?.loggedOut
        ? `The session ended: ${outage}.`
        : `${what}, and stayed down for ${outageMs / 1000} s: ${outage}.`,
    );
    process.exitCode = EXIT.couldNotRun;
  }

  const { home, files } = source;
  // A page holds many of the findings' places.
  const pathOf = source.pathOf && remembering(source.pathOf);
  const prepared = source.prepare(setup);
  const settings = {
    pageSpeed: await pageSpeedScores(data, prepared.options),
    files: files?.(data, options),
  };
  const ruleRun = atOnce(runRules(atOnce(indexCrawl(data)), settings));
  const view = projectLazily(ruleRun);
  // Only now is it known which editions the site has.
  askedEdition(view.header);
  const review = wasInterrupted() ? undefined : await source.review?.(view, prepared);
  const found = review ? () => review.findings : view.findings;
  const findings = pathOf ? () => Array.from(found(), (each) => withPaths(each, pathOf)) : found;
  const notes = [...(source.notes ?? []), ...(review?.notes ?? [])];
  return { ruleRun, view: { ...view, findings }, home, notes, setup: prepared };
}

export function withPaths(
  { from, ...finding }: Finding,
  pathOf: (url: string) => string | undefined,
): Finding {
  function withPath<Item extends { url: string }>(item: Item): Item {
    const file = pathOf(item.url);
    return file ? { ...item, file } : item;
  }
  return { ...withPath(finding), from: from.map(withPath) };
}

/** The network, the command line's limits, and a signal that Ctrl-C aborts. */
export function nodeSetup<Given>(options: Given): Omit<Setup, "options"> & { options: Given } {
  const signal = onInterrupt();
  signal.addEventListener("abort", () => {
    process.exitCode = EXIT.interrupted;
  });
  return { options, limits: FULL_LIMITS, transport: nodeTransport(), browser: localBrowser, signal };
}

function whyNoBrowser(data: CrawlData): string | undefined {
  for (const { id } of data.nodes()) {
    const why = data.content(id)?.noBrowser;
    if (why) return why;
  }
  return undefined;
}

function describe(progress: Progress): string {
  const count = (name: keyof Progress): string => withCommas(progress[name]);
  if (progress.pages === 0) return `${count("answered")} URLs checked`;
  return `${count("pages")} pages visited, ${count("pending")} to go; ${count("unchecked")} other URLs to check`;
}
