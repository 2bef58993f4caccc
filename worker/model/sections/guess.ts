// Where the pages go that neither the site nor their addresses place.

import { tally } from "../lists.ts";
import type { Work } from "../work.ts";
import { NOWHERE, START } from "./forest.ts";
import { leadsElsewhere, linkedFrom, type SiteOutline, type SitePage } from "./site.ts";

/** How much each sign counts in the score of a possible parent. */
const WEIGHT = { closeness: 2, linkBack: 2, focus: 3, links: 0.25, detour: -20, unindexed: -50, unfit: -100 };
/** Added to a page's number of links, so that a page with only one or two does not get a high focus. */
const FOCUS_PRIOR = 5;

/**
 * By page: the likeliest parent among the pages that link to it from one click nearer the start. The first of
 * those would be a poor choice, since a site's A to Z index would then be the parent of everything. A parent
 * scores for a similar address, for a link back from the child, and for its focus: the share of its links
 * that lead into the child's folder. Links to pages in the site's menus say nothing, and are not counted.
 */
export function* guessParents(site: SiteOutline): Work<Int32Array> {
  const { pages, links } = site;
  const guesses = new Int32Array(pages.length).fill(NOWHERE);
  const scores = new Float64Array(pages.length).fill(-Infinity);
  for (const source of pages) {
    yield;
    const linked = linkedFrom(site, source);
    const below = source.depth === null ? undefined : source.depth + 1;
    const children = linked.filter(({ depth, verdict }) => below && (depth === below || verdict !== "ok"));
    if (children.length === 0) continue;

    const parent = source.main;
    const targets = linked.filter(({ isInMenu }) => !isInMenu);
    const inFolder = new Map<string, number>();
    for (const { folder } of targets) tally(inFolder, folder);
    const breadth = WEIGHT.links * Math.log2(1 + targets.length);
    for (const { main: child } of children) {
      // A page with many links is a table of contents, and a good parent, if the child links back to it. If
      // not, it is probably an index of the whole site, and its many links count against it.
      const linksBack = !source.isInMenu && links.has(child.id, parent.id);
      const score =
        WEIGHT.closeness * closeness(parent, child) +
        (WEIGHT.focus * (inFolder.get(child.folder) ?? 0)) / (targets.length + FOCUS_PRIOR) +
        (linksBack ? WEIGHT.linkBack + breadth : -breadth) +
        (leadsElsewhere(parent) ? WEIGHT.unfit : 0) +
        (child.verdict === "ok" ? 0 : meritAsPlace(source, child));
      if (child === parent || score <= (scores[child.id] ?? 0)) continue;
      scores[child.id] = score;
      guesses[child.id] = parent.id;
    }
  }
  return guesses;
}

/** A page that failed belongs where its link is mended, which is not a book's page for printing, however near. */
function meritAsPlace(source: SitePage, failed: SitePage): number {
  const isNearest = failed.depth === (source.depth ?? 0) + 1;
  return (isNearest ? 0 : WEIGHT.detour) + (source.main.indexable === false ? WEIGHT.unindexed : 0);
}

/** How well one page suits as another's parent: the folders that they share, less those that only the parent has. */
function closeness(parent: SitePage, child: SitePage): number {
  if (parent.folder === child.folder || parent.own === child.folder)
    return levelOf(child.folder) + (parent.own === child.folder ? 0.5 : 0);
  const [ours, theirs] = [`${parent.folder}/`, `${child.folder}/`];
  let same = 0;
  while (same < ours.length && ours[same] === theirs[same]) same++;
  return 2 * (levelOf(ours.slice(0, same)) - 1) - levelOf(parent.folder);
}

function levelOf(folder: string): number {
  let slashes = 0;
  for (let at = folder.indexOf("/"); at !== -1; at = folder.indexOf("/", at + 1)) slashes++;
  return slashes - "//".length;
}

/** A pager links only a few pages ahead. A number that jumps further is probably an id. */
const LONGEST_PAGER_STEP = 10;
const SHORTEST_CHAIN = 5;
/** A true chain has few branches for its length, whereas the long paths through a wiki have many. */
const MOST_FORKS_PER_STEP = 3;
const DEEPEST_LEVEL = 10;

/**
 * A run of "next" links would be drawn as one long arm, and the rest of the map would shrink to make room for
 * it. So the pages of such a run become siblings. Only those in `guessed` are moved for that.
 */
