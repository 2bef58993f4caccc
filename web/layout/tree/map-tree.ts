import type { Graph, GraphNode, Resource } from "../../../worker/model/graph/graph.ts";
import { append } from "../../../worker/model/lists.ts";
import { folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { clamp } from "../geometry.ts";
import { oncePerGraph } from "../once-per-graph.ts";
import { type GroupLimits, group, type PathGroup } from "./groups.ts";
import { sectionsOf } from "./sections.ts";

const LEAVES: GroupLimits = { most: 64, usual: 40 };
/** Siblings that all name their parent with `rel=up` belong together, so more of them stay in one list. */
const DECLARED_LEAVES: GroupLimits = { most: 250, usual: 120 };
const HUBS: GroupLimits = { most: 40, usual: 12 };
/**
 * Limits on the rings that stand for unvisited pages. A crawl that stopped early may know of far more pages
 * than it fetched, and they must not hide the rest of the map.
 */
const RINGS = { least: 40, perFetchedPage: 3, most: 600, mostPerPage: 36 };

interface BranchBase {
  /** The path and query; for a group, its name. */
  path: string;
  children: Branch[];
  /** How many fetched pages it holds, itself included. */
  size: number;
}

export type Branch = BranchBase &
  (
    | { kind: "page"; node: GraphNode }
    | { kind: "group"; detached?: true }
    | { kind: "unvisited"; url: string; count: number }
  );

/**
 * The tree that the map draws. It is the tree of pages, with long lists of siblings split into groups, a
 * detached group for the orphans, and rings for the unvisited pages.
 */
export const mapTreeOf = oncePerGraph((graph): Branch | null => {
  const { nodes } = graph;
  const { below, names, orphans } = sectionsOf(graph);
  const rings = ringsByParent(graph, clamp(RINGS.perFetchedPage * nodes.length, RINGS.least, RINGS.most));

  function branchOf(place: number): Branch {
    const node = nodes[place];
    const children = [...branchesOf(below(place)), ...(rings.get(place) ?? [])];
    const size = sizeOf(children);
    if (node) return { kind: "page", node, path: folderPathOf(node.url).path, children, size: 1 + size };
    if (place !== orphans) return { kind: "group", path: names[place] ?? "", children, size };
    const path = graph.graph.stop === "complete" ? "Orphans" : "From the sitemap";
    return { kind: "group", detached: true, path, children, size };
  }

  function branchesOf(siblings: number[]): Branch[] {
    if (siblings.length === 0) return [];
    const branches = siblings.map(branchOf);
    const pages = branches.filter(({ kind }) => kind === "page");
    const headings = branches.filter(({ kind, size }) => kind !== "page" && size > 0);
    const leaves = pages.filter(({ children }) => children.length === 0);
    const hubs = pages.filter(({ children }) => children.length > 0);
    const declared = siblings.every((id) => nodes[id]?.up !== undefined);
    const grouped = [...group(hubs, HUBS), ...group(leaves, declared ? DECLARED_LEAVES : LEAVES)];
    return [...grouped.map(fromGroup), ...headings];
  }

  return nodes.length > 0 ? branchOf(0) : null;
});

/** Whether a URL is a page that the map draws as not visited. One that acts, or that lies in a trap, is none. */
export function isUnvisited({ kind, verdict, why }: Resource): boolean {
  return kind === "page" && verdict === "unchecked" && why !== "action" && why !== "trap";
}

/** An unvisited page hangs from its folder's index page if that links to it, and else from the first page that does. */
function unvisitedByParent({ nodes, graph }: Graph): Map<number, string[]> {
  const parents = new Map<string, number>();
  for (const { id, url, resources, copyOf } of nodes) {
    const { own } = folderPathOf(url);
    for (const resource of resources.flatMap((index) => graph.resources[index] ?? []).filter(isUnvisited)) {
      if (!parents.has(resource.url) || folderPathOf(resource.url).directory === own)
        parents.set(resource.url, id === 0 ? 0 : (copyOf ?? id));
    }
  }
  const lists = new Map<number, string[]>();
  for (const [url, parent] of parents) append(lists, parent, url);
  return lists;
}

function sizeOf(branches: Branch[]): number {
  return branches.reduce((sum, { size }) => sum + size, 0);
}

function fromGroup(item: Branch | PathGroup<Branch>): Branch {
  if (!("members" in item)) return item;
  const children = item.members.map(fromGroup);
  return { kind: "group", path: item.name, children, size: sizeOf(children) };
}

/**
 * Chooses the unvisited pages to draw. Every parent may have the same number of rings, the highest that keeps
 * the total within the budget. If it has more unvisited pages, its last ring stands for the rest.
 */
function ringsByParent(graph: Graph, budget: number): Map<number, Branch[]> {
  const lists = unvisitedByParent(graph);
  const lengths = [...lists.values()].map(({ length }) => length);
  const drawn = (share: number): number => lengths.reduce((sum, length) => sum + Math.min(length, share), 0);
  let share = RINGS.mostPerPage;
  while (share > 1 && drawn(share) > budget) share--;

  const rings = new Map<number, Branch[]>();
  for (const [parent, list] of lists) {
    const shown = list.slice(0, share).map((url, index): Branch => {
      const count = index === share - 1 ? list.length - index : 1;
      return { kind: "unvisited", url, count, path: folderPathOf(url).path, children: [], size: 0 };
    });
    rings.set(parent, shown);
  }
  return rings;
}

export function pagesIn(branch: Branch): number[] {
  const below = branch.children.flatMap(pagesIn);
  return branch.kind === "page" ? [branch.node.id, ...below] : below;
}

/** A section that holds more than this share of the site, such as /docs, is replaced by its subsections. */
const NEARLY_ALL = 0.8;

/** The site's largest sections, largest first. */
export function mainSections(root: Branch, count: number): Branch[] {
  const open = (branch: Branch): Branch[] =>
    branch.children.flatMap((child) => (child.size > NEARLY_ALL * root.size ? open(child) : [child]));
  const sections = open(root).filter(({ size }) => size > 1);
  return sections.sort((a, b) => b.size - a.size).slice(0, count);
}
