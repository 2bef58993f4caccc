import { readable } from "../../worker/model/url/folder-path.ts";
import { describeDuration } from "../../worker/model/walk/duration.ts";
import { FIELDS, type FieldName } from "../../worker/model/walk/fields.ts";
import { isFailure } from "../../worker/model/walk/hit.ts";
import type { GroupComparison, GroupSummary, Hit, Statistics } from "../../worker/model/walk/schema.ts";
import { formatCount } from "../ui/format.ts";
import type { TableColumn } from "../ui/lists/columns.ts";

/** A change must be this large, both as a share and in seconds, to be more than noise. */
const NOTABLE = { share: 0.2, seconds: 0.005 };

export const NO_HITS = { title: "No hit passes these filters" };

const FIGURES = {
  hits: "Hits",
  errors: "Errors",
  mean: "Mean",
  p50: "Median",
  p95: "95th pct.",
  max: "Maximum",
} satisfies Record<keyof Statistics, string>;

function formatFigure(name: keyof Statistics, statistics: Statistics | null): string {
  if (!statistics) return "–";
  if (name === "hits" || name === "errors") return formatCount(statistics[name]);
  return statistics.hits > 0 ? describeDuration(statistics[name]) : "–";
}

/** The headline figures of a whole walk. */
export function totalsOf(total: Statistics): { label: string; value: string; tone?: string }[] {
  return (Object.keys(FIGURES) as (keyof Statistics)[]).map((name) => ({
    label: FIGURES[name],
    value: formatFigure(name, total),
    tone: name === "errors" && total.errors > 0 ? "error" : undefined,
  }));
}

function groupColumn<Row extends { group: string }>(groupBy: FieldName): TableColumn<Row> {
  const text = ({ group }: Row): string => readable(group) || "(empty)";
  return { key: "group", label: FIELDS[groupBy].label, text };
}

function figureColumn<Row>(
  name: keyof Statistics,
  of: (row: Row) => Statistics | null,
  side?: "a" | "b",
): TableColumn<Row> {
  return {
    key: side ? `${side}.${name}` : name,
    label: side ? `${FIGURES[name]} ${side.toUpperCase()}` : FIGURES[name],
    width: name === "hits" || name === "errors" ? 80 : 100,
    numeric: true,
    text: (row) => formatFigure(name, of(row)),
    tone: (row) => (name === "errors" ? (of(row)?.errors ? "error" : "quiet") : undefined),
  };
}

export function summaryColumns(groupBy: FieldName): TableColumn<GroupSummary>[] {
  // Times come first, so that the column that the rows are sorted by is in sight on a phone.
  const names = ["mean", "p50", "p95", "max", "hits", "errors"] as const;
  return [groupColumn(groupBy), ...names.map((name) => figureColumn<GroupSummary>(name, (row) => row))];
}

export function comparisonColumns(groupBy: FieldName): TableColumn<GroupComparison>[] {
  const pair = (name: keyof Statistics): TableColumn<GroupComparison>[] => [
    figureColumn(name, ({ a }) => a, "a"),
    figureColumn(name, ({ b }) => b, "b"),
  ];
  const change: TableColumn<GroupComparison> = {
    key: "change",
    label: "Change",
    width: 130,
    numeric: true,
    text: describeChange,
    tone: toneOfChange,
  };
  return [groupColumn(groupBy), change, ...pair("p50"), ...pair("p95"), ...pair("errors"), ...pair("hits")];
}

function describeChange({ a, change }: GroupComparison): string {
  if (change === null) return `only in ${a ? "A" : "B"}`;
  return change === 0 ? "none" : `${describeDuration(Math.abs(change))} ${change > 0 ? "slower" : "faster"}`;
}

function toneOfChange({ a, change }: GroupComparison): string {
  const least = Math.max(NOTABLE.seconds, NOTABLE.share * (a?.p50 ?? 0));
  if (change === null || Math.abs(change) < least) return "quiet";
  return change > 0 ? "error" : "ok";
}

export const HIT_COLUMNS: TableColumn<Hit>[] = [
  { key: "path", label: "Path", value: ({ path, form }) => `${form ? "POST " : ""}${readable(path)}` },
  { key: "dur", label: "Took", width: 90, numeric: true, text: ({ dur }) => describeDuration(dur) },
  {
    key: "result_cd",
    label: "Result",
    width: 190,
    value: ({ result_cd, result_msg }) => `${result_cd} ${result_msg}`,
    tone: (hit) => (isFailure(hit) ? "error" : hit.html_valid === 0 ? "warning" : undefined),
  },
  { key: "prevpath", label: "Linked from", value: ({ prevpath }) => readable(prevpath), tone: () => "quiet" },
  {
    key: "timestamp",
    label: "Time (GMT)",
    width: 160,
    value: ({ timestamp }) => timestamp,
    tone: () => "quiet",
  },
  { key: "seq", label: "Hit", width: 80, numeric: true, value: ({ seq }) => seq, tone: () => "quiet" },
];
