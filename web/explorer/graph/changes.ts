import { type Diff, diff as diffOf, type PageChange } from "../../../worker/model/changes/diff.ts";
import { groupEdits } from "../../../worker/model/changes/edit-groups.ts";
import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import type { Changes } from "../../map/scene/legend.ts";
import { formatBytes } from "../../ui/format.ts";
import { statusText } from "./summary.ts";

interface ChangeList {
  label: string;
  /** Pages of the later graph, each with a note on how it changed. */
  pages: { node: GraphNode; note: string }[];
}

export function changeLists(diff: Diff): ChangeList[] {
  function list(label: string, changes: PageChange[], show: (node: GraphNode) => string): ChangeList {
    const pages = changes.map(({ before, after }) => ({
      node: after,
      note: `${show(before)} → ${show(after)}`,
    }));
    return { label, pages };
  }
  const lists = [
    list("Newly broken", diff.broken, statusText),
    list("Mended", diff.mended, statusText),
    { label: "Added", pages: diff.added.map((node) => ({ node, note: "" })) },
    list("Redirected", diff.moved, ({ url }) => new URL(url).pathname),
    list("Deeper", diff.deeper, ({ depth }) => String(depth ?? "no path")),
    list("Grown", diff.grown, ({ bytes }) => formatBytes(bytes)),
  ];
  return lists.filter(({ pages }) => pages.length > 0);
}

/** The pages that the map shows as added, changed or removed. An edit that many share would mark them all, so it marks none. */
function mapChangesOf({ added, removed, broken, mended, moved, deeper, grown, edited }: Diff): Changes {
  const changed = [...broken, ...mended, ...moved, ...deeper, ...grown].map(({ after }) => after.id);
  const edits = groupEdits(edited).flatMap(({ single }) => single.map(({ page }) => page.id));
  return { added: added.map(({ id }) => id), changed: [...new Set([...changed, ...edits])], removed };
}

/** What changed between two graphs, as the panel lists it and as the map marks it. */
export function compare(earlier: AnyGraph, later: AnyGraph): { diff: Diff; changes: Changes } {
  const diff = diffOf(earlier, later);
  return { diff, changes: mapChangesOf(diff) };
}
