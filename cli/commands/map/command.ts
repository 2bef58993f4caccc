import { readFile } from "node:fs/promises";
import { Command } from "commander";
import { viewerHtml } from "../../../web/explorer/export/viewer-html.ts";
import { FULL_CRAWL, type Options, optionsSchema } from "../../../worker/crawl/options/options.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import { FORMATS, withImpliedOptions } from "../../../worker/model/exports/formats.ts";
import { type GraphView, toGraph } from "../../../worker/model/graph/graph.ts";
import { outputTo } from "../../io/output.ts";
import { warn } from "../../io/terminal.ts";
import { addCrawlFlags, addOutputFlags, baseOption, optionsOf, typedOptions } from "../../options/flags.ts";
import { readAsOption } from "../../options/folder-flags.ts";
import { staticHostOption } from "../../options/static-host.ts";
import { isSavedGraph } from "../../sources/saved/is-saved-graph.ts";
import { targetOf } from "../../sources/target.ts";

type Writer = (view: GraphView, onWarning: typeof warn) => Iterable<string> | Promise<Iterable<string>>;

/** The command line runs from dist/cli, beside the build of the web app. */
const built = (name: string): Promise<string> => readFile(new URL(`../web/${name}`, import.meta.url), "utf8");

/** The formats that the Worker offers too, then the pictures, whose code is loaded only when asked for. */
const WRITERS: Record<string, Writer> = {
  ...Object.fromEntries(Object.entries(FORMATS).map(([name, { write }]) => [name, write])),
  svg: async (view) => [(await import("../../../web/map/export/svg.ts")).graphToSvg(toGraph(view))],
  html: async (view) =>
    viewerHtml(view, { script: await built("viewer.js"), style: await built("viewer.css") }),
};

const EXAMPLES = `
Examples:
  sitelume map example.com -o site.json
  sitelume map site.json --format html -o map.html
  sitelume map example.com/docs --max-depth 2 --format dot | dot -Tsvg > docs.svg
  sitelume map example.com/docs --format markdown -o docs/
  sitelume map dist --base https://example.com --format sitemap -o dist/sitemap.xml`;

export function mapCommand(): Command {
  const command = addOutputFlags(new Command("map"), Object.keys(WRITERS))
    .description("crawl a site and write its graph")
    .argument("[target]", "the site's address, a folder that holds it, or a saved graph")
    .addOption(baseOption())
    .addOption(staticHostOption())
    .addOption(readAsOption())
    .addHelpText("after", EXAMPLES);
  return addCrawlFlags(command, FULL_CRAWL).action(
    async (typed: string | undefined, flags: { format: string; output?: string; base?: string }) => {
      const { target, origin } = await targetOf(command, typed);
      const options = optionsOf(command, optionsSchema(FULL_CRAWL), origin);
      const write = await outputFor(flags.format, flags.output);
      await write(await graphAt(target, withImpliedOptions(options, flags.format), command));
    },
  );
}

/** A graph, and how it was crawled unless it was a saved one. */
interface Mapped {
  view: GraphView;
  setup?: Setup;
}

async function outputFor(format: string, output?: string): Promise<(mapped: Mapped) => Promise<void>> {
  if (format === "markdown" && output) {
    const { MarkdownFolder, namesFolder } = await import("./markdown-folder.ts");
    const { liveSite, savedSite } = await import("./gone-pages.ts");
    const folder = namesFolder(output) && (await MarkdownFolder.open(output));
    if (folder)
      return ({ view, setup }) => folder.mirror(view, setup ? liveSite(view, setup) : savedSite(view));
  }
  const write = outputTo(output);
  return async ({ view }) => write((await WRITERS[format]?.(view, warn)) ?? []);
}

async function graphAt(target: string, options: Options, command: Command): Promise<Mapped> {
  if (isSavedGraph(target)) {
    const { openSavedGraph } = await import("../../sources/saved/saved-graph.ts");
    return openSavedGraph(target, options, typedOptions(command));
  }
  const { runInTerminal } = await import("../../sources/run.ts");
  const source = await (await import("../../sources/source-at.ts")).sourceAt([target], command.opts(), true);
  // A graph has no place for this.
  if (source.readAs === "markdown") warn(source.notes?.[0] ?? "");
  return runInTerminal(source, options);
}
