import { Command } from "commander";
import { FULL_CRAWL } from "../../../worker/crawl/options/options.ts";
import { REDIRECT_FORMATS } from "../../../worker/model/reports/redirects/formats.ts";
import { addCrawlFlags, addOutputFlags, baseOption } from "../../options/flags.ts";
import { staticHostOption } from "../../options/static-host.ts";

const EXAMPLES = `
Examples:
  sitelume redirects example.com staging.example.com
  sitelume redirects before.json dist --format netlify
  sitelume redirects old-build dist --format csv -o review.csv

Exits with 3 if a site could not be read.`;

export function redirectsCommand(): Command {
  const command = addOutputFlags(new Command("redirects"), Object.keys(REDIRECT_FORMATS))
    .description("pair each page that is gone with its successor, and write the redirects")
    .argument("<old>", "the site as it was: an address, a folder or a saved graph")
    .argument("<new>", "the site as it is now, in any of those forms")
    .option("-v, --verbose", "list every unknown page")
    .addOption(baseOption())
    .option("--old-base <url>", "the address that the old folder was published at, if that was another")
    .addOption(staticHostOption())
    .addHelpText("after", EXAMPLES);
  return addCrawlFlags(command, FULL_CRAWL).action(async (old: string, now: string) => {
    await (await import("./run.ts")).runRedirects(command, old, now);
  });
}
