import { Command, Option } from "commander";
import { FULL_CRAWL, optionsSchema } from "../../../worker/crawl/options/options.ts";
import { addCrawlFlags, baseOption, optionsOf } from "../../options/flags.ts";
import { readAsOption } from "../../options/folder-flags.ts";
import { sourcesOption } from "../../options/sources.ts";
import { staticHostOption } from "../../options/static-host.ts";
import { targetOf } from "../../sources/target.ts";
import type { FixFlags } from "./run.ts";

const EXAMPLES = `
Examples:
  sitelume fix . > links.patch
  sitelume fix README.md docs --write --redirects
  sitelume fix site --sources docs --write
  sitelume fix example.com --sources content

Exit codes: 0 done, 1 errors remain after --write, 2 wrong usage, 3 could not run, 130 interrupted.`;

export function fixCommand(): Command {
  const redirects = new Option("--redirects", "also follow the permanent redirects of links to other sites");
  const command = new Command("fix")
    .description("mend broken links in Markdown or HTML files, as a patch or in place")
    .argument(
      "[targets...]",
      "Markdown files and folders, a folder of HTML, or with --sources a build or an address",
    )
    .option("--write", "change the files, and check again; on a terminal, ask about likely fixes")
    .addOption(redirects.implies({ verify: "all" }))
    .addOption(sourcesOption())
    .addOption(baseOption())
    .addOption(readAsOption())
    .addOption(staticHostOption())
    .addHelpText("after", EXAMPLES);
  return addCrawlFlags(command, FULL_CRAWL).action(async ([first, ...others]: string[], flags: FixFlags) => {
    const { target, origin } = await targetOf(command, first);
    const options = optionsOf(command, optionsSchema(FULL_CRAWL), origin);
    await (await import("./run.ts")).runFix([target, ...others], options, flags);
  });
}
