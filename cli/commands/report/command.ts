import { Command } from "commander";
import * as z from "zod";
import { count } from "../../../worker/crawl/options/values.ts";
import { DATE_ORDER, VIEW_OPTIONS } from "../../../worker/crawl/walk/walk-options.ts";
import { csvRow } from "../../../worker/model/csv/write.ts";
import { walkText } from "../../../worker/model/reports/walk.ts";
import { matcherOf } from "../../../worker/model/walk/filter.ts";
import { type WalkReport, walkReportOf } from "../../../worker/model/walk/report.ts";
import type { Hit } from "../../../worker/model/walk/schema.ts";
import { readInput } from "../../io/input.ts";
import { outputTo } from "../../io/output.ts";
import { addFlags, addOutputFlags, optionsOf } from "../../options/flags.ts";

const MOST_BYTES = 500_000_000;
const USUAL_TOP = 20;
const SUMMARY_COLUMNS = ["group", "hits", "errors", "mean", "p50", "p95", "max"] as const;

const OPTIONS = z.strictObject({
  ...VIEW_OPTIONS,
  top: count(1, 1_000_000_000)
    .optional()
    .meta({ value: "n", description: `most groups to print (default: ${USUAL_TOP} as text, otherwise all)` }),
  dateOrder: DATE_ORDER,
});

const WRITERS = {
  text: (report, top = USUAL_TOP) => walkText(report, top),
  json: (report, top) => [JSON.stringify({ ...report, groups: report.groups.slice(0, top) }), "\n"],
  csv: ({ groups }, top) => [
    csvRow(SUMMARY_COLUMNS),
    ...groups.slice(0, top).map((group) => csvRow(SUMMARY_COLUMNS.map((column) => group[column]))),
  ],
} satisfies Record<string, (report: WalkReport, top?: number) => Iterable<string>>;

const EXAMPLES = `
Examples:
  sitelume report walk.log
  sitelume report walk.log --where 'path^=/shop' --group-by minute
  sitelume report walk.log --where failed=1 --group-by prevpath --sort hits --format csv`;

interface Flags {
  format: keyof typeof WRITERS;
  output?: string;
}

export function reportCommand(): Command {
  const command = addOutputFlags(new Command("report"), Object.keys(WRITERS))
    .description("print the slowest paths, the failures and the redirects in a walk's log")
    .argument("<log>", "the log, or - for stdin")
    .addHelpText("after", EXAMPLES);
  return addFlags(command, OPTIONS, "Options:").action(run);
}

async function run(file: string, { format, output }: Flags, command: Command): Promise<void> {
  const { where, groupBy, sort, top, dateOrder } = optionsOf(command, OPTIONS);
  const matches = matcherOf(where);
  const { readLog } = await import("../../../worker/model/walk/read/read-log.ts");
  const hits: Hit[] = [];
  const keep = (hit: Hit): void => {
    if (matches(hit)) hits.push(hit);
  };
  await readInput(file, MOST_BYTES, (text) =>
    readLog(text, keep, { dateOrder, dateOrderName: "--date-order" }),
  );
  await outputTo(output)(WRITERS[format](walkReportOf(hits, groupBy, sort), top));
}
