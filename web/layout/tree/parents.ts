import type { Graph, GraphNode } from "../../../worker/model/graph/graph.ts";
import { closeness, type FolderPath, folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { linksOf } from "../links.ts";

const WEIGHT = { closeness: 2, linkBack: 2, focus: 3, links: 0.25 };
/** Keeps a page with one or two links from counting as wholly about their directory. */
const FOCUS_PRIOR = 5;

/** A page, fetched or not, in the tree of sections. */
export interface Page {
  /** Null for a page that was not visited. */
  node: GraphNode | null;
  url: string;
  address: FolderPath;
  parent: Page | null;
  /** Whether the site says so, by `rel=up` or by its folders; otherwise the parent is our guess. */
  declared: boolean;
  children: Page[];
}

export interface Family {
  /** By node id. */
  pages: Page[];
  /** The pages that the start leads to, each after its parent. */
  reached: Page[];
  unvisited: Page[];
}

/**
 * The first page to find a link is a poor parent, since an index adopts everything. In order:
 * the page's own `rel=up`, its directory's index page, the likeliest page one click nearer.
 */
export function chooseParents(graph: Graph): Family {
  const pages = graph.nodes.map((node) => pageAt(node.url, node));
  const unvisited = new Map<number, Page>();
  graph.graph.resources.forEach(({ url, kind, verdict }, index) => {
    if (kind === "page" && verdict === "unchecked") unvisited.set(index, pageAt(url, null));
  });
  guessParents(graph, pages, unvisited);
  const reached = attach(pages, claims(graph, pages));
  return { pages, reached, unvisited: [...unvisited.values()] };
}

function pageAt(url: string, node: GraphNode | null): Page {
  return { node, url, address: folderPathOf(url), parent: null, declared: false, children: [] };
}

function guessParents(graph: Graph, pages: Page[], unvisited: Map<number, Page>): void {
  const links = linksOf(graph);
  const scores = new Map<Page, number>();
  for (const { id, depth, resources } of graph.nodes) {
    const parent = pages[id];
    if (!parent) continue;
    const targets: Page[] = [];
    const candidates: Page[] = [];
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
      // Many links mark a table of contents if the child links back, and an index if it does not.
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
function focus(targets: Page[]): (child: Page) => number {
  const counts = new Map<string, number>();
  for (const { address } of targets) counts.set(address.directory, (counts.get(address.directory) ?? 0) + 1);
  return ({ address }) => (counts.get(address.directory) ?? 0) / (targets.length + FOCUS_PRIOR);
}

/** The parent that the site itself gives a page, where it gives one. */
function claims(graph: Graph, pages: Page[]): Map<Page, Page> {
  const links = linksOf(graph);
  const sound = pages.filter(({ node }) => node?.verdict === "ok" && node.depth !== null);
  const indexes = new Map(sound.toReversed().map((page) => [page.address.own, page]));
  const claimed = new Map<Page, Page>();
  pages.forEach((page, id) => {
    const up = pages[page.node?.up ?? -1];
    const index = indexes.get(page.address.directory);
    // The home page is the index of every page on a site without folders, which tells us nothing.
    const isIndex = index?.node && page.address.folders.length > 0 && links.has(index.node.id, id);
    if (up?.node?.verdict === "ok" && up.node.depth !== null) claimed.set(page, up);
    else if (isIndex) claimed.set(page, index);
  });
  return claimed;
}

/** Grows the tree from the start. Claims that form a cycle never join it, and give way to the guess. */
function attach(pages: Page[], claimed: Map<Page, Page>): Page[] {
  const linked = pages.filter(({ node }) => node?.depth !== null);
  linked.sort((a, b) => (a.node?.depth ?? 0) - (b.node?.depth ?? 0));
  const waiting = new Map(linked.map((page): [Page, Page[]] => [page, []]));
  for (const page of linked.slice(1)) waiting.get(claimed.get(page) ?? page.parent ?? page)?.push(page);

  const reached = new Set<Page>();
  for (const first of linked) {
    if (reached.has(first)) continue;
    if (first !== linked[0]) first.parent ??= linked[0] ?? null;
    reached.add(first);
    const queue = [first];
    for (const parent of queue) {
      for (const child of waiting.get(parent) ?? []) {
        if (reached.has(child)) continue;
        child.parent = parent;
        child.declared = claimed.has(child);
        reached.add(child);
        queue.push(child);
      }
    }
  }
  return [...reached];
}
