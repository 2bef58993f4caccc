import { counted, printableLines, withCommas } from "../text.ts";
import { describeDuration } from "../walk/duration.ts";
import { FIELDS } from "../walk/fields.ts";
import type { WalkReport } from "../walk/report.ts";
import type { GroupSummary } from "../walk/schema.ts";

const MOST_REFERRERS = 10;

/** `top` cuts the table and the redirects short. Faults are always listed in full. */
export function walkText(report: WalkReport, top: number): Iterable<string> {
  return printableLines(linesOf(report, top));
}

function* linesOf(report: WalkReport, top: number): Generator<string> {
  const { total, from, to, groups, failures, flaky, redirects, invalid } = report;
  if (total.hits === 0) return yield "No hit passes the filters.";
  const [mean, p50, p95, max] = [total.mean, total.p50, total.p95, total.max].map(describeDuration);
  yield `${counted(total.hits, "hit")}, ${withCommas(total.errors)} failed, from ${from} to ${to} GMT`;
  yield `Mean ${mean}, median ${p50}, 95th percentile ${p95}, maximum ${max}`;

  yield* section(titleOf(report), groups, top, (shown) => table(shown, FIELDS[report.groupBy].label));
  yield* section("Failures", failures, Infinity, function* (shown) {
    for (const { path, result_cd, result_msg, hits, from } of shown) {
      yield `${path}  ${result_cd} ${result_msg}, ${counted(hits, "hit")}`;
      for (const page of from.slice(0, MOST_REFERRERS)) yield `  linked from ${page}`;
      if (from.length > MOST_REFERRERS) yield `  and from ${withCommas(from.length - MOST_REFERRERS)} more`;
    }
  });
  yield* section("Paths that fail only sometimes", flaky, Infinity, (shown) =>
    shown.map(({ path, hits, errors }) => `${path}  ${withCommas(errors)} of ${counted(hits, "hit")} failed`),
  );
  yield* section("Redirects", redirects, top, (shown) =>
    shown.map(
      ({ path, redirect, hits }) => `${[path, ...redirect.split(";")].join(" -> ")}  ${counted(hits, "hit")}`,
    ),
  );
  yield* section("Invalid HTML", invalid, top, (shown) =>
    shown.map(({ path, result_msg }) => `${path}  ${result_msg.replace(/^[^;]*(; |$)/, "")}`.trimEnd()),
  );
}

function titleOf({ groupBy, sort }: WalkReport): string {
  const isBySpeed = sort !== "group" && sort !== "hits" && sort !== "errors";
  if (groupBy !== "page" && groupBy !== "path") return `Hits by ${groupBy}`;
  return isBySpeed ? "Slowest paths" : "Paths";
}

function* section<Item>(
  title: string,
  items: Item[],
  top: number,
  write: (shown: Item[]) => Iterable<string>,
): Generator<string> {
  if (items.length === 0) return;
  yield "";
  yield `${title} (${items.length > top ? `${withCommas(top)} of ` : ""}${withCommas(items.length)})`;
  for (const line of write(items.slice(0, top))) yield `  ${line}`;
}

/** The group comes last, so that a long path moves no other column. */
function table(groups: GroupSummary[], label: string): string[] {
  const header = ["Hits", "Errors", "Mean", "Median", "95th", "Max"];
  const figures = groups.map(({ hits, errors, mean, p50, p95, max }) => [
    ...[hits, errors].map(withCommas),
    ...[mean, p50, p95, max].map(describeDuration),
  ]);
  const widths = header.map((name, column) =>
    figures.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), name.length),
  );
  const line = (cells: string[], last: string): string =>
    [...cells.map((cell, column) => cell.padStart(widths[column] ?? 0)), last].join("  ");
  return [line(header, label), ...figures.map((row, index) => line(row, groups[index]?.group || "(empty)"))];
}
