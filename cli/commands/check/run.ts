import type { Options } from "../../../worker/crawl/options/options.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { REPORT_FORMATS } from "../../../worker/model/reports/check/formats.ts";
import { type CheckReport, checkReportOf, fails } from "../../../worker/model/reports/check/report.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { outputTo } from "../../io/output.ts";
import { OutputFile } from "../../io/output-file.ts";
import { relativePath } from "../../io/relative-path.ts";
import { painterFor, warn, warnOfInterruption, wasInterrupted } from "../../io/terminal.ts";
import type { FolderFlags } from "../../options/folder-flags.ts";
import { type SpellingFlags, spellingAnalysers } from "../../options/spelling.ts";
import type { CommandSource } from "../../sources/command-source.ts";
import { foldersFrom, isCheckout } from "../../sources/folder/file-names.ts";
import type { LinkCache } from "../../sources/link-cache/link-cache.ts";
import { type Crawled, runInTerminal } from "../../sources/run.ts";
import { isSavedGraph } from "../../sources/saved/is-saved-graph.ts";
import { openSavedGraph } from "../../sources/saved/saved-graph.ts";
import { sourceAt } from "../../sources/source-at.ts";
import { holdToBaseline, readBaseline } from "./baseline.ts";
import type { Since } from "./since/since.ts";

export interface CheckFlags extends SpellingFlags, FolderFlags {
  format: keyof typeof REPORT_FORMATS;
  output?: string;
  summaryFile?: string;
  failOn: CheckReport["failOn"];
  strict?: boolean;
  verbose?: boolean;
  sources?: string[];
  baseline?: string;
  updateBaseline?: boolean;
  dropUnknown?: boolean;
  since?: string;
  cache?: string;
  cacheAge?: string;
  urls?: string;
  column?: string;
  from?: string;
}

/** `typed` names the options that were given as flags. */
export async function runCheck(
  targets: string[],
  options: Options,
  given: CheckFlags,
  typed: string[],
): Promise<void> {
  const flags = withOneComparison(given, typed);
  const { baseline: file, updateBaseline: update = false, strict = false, verbose = false, failOn } = flags;
  if (update && !file) throw new Refusal(400, "--update-baseline needs --baseline FILE.");
  if (flags.dropUnknown && !update) throw new Refusal(400, "--drop-unknown needs --update-baseline.");
  if (typed.includes("cacheAge") && flags.cache === undefined)
    throw new Refusal(400, "--cache-age needs --cache FILE.");
  const baseline = file ? await readBaseline(file, update) : undefined;
  const baselineFile = file && update ? new OutputFile(file) : undefined;
  const write = outputTo(flags.output);
  const writeSummary = flags.summaryFile === undefined ? undefined : outputTo(flags.summaryFile);
  const trace = flags.sources && (await import("../../tracing/with-sources.ts")).withSources(flags.sources);
  const checked = await graphToCheck(targets, options, flags, typed);
  const { view, home, notes, setup, cache, since } = trace ? trace(checked) : checked;
  let report = checkReportOf(view, { home, notes, strict, failOn });
  if (cache) report = { ...report, findings: report.findings.map(cache.excuse) };
  if (since && !wasInterrupted()) report = await since.narrow(report, options, flags);
  if (baseline)
    report = await holdToBaseline(baseline, report, {
      file: baselineFile,
      dropsUnknown: flags.dropUnknown,
      setup,
    });
  if (update && !report.isBaselineUpdated) warnOfInterruption(`${file} is not updated.`);
  const style = { verbose, paint: painterFor(flags.output), warn, inRepository: namesOnRunner() };
  await write(REPORT_FORMATS[flags.format](report, style));
  await writeSummary?.(REPORT_FORMATS.markdown(report, { verbose, paint: (_, text) => text, warn }));
  if (report.findings.some((finding) => fails(finding, report))) process.exitCode ??= EXIT.faults;
}

/** A step of a GitHub workflow may have a `working-directory` of its own. */
function namesOnRunner(): ((file: string) => string) | undefined {
  const root = process.env.GITHUB_ACTIONS === "true" && foldersFrom(process.cwd()).find(isCheckout);
  return root ? (file) => relativePath(file, root) : undefined;
}

/** A config file's baseline or revision gives way to the other, if that was typed. */
function withOneComparison(flags: CheckFlags, typed: string[]): CheckFlags {
  if (flags.since === undefined || flags.baseline === undefined) return flags;
  if (typed.includes("since") === typed.includes("baseline"))
    throw new Refusal(400, "Give --since or --baseline, and not both.");
  return typed.includes("since") ? { ...flags, baseline: undefined } : { ...flags, since: undefined };
}

async function graphToCheck(
  targets: string[],
  options: Options,
  flags: CheckFlags,
  typed: string[],
): Promise<Pick<Crawled, "view"> & Partial<Crawled> & { cache?: LinkCache; since?: Since }> {
  const [target] = targets;
  if (target === undefined || targets.length > 1 || flags.urls !== undefined || !isSavedGraph(target)) {
    const named = await sourceOf(targets, options, flags);
    const since = await sinceOf(flags, targets, named);
    const { source, cache } = await withCache(named, flags);
    const analysers = await spellingAnalysers(flags, options);
    // Only JSON holds the graph, with its sections.
    const crawled = await runInTerminal(source, options, analysers, { skipsMenus: flags.format !== "json" });
    return { ...crawled, cache, since };
  }
  if (flags.from !== undefined)
    throw new Refusal(400, "--from needs an address or a folder. To compare two graphs, use sitelume diff.");
  if (flags.since !== undefined)
    throw new Refusal(400, "--since needs files or a folder. For a saved graph, use --baseline FILE.");
  const saved = await openSavedGraph(target, options, typed);
  const { stop } = saved.view.header;
  // The crawl itself would not have passed a build either.
  if (stop === "outage" || stop === "cancelled") process.exitCode = EXIT.couldNotRun;
  return saved;
}

async function sinceOf(
  { since }: CheckFlags,
  targets: string[],
  source: CommandSource,
): Promise<Since | undefined> {
  if (since === undefined) return undefined;
  return new (await import("./since/since.ts")).Since(since, targets, source);
}

async function withCache(
  source: CommandSource,
  { cache: file, cacheAge, strict }: CheckFlags,
): Promise<{ source: CommandSource; cache?: LinkCache }> {
  if (file === undefined) return { source };
  const { cacheAgeMsOf, LinkCache } = await import("../../sources/link-cache/link-cache.ts");
  const { withLinkCache } = await import("../../sources/link-cache/with-link-cache.ts");
  const cache = await LinkCache.open(file, cacheAgeMsOf(cacheAge, "--cache-age"));
  return { source: withLinkCache(source, cache, strict), cache };
}

async function sourceOf(targets: string[], options: Options, flags: CheckFlags): Promise<CommandSource> {
  const { urls, from, base, staticHost, column } = flags;
  const [target] = targets;
  if (from !== undefined && targets.length > 1) throw new Refusal(400, "--from takes one target.");
  if (urls !== undefined && (target !== undefined || from !== undefined)) {
    throw new Refusal(400, "--urls takes no target and no --from. For a list of paths, give --base URL.");
  }
  if (urls !== undefined)
    return (await import("../../sources/list/urls.ts")).urlsSource(urls, options, base, column);
  if (from !== undefined)
    return (await import("../../sources/list/replay.ts")).replaySource(from, target, base, staticHost);
  if (target === undefined) {
    throw new Refusal(
      400,
      "Say what to check: an address, a folder, a saved graph, --urls FILE or --from GRAPH.",
    );
  }
  return sourceAt(targets, flags);
}
