import { Command, Option } from "commander";
import { FULL_CRAWL } from "../../worker/crawl/options.ts";
import { FORMATS } from "../../worker/model/exports/formats.ts";
import { type GraphView, toGraph } from "../../worker/model/graph.ts";
import { project } from "../../worker/model/project.ts";
import { addCrawlFlags, crawlOptionsOf } from "../flags.ts";
import { outputTo } from "../output.ts";
import { runCrawl } from "../run-crawl.ts";

type Writer = (view: GraphView) => Iterable<string> | Promise<Iterable<string>>;

/** The formats that the Worker offers too, then the pictures, whose code is loaded only when asked for. */
const WRITERS: Record<string, Writer> = {
  ...Object.fromEntries(Object.entries(FORMATS).map(([name, { write }]) => [name, write])),
  svg: async (view) => [(await import("../../web/map/svg.ts")).graphToSvg(toGraph(view))],
};

export function mapCommand(): Command {
  const command = new Command("map")
    .description("crawl a site and write its graph")
    .argument("<target>", "the site's address")
    .addOption(
      new Option("-f, --format <format>", "what to write").choices(Object.keys(WRITERS)).default("json"),
    )
    .option("-o, --output <file>", "write to a file instead of stdout");
  return addCrawlFlags(command, FULL_CRAWL).action(
    async (target: string, flags: { format: string; output?: string }) => {
      const options = crawlOptionsOf(command, FULL_CRAWL);
      const write = outputTo(flags.output);
      const view = project(await runCrawl(target, options));
      await write((await WRITERS[flags.format]?.(view)) ?? []);
    },
  );
}
