import type { Diff, PageChange } from "../changes/diff.ts";
import type { GraphNode } from "../graph/graph.ts";
import type { Finding } from "../rules/finding.ts";
import { having } from "../rules/finding.ts";
import { counted } from "../text.ts";
import { causeItems } from "./cause-items.ts";
import type { ItemOf } from "./text-report.ts";
import { abridged, type ReportItem, type ReportSection, type TextReport } from "./text-report.ts";

const MOST_PAGES = 20;
const PARTIAL =
  "A crawl was cut short, so pages that it found and did not visit count as neither added nor removed.";

export function diffText(changes: Diff, url: string, verbose: boolean): TextReport {
  const { added, removed, moved, deeper, grown, broken, mended, newFindings, mendedFindings } = changes;
  const most = verbose ? Infinity : MOST_PAGES;
  const counts: string[] = [];
  function pages<Change>(title: string, all: Change[], itemOf: ItemOf<Change>): ReportSection {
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
    pages("redirected", moved, moveItem),
    pages("moved deeper", deeper, changeIn(depthOf)),
    pages("grown", grown, changeIn(sizeOf)),
    pages("mended", mended, changeIn(statusOf)),
    { title: "Errors mended", colour: "green", items: abridged(fixed, most, urlItem) },
    { title: "Warnings mended", colour: "green", items: abridged(fixedWarnings, most, messageItem) },
    { title: "Left out", items: changes.partial ? [{ line: [PARTIAL] }] : [] },
  ];
  const pageSummary = counts.length > 0 ? `Pages: ${counts.join(", ")}.` : "No page changed.";
  const warningSummary =
    warnings.length + fixedWarnings.length > 0
      ? `${counted(warnings.length, "new warning")}, ${fixedWarnings.length} mended. `
      : "";
  const summary = `${counted(errors.length, "new error")}, ${fixed.length} mended. ${warningSummary}${pageSummary}`;
  return { sections, summary };
}

const statusOf = ({ status }: GraphNode): string => String(status ?? "no answer");

const depthOf = ({ depth }: GraphNode): string => (depth === null ? "not linked" : counted(depth, "click"));
const sizeOf = ({ bytes }: GraphNode): string => `${((bytes ?? 0) / 1000).toFixed(1)} kB`;

const urlItem: ItemOf<Finding> = ({ url }) => ({ line: [{ code: url }] });
const messageItem: ItemOf<Finding> = ({ message, url }) => ({ line: [`${message}:`, { code: url }] });
const pageItem: ItemOf<GraphNode> = ({ url, title }) => ({
  line: [{ code: url }, ...(title ? [`“${title}”`] : [])],
});
const moveItem: ItemOf<PageChange> = ({ before, after }) => ({
  line: [{ code: before.url }, "→", { code: after.url }],
});

function changeIn(describe: (page: GraphNode) => string): ItemOf<PageChange> {
  return ({ before, after }) => ({ line: [{ code: after.url }, `${describe(before)} → ${describe(after)}`] });
}
