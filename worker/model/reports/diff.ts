import type { Diff, PageChange } from "../changes/diff.ts";
import type { GraphNode } from "../graph/graph.ts";
import type { Finding } from "../rules/finding.ts";
import { having } from "../rules/finding.ts";
import { counted } from "../text.ts";
import { causeItems } from "./cause-items.ts";
import { abridged, type ReportItem, type ReportSection, type TextReport } from "./text-report.ts";

const MOST_PAGES = 20;
const PARTIAL =
  "A crawl was cut short, so pages that it found and did not visit count as neither added nor removed.";

export function diffText(changes: Diff, url: string, verbose: boolean): TextReport {
  const { added, removed, moved, deeper, grown, broken, mended, newFindings, mendedFindings } = changes;
  const most = verbose ? Infinity : MOST_PAGES;
  const counts: string[] = [];
  function pages<Change>(
    title: string,
    all: Change[],
    itemOf: (change: Change) => ReportItem,
  ): ReportSection {
    if (all.length > 0) counts.push(`${all.length.toLocaleString("en")} ${title}`);
    return { title: `Pages ${title}`, items: abridged(all, most, itemOf) };
  }
  const causes = (all: Finding[]): ReportItem[] => causeItems(all, url, verbose);
  const errors = having(newFindings, "error");
  const warnings = having(newFindings, "warning");
  const fixed = having(mendedFindings, "error");
  const fixedWarnings = having(mendedFindings, "warning");

  const sections: ReportSection[] = [
    { title: "New errors", colour: "red", items: causes(errors) },
    { title: "New warnings", colour: "yellow", items: causes(warnings) },
    pages("newly broken", broken, changeIn(statusOf)),
    pages("removed", removed, pageItem),
    pages("added", added, pageItem),
    pages("redirected", moved, ({ before, after }) => ({
      line: [{ code: before.url }, "→", { code: after.url }],
    })),
    pages(
      "moved deeper",
      deeper,
      changeIn(({ depth }) => (depth === null ? "not linked" : counted(depth, "click"))),
    ),
    pages(
      "grown",
      grown,
      changeIn(({ bytes }) => `${((bytes ?? 0) / 1000).toFixed(1)} kB`),
    ),
    pages("mended", mended, changeIn(statusOf)),
    {
      title: "Errors mended",
      colour: "green",
      items: abridged(fixed, most, ({ url }) => ({ line: [{ code: url }] })),
    },
    {
      title: "Warnings mended",
      colour: "green",
      items: abridged(fixedWarnings, most, ({ message, url }) => ({ line: [`${message}:`, { code: url }] })),
    },
    { title: "Left out", items: changes.partial ? [{ line: [PARTIAL] }] : [] },
  ];
  const pageSummary = counts.length > 0 ? `Pages: ${counts.join(", ")}.` : "No page changed.";
  const warningSummary =
    warnings.length + fixedWarnings.length > 0
      ? `${counted(warnings.length, "new warning")}, ${fixedWarnings.length} mended. `
      : "";
  return {
    sections,
    summary: `${counted(errors.length, "new error")}, ${fixed.length} mended. ${warningSummary}${pageSummary}`,
  };
}

const statusOf = ({ status }: GraphNode): string => String(status ?? "no answer");

function pageItem({ url, title }: GraphNode): ReportItem {
  return { line: title ? [{ code: url }, `“${title}”`] : [{ code: url }] };
}

function changeIn(describe: (page: GraphNode) => string): (change: PageChange) => ReportItem {
  return ({ before, after }) => ({ line: [{ code: after.url }, `${describe(before)} → ${describe(after)}`] });
}
