import { type Diff, diff as diffOf, type PageChange } from "../../../worker/model/changes/diff.ts";
import { groupEdits } from "../../../worker/model/changes/edit-groups.ts";
import { atHostOf } from "../../../worker/model/changes/old-addresses.ts";
import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { sureMovesIn } from "../../../worker/model/reports/diff.ts";
import { movesPainter } from "../../map/render/paint-moves.ts";
import type { PaintedChanges } from "../../map/render/renderer.ts";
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
function mapChangesOf(diff: Diff, later: AnyGraph): PaintedChanges {
  const { added, removed, broken, mended, moved, deeper, grown, edited } = diff;
  const changed = [...broken, ...mended, ...moved, ...deeper, ...grown].map(({ after }) => after.id);
  const edits = groupEdits(edited).flatMap(({ single }) => single.map(({ page }) => page.id));

  // A page that is still linked to is on the map already, as a broken one.
  const crosses = new Map(broken.map(({ before, after }) => [before, after.url]));
  // Without a title it is named by its path, and at today's host it hangs where it did.
  const oldPlaces = new Map(
    sureMovesIn(diff)
      .filter(({ before }) => !crosses.has(before))
      .map(({ before }) => [before, { url: atHostOf(later, before.url), title: "", hasMoved: true }]),
  );
  const arrows = diff.movedWithoutRedirect.map(({ before, after, confidence }) => ({
    from: crosses.get(before) ?? oldPlaces.get(before)?.url ?? before.url,
    to: after.id,
    isLikely: confidence === "likely",
  }));
  return {
    added: added.map(({ id }) => id),
    changed: [...new Set([...changed, ...edits])],
    removed: [...removed, ...oldPlaces.values()],
    paintMoves: movesPainter(arrows),
  };
}

/** What changed between two graphs, as the panel lists it and as the map marks it. */
export function compare(earlier: AnyGraph, later: AnyGraph): { diff: Diff; changes: PaintedChanges } {
  const diff = diffOf(earlier, later);
  return { diff, changes: mapChangesOf(diff, later) };
}
