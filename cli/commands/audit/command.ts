import { Command, Option } from "commander";
import { FULL_CRAWL } from "../../../worker/crawl/options/options.ts";
import { addCrawlFlags, baseOption, crawlOptionsOf } from "../../options/flags.ts";

const FORMATS = ["text", "json", "markdown", "csv"] as const;

export interface AuditFlags {
  format: (typeof FORMATS)[number];
  output?: string;
  base?: string;
  profile: string;
  minScore?: string;
  find?: string[];
  findRegex?: string[];
  findSelector?: string[];
  findResource?: string[];
  matchCase?: boolean;
  inSource?: boolean;
}

const EXAMPLES = `
With SITELUME_PAGESPEED_KEY set, PageSpeed Insights scores five of the pages too.

Examples:
  sitelume audit example.com
  sitelume audit dist --profile documentation --min-score 85
  sitelume audit example.com --find "Old Brand" --find-resource old-logo --format csv -o left.csv`;

const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description} (repeatable)`).argParser((next, all: string[] = []) => [...all, next]);

export function auditCommand(): Command {
  const command = new Command("audit")
    .description("grade a site's health, and search its pages")
    .argument("<target>", "the site's address, or a folder that holds it")
    .option("--profile <name|file>", "default, campaign, documentation, archive, or a JSON file", "default")
    .option("--min-score <n>", "exit with 1 if the score is lower")
    .addOption(new Option("-f, --format <format>", "what to write").choices(FORMATS).default("text"))
    .option("-o, --output <file>", "write to a file instead of stdout")
    .addOption(baseOption())
    .optionsGroup("Custom audits:")
    .addOption(repeatable("--find <text>", "find pages with this text"))
    .addOption(repeatable("--find-regex <regex>", "find pages whose text matches"))
    .addOption(repeatable("--find-selector <selector>", "find pages with such an element"))
    .addOption(repeatable("--find-resource <text>", "find pages that name a URL with this in it"))
    .option("--match-case", "tell upper case from lower")
    .option("--in-source", "search the HTML as written, not the text")
    .addHelpText("after", EXAMPLES);
  return addCrawlFlags(command, FULL_CRAWL).action(async (target: string, flags: AuditFlags) => {
    const options = crawlOptionsOf(command, FULL_CRAWL);
    await (await import("./run-audit.ts")).runAudit(target, options, flags);
  });
}
