import type { TreePage } from "./parents.ts";

const PAGE_NUMBER = /([/?&]paged?[/=-])\d+/i;
/** A pager links only a few pages ahead. A number that jumps further is probably an id. */
const LONGEST_PAGER_STEP = 10;
const SHORTEST_CHAIN = 5;
/** A true chain has few branches for its length, whereas the long paths through a wiki have many. */
const MOST_FORKS_PER_STEP = 3;
const DEEPEST_LEVEL = 10;

/**
 * A run of "next" links would be drawn as one long arm, and the rest of the map would shrink to make room for
 * it. So the pages of such a run become siblings. `reached` lists each page after its parent, and that still
 * holds afterwards.
 */
export function flattenChains(reached: TreePage[]): void {
  gatherPagers(reached);
  flattenNumbered(reached);
  flattenThinRuns(reached);
  limitLevels(reached);
}

/**
 * Gives all the pages of a paginated list the parent of the first one that was reached. Otherwise
 * /blog/page/9 would often hang from whichever post or tag offers the shortest way to it.
 */
function gatherPagers(reached: TreePage[]): void {
  const firsts = new Map<string, TreePage>();
  for (const page of reached) {
    const list = page.address.path.replace(PAGE_NUMBER, "$1");
    // A path that begins with the number, such as /page/7, is as likely to hold an id, so it is left alone.
    if (page.declared || list === page.address.path || PAGE_NUMBER.exec(page.address.path)?.index === 0)
      continue;
    const first = firsts.get(list);
    if (first) page.parent = first.parent ?? first;
    else firsts.set(list, page);
  }
}

/** Makes /chapter-2 a sibling of its parent /chapter-1. Parents move first, so a whole run ends up level. */
function flattenNumbered(reached: TreePage[]): void {
  const numbered = reached.filter(
    (page) => !page.declared && page.parent && isNumberedNeighbour(page.parent, page),
  );
  for (const page of numbered) page.parent = page.parent?.parent ?? page.parent;
}

/** Whether two URLs differ only in one number, and by little. */
function isNumberedNeighbour(a: TreePage, b: TreePage): boolean {
  const ours = a.address.path.split(/(\d+)/);
  const theirs = b.address.path.split(/(\d+)/);
  if (ours.length !== theirs.length) return false;
  const steps = ours.flatMap((part, at) => (part === theirs[at] ? [] : Number(part) - Number(theirs[at])));
  return steps.length === 1 && Math.abs(steps[0] ?? 0) <= LONGEST_PAGER_STEP;
}

/** Whether a page's parent is only a guess, and the link from there leads no deeper into the folders. */
function isSideways({ parent, declared, address }: TreePage): boolean {
  if (!parent || declared || parent.address.own === address.directory) return false;
  return address.folders.length <= parent.address.folders.length;
}

/**
 * Flattens the chains whose URLs show no pattern. From the bottom up, it measures below each page the longest
 * run of sideways links, and counts the pages at which such links start (`forks`). From the top down, it then
 * hangs those pages directly from the head of each run that is long and has few forks.
 */
function flattenThinRuns(reached: TreePage[]): void {
  const runs = new Map<TreePage, { length: number; forks: number }>();
  for (const page of reached.toReversed()) {
    if (!page.parent || !isSideways(page)) continue;
    const below = runs.get(page) ?? { length: 0, forks: 0 };
    const { length, forks } = runs.get(page.parent) ?? { length: 0, forks: 1 };
    runs.set(page.parent, { length: Math.max(length, below.length + 1), forks: forks + below.forks });
  }

  const heads = new Map<TreePage, TreePage>();
  for (const page of reached) {
    const run = runs.get(page);
    if (!run) continue;
    const head = page.parent && isSideways(page) ? heads.get(page.parent) : undefined;
    if (head) {
      page.parent = head;
      heads.set(page, head);
    } else if (run.length >= SHORTEST_CHAIN && run.forks <= MOST_FORKS_PER_STEP * run.length) {
      heads.set(page, page);
    }
  }
}

/** Caps the depth of the tree. This catches any other chain, and bounds every recursion over the tree. */
function limitLevels(reached: TreePage[]): void {
  const levels = new Map<TreePage | null, number>();
  for (const page of reached) {
    if (levels.get(page.parent) === DEEPEST_LEVEL) page.parent = page.parent?.parent ?? null;
    levels.set(page, (levels.get(page.parent) ?? -1) + 1);
  }
}
