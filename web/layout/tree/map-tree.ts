import { isOfOneEdition } from "../../../worker/model/editions/edition.ts";
import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import { isUnvisited } from "../../../worker/model/graph/resources.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { append } from "../../../worker/model/lists.ts";
import { pathName } from "../../../worker/model/sections/names.ts";
import { ROLE } from "../../../worker/model/sections/sections.ts";
import { folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { editionsOf } from "../editions.ts";
import { clamp } from "../geometry.ts";
import { oncePerGraph } from "../source.ts";
import { type GroupLimits, group, type NamedGroup } from "./groups.ts";
import { headingKeyOf, sectionsOf } from "./sections.ts";

interface BranchBase {
  name: string;
  children: Branch[];
  /** How many fetched pages it holds, itself included. */
  size: number;
  /**
   * The same, but a copy or a page of another edition counts for nothing, and a quiet page for little. It
   * decides how prominent the branch is.
   */
  weight: number;
  /** It is an archive, a tool page or the like, or holds only those. */
  isQuiet: boolean;
  /** The id of its edition. It is absent in the start page's own, and on what holds pages of that. */
  edition?: string;
  /** It is the top of an edition, whose name it has. */
  isFront?: boolean;
}

export interface PageBranch extends BranchBase {
  kind: "page";
  node: GraphNode;
  /** Its copies and the like, which are drawn close around it and have no children. */
  satellites: PageBranch[];
}

/** A part of the tree that the map draws. A heading is a section, whereas a group only splits up a long list. */
export type Branch =
  | PageBranch
  | (BranchBase & { kind: "heading"; key: string; detached: boolean })
  | (BranchBase & { kind: "group" })
  | (BranchBase & { kind: "unvisited"; url: string; count: number });

export function pagesIn(branch: Branch, ids: number[] = []): number[] {
  if (branch.kind === "page") {
    ids.push(branch.node.id);
    for (const { node } of branch.satellites) ids.push(node.id);
  }
  for (const child of branch.children) pagesIn(child, ids);
  return ids;
}

/** What is left of a branch with only one edition's pages, and the branches that lead to them. */
export function withOnlyEdition(branch: Branch, edition: string | undefined): Branch {
  const isKept = (child: Branch): boolean =>
    (child.kind === "unvisited" ? branch : child).edition === edition;
  const children = branch.children.flatMap((child) => {
    const rest = child.children.length > 0 ? withOnlyEdition(child, edition) : child;
    return isKept(child) || rest.children.length > 0 ? rest : [];
  });
  const [before, after] = [totalsOf(branch.children, branch.edition), totalsOf(children, edition)];
  const size = branch.size - before.size + after.size;
  return { ...branch, edition, children, size, weight: branch.weight - before.weight + after.weight };
}

/** A section that holds more than this share of the site, such as /docs, is replaced by its subsections. */
const NEARLY_ALL = 0.8;

/** The largest sections of content in the start page's edition, largest first. */
export function mainSections(root: Branch, count: number): Branch[] {
  const isSection = ({ weight, children, isQuiet, edition }: Branch): boolean =>
    weight > 1 && children.length > 0 && !isQuiet && !edition;
  const open = (branch: Branch): Branch[] =>
    branch.children
      .filter(isSection)
      .flatMap((child) =>
        child.weight > NEARLY_ALL * root.weight && child.children.some(isSection) ? open(child) : [child],
      );
  return open(root)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, count);
}

const LEAVES: GroupLimits = { most: 64, usual: 40 };
/** Siblings that all name their parent with `rel=up`, or are all orphans, belong together, so more stay in one list. */
const RELATED_LEAVES: GroupLimits = { most: 250, usual: 120 };
/** Nobody looks for a quiet page by its name, and one disc takes far less room than many. */
const QUIET_LEAVES: GroupLimits = { most: 1000, usual: 600 };
const HUBS: GroupLimits = { most: 40, usual: 12 };
/** A page with no more below it than this many quiet pages, such as a month with its days, has them as satellites. */
const MOST_QUIET_SATELLITES = 31;
export const QUIET_WEIGHT = 0.1;
const NONE: never[] = [];
/**
 * Limits on the rings that stand for unvisited pages. A crawl that stopped early may know of far more pages
 * than it fetched, and they must not hide the rest of the map.
 */
const RINGS = { least: 40, perFetchedPage: 3, most: 600, mostPerPage: 36 };

/**
 * The tree that the map draws. It is the tree of sections, with long lists of siblings split into groups,
 * copies as satellites, and rings for the unvisited pages.
 */
