import { Command } from "commander";
import {
  FULL_CRAWL,
  type OptionLimits,
  type Options,
  optionsSchema,
} from "../../../worker/crawl/options/options.ts";
import { REPORT_FORMATS } from "../../../worker/model/reports/check/formats.ts";
import { noteUse } from "../../io/file-uses.ts";
import { configuredUrl, isConfiguredSite } from "../../options/credentials.ts";
import {
  addCrawlFlags,
  addOutputFlags,
  addSpellingFlags,
  baseOption,
  failOnOption,
  optionsOf,
  typedOptions,
} from "../../options/flags.ts";
import { readAsOption } from "../../options/folder-flags.ts";
import { sourcesOption } from "../../options/sources.ts";
import { staticHostOption } from "../../options/static-host.ts";
import type { ListOptions } from "../../sources/list/file-source.ts";
import { targetOf } from "../../sources/target.ts";
import type { CheckFlags } from "./run.ts";

const CHECKING: OptionLimits = { ...FULL_CRAWL, defaults: { ...FULL_CRAWL.defaults, verify: "all" } };

const EXAMPLES = `
Examples:
  sitelume check example.com
  sitelume check README.md docs/
  sitelume check . --since origin/main --cache links.cache
  sitelume check dist --base https://example.com/docs/ --format github
  sitelume check site --sources docs
  sitelume check example.com --baseline links.json --update-baseline
  sitelume check dist --rules links,accessibility --fail-on warning
  sitelume check site.json --format junit
  sitelume check --urls links.csv --format csv -o results.csv
  sitelume check staging.example.com --from before.json

Exit codes: 0 no errors, 1 errors, 2 wrong usage, 3 could not run, 130 interrupted.`;

export function checkCommand(): Command {
  const command = addOutputFlags(new Command("check"), Object.keys(REPORT_FORMATS))
    .description("find broken links in a site, a folder, Markdown or a list")
    .argument("[target...]", "a site's address or folder, a saved graph, or Markdown files and folders")
    .option("--summary-file <file>", "also write the report as Markdown, such as for a CI job's summary")
    .addOption(failOnOption())
    .option("--strict", "count URLs that could not be verified as broken")
    .option("-v, --verbose", "list every finding and every link to it")
    .addOption(baseOption())
    .addOption(staticHostOption())
    .addOption(readAsOption())
    .addOption(sourcesOption())
    .option("--baseline <file>", "fail only on findings that this file does not hold")
    .option("--update-baseline", "write the findings that fail today to the baseline")
    .option("--drop-unknown", "with --update-baseline, also drop the faults that the check could not see")
    .option("--since <ref>", "fail only on faults that this git revision does not have")
    .option(
      "--cache <file>",
      "remember what outside URLs answered, and be patient with those that used to work",
    )
    .option("--cache-age <duration>", "how long a remembered success holds; 0 asks again (default: 7d)")
    .option("--urls <file>", "check a list of URLs, as text or CSV, without crawling; - reads stdin")
    .option("--column <name>", "the list's column of URLs, by heading or number")
    .option("--from <graph>", "check that the URLs and anchors of a saved graph still work")
    .addHelpText("after", EXAMPLES);
  addSpellingFlags(command);
  return addCrawlFlags(command, CHECKING).action(async ([typed, ...more]: string[], flags: CheckFlags) => {
    // A baseline or a cache that is still to be made is not read.
    for (const file of [flags.baseline, flags.cache]) if (file) noteUse(file, "input");
    const { target, options } = await planOf(command, typed, flags);
    for (const path of more) noteUse(path, "input");
    const targets = target === undefined ? [] : [target, ...more];
    await (await import("./run.ts")).runCheck(targets, options, flags, typedOptions(command));
  });
}

async function planOf(
  command: Command,
  typed: string | undefined,
  { urls, from }: CheckFlags,
): Promise<{ target?: string; options: ListOptions }> {
  const optionsFor = (origin?: string): Options => optionsOf(command, optionsSchema(CHECKING), origin);
  if (urls !== undefined || from !== undefined) {
    const isSite = (origin: string): boolean => isConfiguredSite(command, origin);
    const target = typed && (await targetOf(command, typed)).target;
    return { target, options: { ...optionsFor(), configured: { isSite, optionsFor } } };
  }
  if (typed === undefined && !configuredUrl(command)) return { options: optionsFor() };
  const { target, origin } = await targetOf(command, typed);
  return { target, options: optionsFor(origin) };
}
