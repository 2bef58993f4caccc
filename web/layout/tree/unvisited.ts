import type { Graph } from "../../../worker/model/graph/graph.ts";
import { isUnvisited } from "../../../worker/model/graph/resources.ts";
import { append } from "../../../worker/model/lists.ts";
import { pathName } from "../../../worker/model/sections/names.ts";
import { folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { clamp } from "../geometry.ts";
import type { Branch } from "./branch.ts";

/**
 * Limits on the rings that stand for unvisited pages. A crawl that stopped early may know of far more pages
 * than it fetched, and they must not hide the rest of the map.
 */
const RINGS = { least: 40, perFetchedPage: 3, most: 600, mostPerPage: 36 };

/** An unvisited page hangs from its folder's index page if that links to it, and else from the first page that does. */
function unvisitedByParent({ nodes, graph }: Graph): Map<number, string[]> {
  const parents = new Map<string, number>();
  for (const { id, url, resources, copyOf } of nodes) {
    const unvisited = resources.flatMap((index) => graph.resources[index] ?? []).filter(isUnvisited);
    const own = unvisited.length > 0 ? folderPathOf(url).own : "";
    for (const resource of unvisited) {
      if (!parents.has(resource.url) || folderPathOf(resource.url).directory === own)
        parents.set(resource.url, id === 0 ? 0 : (copyOf ?? id));
    }
  }
  const lists = new Map<number, string[]>();
  for (const [url, parent] of parents) append(lists, parent, url);
  return lists;
}

/**
 * Chooses the unvisited pages to draw. Every parent may have the same number of rings, the highest that keeps
 * the total within the budget. If it has more unvisited pages, its last ring stands for the rest.
 */
export function ringsByParent(graph: Graph): Map<number, Branch[]> {
  const budget = clamp(RINGS.perFetchedPage * graph.nodes.length, RINGS.least, RINGS.most);
  const lists = unvisitedByParent(graph);
  const lengths = [...lists.values()].map(({ length }) => length);
  const drawn = (share: number): number => lengths.reduce((sum, length) => sum + Math.min(length, share), 0);
  let share = RINGS.mostPerPage;
  while (share > 1 && drawn(share) > budget) share--;

  const rings = new Map<number, Branch[]>();
  for (const [parent, list] of lists) {
    const shown = list.slice(0, share).map((url, index): Branch => {
      const count = index === share - 1 ? list.length - index : 1;
      const name = count > 1 ? `${count.toLocaleString("en")} more not visited` : pathName(url);
      return { kind: "unvisited", url, count, name, children: [], size: 0, weight: 0, isQuiet: false };
    });
    rings.set(parent, shown);
  }
  return rings;
}
