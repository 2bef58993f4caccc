import { type Diff, diff, type PageChange } from "../../../worker/model/changes/diff.ts";
import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import { MAX_GRAPH_BYTES, readGraph } from "../../../worker/model/graph/read-graph.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import { readInput } from "../../io/input.ts";
import { abridged, type Item, type Outline, type Section } from "../../outline.ts";
import { causeItems } from "../check/cause-items.ts";
import { having } from "../check/places.ts";

const MOST_PAGES = 20;
const PARTIAL =
  "A crawl was cut short, so pages that it found and did not visit count as neither added nor removed.";

export async function diffFiles(oldFile: string, newFile: string): Promise<{ changes: Diff; url: string }> {
  const earlier = await readInput(oldFile, MAX_GRAPH_BYTES, readGraph);
  const later = await readInput(newFile, MAX_GRAPH_BYTES, readGraph);
  return { changes: diff(earlier, later), url: later.graph.url };
}

export function outlineOfDiff(changes: Diff, url: string, verbose: boolean): Outline {
  const { added, removed, moved, deeper, grown, broken, mended, newFindings, mendedFindings } = changes;
  const most = verbose ? Infinity : MOST_PAGES;
  const counts: string[] = [];
  function pages<Change>(title: string, all: Change[], itemOf: (change: Change) => Item): Section {
    if (all.length > 0) counts.push(`${all.length.toLocaleString("en")} ${title}`);
    return { title: `Pages ${title}`, items: abridged(all, most, itemOf) };
  }
  const causes = (all: Finding[]): Item[] => causeItems(all, url, verbose);
  const errors = having(newFindings, "error");
  const fixed = having(mendedFindings, "error");

  const sections: Section[] = [
    { title: "New errors", colour: "red", items: causes(errors) },
    { title: "New warnings", colour: "yellow", items: causes(having(newFindings, "warning")) },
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
    { title: "Left out", items: changes.partial ? [{ line: [PARTIAL] }] : [] },
  ];
  const pageSummary = counts.length > 0 ? `Pages: ${counts.join(", ")}.` : "No page changed.";
  return {
    sections,
    summary: `${counted(errors.length, "new error")}, ${fixed.length} mended. ${pageSummary}`,
  };
}

const statusOf = ({ status }: GraphNode): string => String(status ?? "no answer");

function pageItem({ url, title }: GraphNode): Item {
  return { line: title ? [{ code: url }, `“${title}”`] : [{ code: url }] };
}

function changeIn(describe: (page: GraphNode) => string): (change: PageChange) => Item {
  return ({ before, after }) => ({ line: [{ code: after.url }, `${describe(before)} → ${describe(after)}`] });
}
