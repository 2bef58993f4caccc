import type { Graph, GraphNode } from "../../../worker/model/graph/graph.ts";
import { tally } from "../../../worker/model/lists.ts";
import { closeness, type FolderPath, folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { linksOf } from "../links.ts";

/** How much each sign counts in the score of a possible parent: see `guessParents`. */
const WEIGHT = { closeness: 2, linkBack: 2, focus: 3, links: 0.25 };
/** Added to a page's number of links, so that a page with only one or two does not get a high focus. */
const FOCUS_PRIOR = 5;

/** A page, fetched or not, in the tree of sections. */
export interface TreePage {
  /** Null for a page that was not visited. */
  node: GraphNode | null;
  url: string;
  address: FolderPath;
  parent: TreePage | null;
  /** Whether the site names the parent, by `rel=up` or by its folders. Otherwise the parent is a guess. */
  declared: boolean;
  children: TreePage[];
}

export interface PageTree {
  /** By node id. */
  pages: TreePage[];
  /** The pages that the start leads to, each after its parent. */
  reached: TreePage[];
  unvisited: TreePage[];
}

/**
 * Chooses each page's parent. The page that first linked to it would be a poor choice, since a site's A to Z
 * index would then be the parent of everything. The first of these that makes no cycle is taken:
 *
 * 1. The page that it names with `rel=up`.
 * 2. Its directory's index page, if that links to it.
 * 3. The likeliest page that is one click nearer to the start.
 */
export function chooseParents(graph: Graph): PageTree {
  const pages = graph.nodes.map((node) => pageAt(node.url, node));
  const unvisited = new Map<number, TreePage>();
  graph.graph.resources.forEach(({ url, kind, verdict }, index) => {
    if (kind === "page" && verdict === "unchecked") unvisited.set(index, pageAt(url, null));
  });
  guessParents(graph, pages, unvisited);
  const reached = attach(pages, declaredParents(graph, pages));
  return { pages, reached, unvisited: [...unvisited.values()] };
}

function pageAt(url: string, node: GraphNode | null): TreePage {
  return { node, url, address: folderPathOf(url), parent: null, declared: false, children: [] };
}

/**
 * Gives each page the best-scoring parent among the pages that link to it from one click nearer the start. A
 * parent scores for a similar URL, for a link back from the child, and for its focus: the share of its links
 * that lead into the child's directory. Links to pages in the site's menus say nothing, and are not counted.
 */
function guessParents(graph: Graph, pages: TreePage[], unvisited: Map<number, TreePage>): void {
  const links = linksOf(graph);
  const scores = new Map<TreePage, number>();
  for (const { id, depth, resources } of graph.nodes) {
    const parent = pages[id];
    if (!parent) continue;
    const targets: TreePage[] = [];
    const candidates: TreePage[] = [];
    for (const target of links.from(id)) {
      const page = pages[target];
      if (page && !links.isNavigation(target)) targets.push(page);
      if (page && depth !== null && page.node?.depth === depth + 1) candidates.push(page);
    }
    for (const index of resources) {
      const page = unvisited.get(index);
      if (!page) continue;
      targets.push(page);
      candidates.push(page);
    }
    if (candidates.length === 0) continue;

    const focusOn = focus(targets);
    const breadth = WEIGHT.links * Math.log2(1 + targets.length);
    for (const child of candidates) {
      // A page with many links is a table of contents, and a good parent, if the child links back to it. If
      // not, it is probably an index of the whole site, and its many links count against it.
      const linksBack = child.node && !links.isNavigation(id) && links.has(child.node.id, id);
      const score =
        WEIGHT.closeness * closeness(parent.address, child.address) +
        WEIGHT.focus * focusOn(child) +
        (linksBack ? WEIGHT.linkBack + breadth : -breadth);
      if (score <= (scores.get(child) ?? -Infinity)) continue;
      scores.set(child, score);
      child.parent = parent;
    }
  }
}

/** The share of a page's links that lead into a child's directory. */
function focus(targets: TreePage[]): (child: TreePage) => number {
  const counts = new Map<string, number>();
  for (const { address } of targets) tally(counts, address.directory);
  return ({ address }) => (counts.get(address.directory) ?? 0) / (targets.length + FOCUS_PRIOR);
}

/** Maps pages to the parents that the site gives them, by `rel=up` or by a directory's index page. */
function declaredParents(graph: Graph, pages: TreePage[]): Map<TreePage, TreePage> {
  const links = linksOf(graph);
  const working = pages.filter(({ node }) => node?.verdict === "ok" && node.depth !== null);
  const indexes = new Map(working.toReversed().map((page) => [page.address.own, page]));
  const declared = new Map<TreePage, TreePage>();
  pages.forEach((page, id) => {
    const up = pages[page.node?.up ?? -1];
    const index = indexes.get(page.address.directory);
    // On a site without folders the home page would be every page's index, so it does not count as one.
    const isIndex = index?.node && page.address.folders.length > 0 && links.has(index.node.id, id);
    if (up?.node?.verdict === "ok" && up.node.depth !== null) declared.set(page, up);
    else if (isIndex) declared.set(page, index);
  });
  return declared;
}

/**
 * Sets the final parents by growing the tree from the start page, and returns the pages in the order in which
 * they joined it. Pages that declare each other as parent are never reached that way. The shallowest of them
 * then keeps its guessed parent, and the tree grows on from there.
 */
function attach(pages: TreePage[], declared: Map<TreePage, TreePage>): TreePage[] {
  const linked = pages.filter(({ node }) => node?.depth !== null);
  linked.sort((a, b) => (a.node?.depth ?? 0) - (b.node?.depth ?? 0));
  const waiting = new Map(linked.map((page): [TreePage, TreePage[]] => [page, []]));
  for (const page of linked.slice(1)) waiting.get(declared.get(page) ?? page.parent ?? page)?.push(page);

  const reached = new Set<TreePage>();
  for (const first of linked) {
    if (reached.has(first)) continue;
    if (first !== linked[0]) first.parent ??= linked[0] ?? null;
    reached.add(first);
    const queue = [first];
    for (const parent of queue) {
      for (const child of waiting.get(parent) ?? []) {
        if (reached.has(child)) continue;
        child.parent = parent;
        child.declared = declared.has(child);
        reached.add(child);
        queue.push(child);
      }
    }
  }
  return [...reached];
}
