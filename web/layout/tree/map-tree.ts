import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { clamp } from "../geometry.ts";
import { oncePerGraph } from "../once-per-graph.ts";
import { type GroupLimits, group, type PathGroup } from "./groups.ts";
import { pageTreeOf } from "./page-tree.ts";
import type { TreePage } from "./parents.ts";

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
  const { pages, reached, unvisited } = pageTreeOf(graph);
  const rings = ringsByParent(unvisited, clamp(RINGS.perFetchedPage * pages.length, RINGS.least, RINGS.most));

  function branchOf(page: TreePage): Branch[] {
    if (!page.node) return [];
    const children = [...branchesOf(page.children), ...(rings.get(page) ?? [])];
    return [{ kind: "page", node: page.node, path: page.address.path, children, size: 1 + sizeOf(children) }];
  }

  function branchesOf(siblings: TreePage[]): Branch[] {
    if (siblings.length === 0) return [];
    const branches = siblings.flatMap(branchOf);
    const leaves = branches.filter(({ children }) => children.length === 0);
    const hubs = branches.filter(({ children }) => children.length > 0);
    const declared = siblings.every(({ node }) => node?.up !== undefined);
    return [...group(hubs, HUBS), ...group(leaves, declared ? DECLARED_LEAVES : LEAVES)].map(fromGroup);
  }

  const orphans = branchesOf(pages.filter(({ node }) => node?.depth === null));
  const path = graph.graph.stop === "complete" ? "Orphans" : "From the sitemap";
  const orphanGroup: Branch = {
    kind: "group",
    detached: true,
    path,
    children: orphans,
    size: sizeOf(orphans),
  };
  const [root] = reached.slice(0, 1).flatMap(branchOf);
  if (orphans.length === 0) return root ?? null;
  return root
    ? { ...root, children: [...root.children, orphanGroup], size: root.size + orphanGroup.size }
    : orphanGroup;
});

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
function ringsByParent(unvisited: TreePage[], budget: number): Map<TreePage, Branch[]> {
  const lists = groupBy(unvisited, ({ parent }) => parent ?? undefined);
  const lengths = [...lists.values()].map(({ length }) => length);
  const drawn = (share: number): number => lengths.reduce((sum, length) => sum + Math.min(length, share), 0);
  let share = RINGS.mostPerPage;
  while (share > 1 && drawn(share) > budget) share--;

  const rings = new Map<TreePage, Branch[]>();
  for (const [parent, list] of lists) {
    const shown = list.slice(0, share).map(({ url, address }, index): Branch => {
      const count = index === share - 1 ? list.length - index : 1;
      return { kind: "unvisited", url, count, path: address.path, children: [], size: 0 };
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
