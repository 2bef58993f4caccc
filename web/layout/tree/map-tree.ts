import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import { clamp } from "../geometry.ts";
import { oncePerGraph } from "../once-per-graph.ts";
import { type Crowding, type Group, group } from "./groups.ts";
import { familyOf } from "./page-tree.ts";
import type { Page } from "./parents.ts";

const LEAVES: Crowding = { most: 64, usual: 40 };
/** A list that the site itself declares is kept whole for longer. */
const DECLARED_LEAVES: Crowding = { most: 250, usual: 120 };
const HUBS: Crowding = { most: 40, usual: 12 };
/** A capped crawl may know of far more pages than it fetched; they must not bury the map. */
const RINGS = { least: 40, aFetchedPage: 3, most: 600, mostAPage: 36 };

interface Common {
  /** The path and query; for a group, its name. */
  path: string;
  children: Branch[];
  /** How many fetched pages it holds, itself included. */
  size: number;
}

export type Branch = Common &
  (
    | { kind: "page"; node: GraphNode }
    | { kind: "group"; adrift?: true }
    | { kind: "unvisited"; url: string; count: number }
  );

/** Everything that has a place on the map: the sections, with crowds grouped, orphans and unvisited pages. */
export const outlineOf = oncePerGraph((graph): Branch | null => {
  const { pages, reached, unvisited } = familyOf(graph);
  const rings = ringsByParent(unvisited, clamp(RINGS.aFetchedPage * pages.length, RINGS.least, RINGS.most));

  function branchOf(page: Page): Branch[] {
    if (!page.node) return [];
    const children = [...arrange(page.children), ...(rings.get(page) ?? [])];
    return [{ kind: "page", node: page.node, path: page.address.path, children, size: 1 + sizeOf(children) }];
  }

  function arrange(siblings: Page[]): Branch[] {
    if (siblings.length === 0) return [];
    const branches = siblings.flatMap(branchOf);
    const leaves = branches.filter(({ children }) => children.length === 0);
    const hubs = branches.filter(({ children }) => children.length > 0);
    const declared = siblings.every(({ node }) => node?.up !== undefined);
    return [...group(hubs, HUBS), ...group(leaves, declared ? DECLARED_LEAVES : LEAVES)].map(fromGroup);
  }

  const orphans = arrange(pages.filter(({ node }) => node?.depth === null));
  const path = graph.graph.stop === "complete" ? "Orphans" : "From the sitemap";
  const island: Branch = { kind: "group", adrift: true, path, children: orphans, size: sizeOf(orphans) };
  const [root] = reached.slice(0, 1).flatMap(branchOf);
  if (orphans.length === 0) return root ?? null;
  return root ? { ...root, children: [...root.children, island], size: root.size + island.size } : island;
});

function sizeOf(branches: Branch[]): number {
  return branches.reduce((sum, { size }) => sum + size, 0);
}

function fromGroup(item: Branch | Group<Branch>): Branch {
  if (!("members" in item)) return item;
  const children = item.members.map(fromGroup);
  return { kind: "group", path: item.name, children, size: sizeOf(children) };
}

/** Where a page has more than its share of rings, the last one stands for the rest. */
function ringsByParent(unvisited: Page[], budget: number): Map<Page, Branch[]> {
  const lists = new Map<Page, Page[]>();
  for (const page of unvisited) {
    if (!page.parent) continue;
    const list = lists.get(page.parent) ?? [];
    list.push(page);
    lists.set(page.parent, list);
  }
  const lengths = [...lists.values()].map(({ length }) => length);
  const drawn = (share: number): number => lengths.reduce((sum, length) => sum + Math.min(length, share), 0);
  let share = RINGS.mostAPage;
  while (share > 1 && drawn(share) > budget) share--;

  const rings = new Map<Page, Branch[]>();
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

/** A section that holds nearly the whole site, such as /docs, tells nothing apart: its own sections do. */
const NEARLY_ALL = 0.8;

/** The site's largest sections, largest first. */
export function mainSections(root: Branch, count: number): Branch[] {
  const open = (branch: Branch): Branch[] =>
    branch.children.flatMap((child) => (child.size > NEARLY_ALL * root.size ? open(child) : [child]));
  const sections = open(root).filter(({ size }) => size > 1);
  return sections.sort((a, b) => b.size - a.size).slice(0, count);
}