export const mapTreeOf = oncePerGraph((graph): Branch | null => {
  const { nodes } = graph;
  const sections = sectionsOf(graph);
  const { below, parents, names, roles, orphans } = sections;
  const rings = ringsByParent(graph);
  const isAllInView = isOfOneEdition(graph.graph.options);
  const editions = new Map(editionsOf(graph).map((edition) => [edition.id, edition]));

  function branchOf(place: number, isAmongQuiet: boolean): Branch {
    const node = nodes[place];
    // A page that failed has no role of its own, and is as quiet as the place where it lies.
    const isQuiet = node && node.verdict !== "ok" ? isAmongQuiet : roles[place] !== ROLE.content;
    const branches = below(place).map((child) => branchOf(child, isQuiet && (!node || isAmongQuiet)));
    if (node) return pageOf(node, branches, isQuiet);
    const children = grouped(branches);
    const detached = place === orphans;
    const name = detached ? orphansName : (names[place] ?? "");
    const key = headingKeyOf(sections, place);
    const edition = editionHolding(children);
    const isFront = headsEdition(place, edition);
    const totals = totalsOf(children, edition);
    return { kind: "heading", key, detached, name, children, isQuiet, edition, isFront, ...totals };
  }

  function pageOf(node: GraphNode, branches: Branch[], isQuiet: boolean): PageBranch {
    const name = names[node.id] ?? "";
    const own = isQuiet ? QUIET_WEIGHT : 1;
    const edition = isAllInView ? undefined : node.edition;
    const isFront = headsEdition(node.id, edition);
    // Most pages are leaves, which need none of the work below.
    if (branches.length === 0 && !rings.has(node.id) && !isFront)
      return {
        kind: "page",
        node,
        name,
        children: NONE,
        satellites: NONE,
        size: 1,
        weight: own,
        isQuiet,
        edition,
      };
    const others = branches.filter((branch) => !isCopy(branch));
    const areAllSmall = others.length <= MOST_QUIET_SATELLITES && node.id !== 0 && others.every(isQuietLeaf);
    const satellites = branches.filter(areAllSmall ? isQuietLeaf : isCopy);
    const children = grouped(areAllSmall ? [] : others).concat(rings.get(node.id) ?? []);
    const totals = totalsOf(children, edition);
    const size = 1 + satellites.length + totals.size;
    const weight = own + totals.weight;
    return { kind: "page", node, name, children, satellites, size, weight, isQuiet, edition, isFront };
  }

  /** An edition's orphans have a heading of its name too, which is not its front. */
  function headsEdition(place: number, edition = ""): boolean {
    const { home, label } = editions.get(edition) ?? {};
    const isHeading = place >= nodes.length && parents[place] !== orphans;
    return names[place] === label && (place === home || isHeading);
  }

  function isCopy(branch: Branch): branch is PageBranch {
    return isQuietLeaf(branch) && roles[branch.node.id] === ROLE.copy;
  }

  const orphansName = graph.graph.stop === "complete" ? "Orphans" : "From the sitemap";
  return nodes.length > 0 ? branchOf(0, false) : null;
});

function isQuietLeaf(branch: Branch): branch is PageBranch {
  const isAlone = branch.size === 1 && branch.children.length === 0 && !branch.isFront;
  return isAlone && branch.isQuiet && branch.kind === "page" && branch.node.verdict === "ok";
}

function grouped(siblings: Branch[]): Branch[] {
  if (siblings.length === 0) return siblings;
  const pages = siblings.filter((branch) => branch.kind === "page").filter(({ isFront }) => !isFront);
  const apart = siblings.filter(({ kind, size, isFront }) => (kind !== "page" || isFront) && size > 0);
  const hubs = pages.filter(({ children }) => children.length > 0);
  const leaves = pages.filter(({ children }) => children.length === 0);
  const content = leaves.filter(({ isQuiet }) => !isQuiet);
  const quiet = leaves.filter(({ isQuiet }) => isQuiet);
  const belongTogether = content.every(({ node }) => node.up !== undefined || node.depth === null);
  const parts = [
    group(hubs, HUBS),
    group(content, belongTogether ? RELATED_LEAVES : LEAVES),
    group(quiet, QUIET_LEAVES),
  ];
  return parts.flat().map(fromGroup).concat(apart);
}

function fromGroup(item: Branch | NamedGroup<Branch>): Branch {
  if (!("members" in item)) return item;
  const children = item.members.map(fromGroup);
  const isQuiet = children.every((child) => child.isQuiet);
  const edition = editionHolding(children);
  return { kind: "group", name: item.name, children, isQuiet, edition, ...totalsOf(children, edition) };
}

/** The edition of a heading or a group. Of `zh` and `zh/2.7`, it is the one that the other branches from. */
function editionHolding(children: Branch[]): string | undefined {
  const ids = children.map(({ edition = "" }) => edition);
  return (
    ids.reduce((shortest, id) => (id.length < shortest.length ? id : shortest), ids[0] ?? "") || undefined
  );
}

function totalsOf(branches: Branch[], ownEdition: string | undefined): Pick<Branch, "size" | "weight"> {
  const totals = { size: 0, weight: 0 };
  for (const { size, weight, edition } of branches) {
    totals.size += size;
    if (edition === ownEdition) totals.weight += weight;
  }
  return totals;
}

/** An unvisited page hangs from its folder's index page if that links to it, and else from the first page that does. */
function unvisitedByParent({ nodes, graph }: AnyGraph): Map<number, string[]> {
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
function ringsByParent(graph: AnyGraph): Map<number, Branch[]> {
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
