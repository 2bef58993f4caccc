import type { Options } from "../../../worker/crawl/options/options.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { outputTo } from "../../io/output.ts";
import { wantsColour } from "../../io/terminal.ts";
import { runCrawl } from "../../sources/run.ts";
import { compare } from "./baseline.ts";
import { readBaseline, writeBaseline } from "./baseline-file.ts";
import { REPORT_FORMATS } from "./formats/formats.ts";
import { type Checked, reportOf } from "./report.ts";

export interface CheckFlags {
  format: keyof typeof REPORT_FORMATS;
  output?: string;
  strict?: boolean;
  verbose?: boolean;
  base?: string;
  baseline?: string;
  updateBaseline?: boolean;
  urls?: string;
  column?: string;
  from?: string;
}

export async function runCheck(
  target: string | undefined,
  options: Options,
  flags: CheckFlags,
): Promise<void> {
  const { baseline: file, updateBaseline: update = false, strict = false, verbose = false } = flags;
  if (update && !file) throw new Refusal(400, "--update-baseline needs --baseline FILE.");
  const baseline = file ? await readBaseline(file, update) : undefined;
  const write = outputTo(flags.output);
  const checked = await check(target, options, flags);

  let report = reportOf(checked, strict);
  if (file && baseline) {
    const { next, ...comparison } = compare(baseline, report, update);
    report = { ...report, ...comparison };
    if (update) writeBaseline(file, next);
  }
  await write(REPORT_FORMATS[flags.format](report, { verbose, colour: wantsColour(flags.output) }));
  if (report.findings.some(({ severity }) => severity === "error")) process.exitCode ??= EXIT.faults;
}

async function check(target: string | undefined, options: Options, flags: CheckFlags): Promise<Checked> {
  const { urls, from, base, column } = flags;
  if (urls !== undefined && (target !== undefined || from !== undefined)) {
    throw new Refusal(400, "--urls takes no target and no --from. For a list of paths, give --base URL.");
  }
  if (urls !== undefined)
    return (await import("../../sources/list/check-urls.ts")).checkUrls(urls, options, base, column);
  if (from !== undefined)
    return (await import("../../sources/list/replay.ts")).replay(from, target, options, base);
  if (target === undefined) {
    throw new Refusal(400, "Say what to check: an address, a folder, --urls FILE or --from GRAPH.");
  }
  return runCrawl(target, options, { base });
}