export function flattenChains(parents: number[], pages: SitePage[], guessed: Set<SitePage>): void {
  const places = topDown(parents);
  const movable = places.flatMap((id) => pages[id] ?? []).filter((page) => guessed.has(page));
  flattenNumbered(parents, pages, movable);
  flattenThinRuns(parents, pages, movable);
  limitLevels(parents, pages, places);
}

/** Every place of a tree but its root, each after its parent. That still holds once places have moved upwards. */
function topDown(parents: number[]): number[] {
  const firstChild = new Int32Array(parents.length).fill(NOWHERE);
  const nextSibling = new Int32Array(parents.length).fill(NOWHERE);
  parents.forEach((parent, place) => {
    if (parent === NOWHERE) return;
    nextSibling[place] = firstChild[parent] ?? NOWHERE;
    firstChild[parent] = place;
  });
  const places = [START];
  for (const place of places) {
    for (let child = firstChild[place] ?? NOWHERE; child !== NOWHERE; child = nextSibling[child] ?? NOWHERE)
      places.push(child);
  }
  return places.slice(1);
}

/** Makes /chapter-2 a sibling of its parent /chapter-1. Parents move first, so a whole run ends up level. */
function flattenNumbered(parents: number[], pages: SitePage[], movable: SitePage[]): void {
  const numbered = movable.filter((page) =>
    isNumberedNeighbour(pages[parents[page.id] ?? NOWHERE]?.url ?? "", page.url),
  );
  for (const { id } of numbered) parents[id] = Math.max(START, parents[parents[id] ?? START] ?? START);
}

/** Whether two URLs differ only in one number, and by little. */
function isNumberedNeighbour(a: string, b: string): boolean {
  const ours = a.split(/(\d+)/);
  const theirs = b.split(/(\d+)/);
  if (ours.length !== theirs.length) return false;
  const steps = ours.flatMap((part, at) => (part === theirs[at] ? [] : Number(part) - Number(theirs[at])));
  return steps.length === 1 && Math.abs(steps[0] ?? 0) <= LONGEST_PAGER_STEP;
}

/**
 * Flattens the chains whose URLs show no pattern. From the bottom up, it measures below each page the longest
 * run of sideways links, and counts the pages at which such links start (`forks`). From the top down, it then
 * hangs those pages directly from the head of each run that is long and has few forks.
 */
function flattenThinRuns(parents: number[], pages: SitePage[], movable: SitePage[]): void {
  const sideways = movable.filter((page) => isSideways(pages[parents[page.id] ?? NOWHERE], page));
  const runs = new Map<number, { length: number; forks: number }>();
  for (const { id } of sideways.toReversed()) {
    const parent = parents[id] ?? START;
    const below = runs.get(id) ?? { length: 0, forks: 0 };
    const { length, forks } = runs.get(parent) ?? { length: 0, forks: 1 };
    runs.set(parent, { length: Math.max(length, below.length + 1), forks: forks + below.forks });
  }

  const heads = new Map<number, number>();
  for (const { id } of sideways) {
    const parent = parents[id] ?? START;
    const { length = 0, forks = 0 } = runs.get(parent) ?? {};
    const isChain = length >= SHORTEST_CHAIN && forks <= MOST_FORKS_PER_STEP * length;
    const head = heads.get(parent) ?? (isChain ? parent : undefined);
    if (head === undefined || !runs.has(id)) continue;
    parents[id] = head;
    heads.set(id, head);
  }
}

/** Whether the link from a page's parent leads no deeper into the folders. */
function isSideways(parent: SitePage | undefined, { folder }: SitePage): boolean {
  return (
    parent !== undefined &&
    parent.own !== folder &&
    folder.split("/").length <= parent.folder.split("/").length
  );
}

/** Caps the depth of the tree. This catches any other chain, and bounds every recursion over the tree. */
function limitLevels(parents: number[], pages: SitePage[], places: number[]): void {
  const levels = new Uint8Array(parents.length);
  for (const place of places) {
    const parent = parents[place] ?? START;
    if ((levels[parent] ?? 0) >= DEEPEST_LEVEL && !pages[place]?.isCopy)
      parents[place] = parents[parent] ?? START;
    levels[place] = (levels[parents[place] ?? START] ?? 0) + 1;
  }
}
