import { Command } from "commander";
import { FULL_CRAWL, optionsSchema } from "../../../worker/crawl/options/options.ts";
import {
  addCrawlFlags,
  addOutputFlags,
  addSpellingFlags,
  baseOption,
  optionsOf,
  repeatableOption,
} from "../../options/flags.ts";
import { readAsOption } from "../../options/folder-flags.ts";
import { staticHostOption } from "../../options/static-host.ts";
import { targetOf } from "../../sources/target.ts";
import { AUDIT_FORMATS, outputsOf } from "./outputs.ts";
import type { AuditFlags } from "./run.ts";

const EXAMPLES = `
With SITELUME_PAGESPEED_KEY set, PageSpeed Insights scores five of the pages too.

Examples:
  sitelume audit example.com
  sitelume audit example.com -o report.html -o faults.csv
  sitelume audit dist --profile documentation --min-score 85
  sitelume audit example.com --find "Old Brand" --find-resource old-logo --format csv -o left.csv`;

export function auditCommand(): Command {
  const output = repeatableOption("-o, --output <file>", "write to a file, in the format that its name says");
  const command = addOutputFlags(new Command("audit"), AUDIT_FORMATS, output)
    .description("grade a site's health, and search its pages")
    .argument("[target]", "the site's address, or a folder that holds it")
    .option("--profile <name|file>", "default, campaign, documentation, archive, or a JSON file", "default")
    .option("--min-score <n>", "exit with 1 if the score is lower")
    .addOption(baseOption())
    .addOption(staticHostOption())
    .addOption(readAsOption())
    .optionsGroup("Searches:")
    .addOption(repeatableOption("--find <text>", "find pages with this text"))
    .addOption(repeatableOption("--find-regex <regex>", "find pages whose text matches"))
    .addOption(repeatableOption("--find-selector <selector>", "find pages with such an element"))
    .addOption(repeatableOption("--find-resource <text>", "find pages that name a URL with this in it"))
    .option("--match-case", "tell upper case from lower")
    .option("--in-source", "search the HTML as written, not the text")
    .addHelpText("after", EXAMPLES);
  addSpellingFlags(command);
  return addCrawlFlags(command, FULL_CRAWL).action(async (typed: string | undefined, flags: AuditFlags) => {
    const { target, origin } = await targetOf(command, typed);
    const options = optionsOf(command, optionsSchema(FULL_CRAWL), origin);
    const asked = command.getOptionValueSource("format") === "default" ? undefined : flags.format;
    await (await import("./run.ts")).runAudit(target, options, flags, outputsOf(flags.output, asked));
  });
}
