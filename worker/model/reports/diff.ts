import type { Diff, PageChange } from "../changes/diff.ts";
import { type DescribedEdit, type FieldEdits, groupEdits } from "../changes/edit-groups.ts";
import type { GraphNode } from "../graph/graph.ts";
import { append } from "../lists.ts";
import type { Finding } from "../rules/finding.ts";
import { having } from "../rules/finding.ts";
import { counted } from "../text.ts";
import { causeItems } from "./cause-items.ts";
import type { ItemOf } from "./text-report.ts";
import { abridged, type ReportItem, type ReportSection, type TextReport } from "./text-report.ts";

const MOST_PAGES = 20;
const MOST_EXAMPLES = 3;
export const TITLES_ONLY =
  "One graph is of an earlier release, so of what the pages say only titles were compared.";
const PARTIAL = "A crawl was cut short, so pages that it did not get to count as neither added nor removed.";
const REVERSED = "The graph that was given first is the newer one, so each change is shown backwards.";

export function diffText(changes: Diff, url: string, verbose: boolean): TextReport {
  const { added, removed, moved, deeper, grown, broken, mended, newFindings, mendedFindings, movedAway } =
    changes;
  const most = verbose ? Infinity : MOST_PAGES;
  const counts: string[] = [];
  function pages<Change>(title: string, all: Change[], itemOf: ItemOf<Change>): ReportSection {
    if (all.length > 0) counts.push(`${all.length.toLocaleString("en")} ${title}`);
    return { title: `Pages ${title}`, items: abridged(all, most, itemOf) };
  }
  function edits({ label, count, single, shared }: FieldEdits): ReportSection {
    counts.push(`${count.toLocaleString("en")} ${label}`);
    const folded = abridged(shared, most, ({ change, edits }) => ({
      line: [`On ${counted(edits.length, "page")}: ${change}`],
      items: abridged(edits, verbose ? Infinity : MOST_EXAMPLES, editItem),
    }));
    return { title: `Pages ${label}`, items: [...abridged(single, most, editItem), ...folded] };
  }
  const leftOut = [...(changes.partial ? [PARTIAL] : []), ...(changes.titlesOnly ? [TITLES_ONLY] : [])];
  const causes = (all: Finding[]): ReportItem[] => causeItems(all, url, verbose);
  const errors = having(newFindings, "error");
  const warnings = having(newFindings, "warning");
  const fixed = having(mendedFindings, "error");
  const fixedWarnings = having(mendedFindings, "warning");

  const unknown = unknownByReason(changes);
  const unknownCount = unknown.reduce((sum, { urls }) => sum + urls.length, 0);

  const unknownItem: ItemOf<(typeof unknown)[number]> = ({ why, urls }) => ({
    line: [`${why}, which leaves unknown:`],
    items: abridged(urls, most, (code) => ({ line: [{ code }] })),
  });

  const sections: ReportSection[] = [
    { title: "New errors", colour: "red", items: causes(errors) },
    { title: "New warnings", colour: "yellow", items: causes(warnings) },
    pages("newly broken", broken, changeIn(statusOf)),
    pages("removed", removed, pageItem),
    pages("added", added, pageItem),
    pages("redirected", moved, ({ before, after }) => moveItem(before.url, after.url)),
    pages("redirected to another site", movedAway, ({ before, to }) => moveItem(before.url, to)),
    ...groupEdits(changes.edited).map(edits),
    pages("moved deeper", deeper, changeIn(depthOf)),
    pages("grown", grown, changeIn(sizeOf)),
    pages("mended", mended, changeIn(statusOf)),
    { title: "Errors mended", colour: "green", items: abridged(fixed, most, urlItem) },
    { title: "Warnings mended", colour: "green", items: abridged(fixedWarnings, most, messageItem) },
    { title: "Unknown", items: abridged(unknown, most, unknownItem) },
    { title: "Left out", items: leftOut.map((note) => ({ line: [note] })) },
  ];
  const pageSummary =
    counts.length > 0
      ? `Pages: ${counts.join(", ")}.`
      : unknownCount > 0 || changes.titlesOnly
        ? "No page was seen to change."
        : "No page changed.";
  const warningSummary =
    warnings.length + fixedWarnings.length > 0
      ? `${counted(warnings.length, "new warning")}, ${fixedWarnings.length} mended. `
      : "";
  const errorSummary = `${counted(errors.length, "new error")}, ${fixed.length} mended. `;
  const unknownSummary = unknownCount > 0 ? ` ${counted(unknownCount, "URL")} unknown.` : "";
  if (changes.reversed) sections.unshift({ title: "Order", colour: "yellow", items: [{ line: [REVERSED] }] });
  return { sections, summary: errorSummary + warningSummary + pageSummary + unknownSummary };
}

const statusOf = ({ status }: GraphNode): string => String(status ?? "no answer");

const depthOf = ({ depth }: GraphNode): string => (depth === null ? "not linked" : counted(depth, "click"));
const sizeOf = ({ bytes }: GraphNode): string => `${((bytes ?? 0) / 1000).toFixed(1)} kB`;

const urlItem: ItemOf<Finding> = ({ url }) => ({ line: [{ code: url }] });
const messageItem: ItemOf<Finding> = ({ message, url }) => ({ line: [`${message}:`, { code: url }] });
const pageItem: ItemOf<GraphNode> = ({ url, title }) => ({
  line: [{ code: url }, ...(title ? [`“${title}”`] : [])],
});
const editItem: ItemOf<DescribedEdit> = ({ page, change }) => ({ line: [{ code: page.url }, change] });
const moveItem = (from: string, to: string): ReportItem => ({ line: [{ code: from }, "→", { code: to }] });

function changeIn(describe: (page: GraphNode) => string): ItemOf<PageChange> {
  return ({ before, after }) => ({ line: [{ code: after.url }, `${describe(before)} → ${describe(after)}`] });
}

/** The URLs of the pages and findings that are unknown, each once, under the first reason for it. */
export function unknownByReason({ unknown, unknownFindings }: Diff): { why: string; urls: string[] }[] {
  const reasons = new Map<string, string>();
  for (const { page, why } of unknown) reasons.set(page.url, why);
  for (const { finding, why } of unknownFindings)
    if (!reasons.has(finding.url)) reasons.set(finding.url, why);
  const byReason = new Map<string, string[]>();
  for (const [url, why] of reasons) append(byReason, why, url);
  return Array.from(byReason, ([why, urls]) => ({ why, urls }));
}
