import type { Page } from "./parents.ts";

const PAGE_NUMBER = /([/?&]paged?[/=-])\d+/i;
/** A pager links a few pages ahead; a bigger jump is an id, not a page number. */
const LONGEST_PAGER_STEP = 10;
const SHORTEST_CHAIN = 5;
/** A chain has few branching pages for its length; a wiki has many. */
const MOST_FORKS_A_STEP = 3;
const DEEPEST_LEVEL = 10;

/**
 * A run of "next" links would be one long arm that shrinks the rest of the map, so its pages become
 * siblings. `reached` lists each page after its parent, and still does afterwards.
 */
export function flattenChains(reached: Page[]): void {
  gatherPagers(reached);
  liftNumbered(reached);
  liftThinRuns(reached);
  limitLevels(reached);
}

/** A list's later pages are often nearest through some post or tag; they belong with its earlier ones. */
function gatherPagers(reached: Page[]): void {
  const firsts = new Map<string, Page>();
  for (const page of reached) {
    const list = page.address.path.replace(PAGE_NUMBER, "$1");
    // Right under the root, /page/7 is as likely a page's id.
    if (page.declared || list === page.address.path || PAGE_NUMBER.exec(page.address.path)?.index === 0)
      continue;
    const first = firsts.get(list);
    if (first) page.parent = first.parent ?? first;
    else firsts.set(list, page);
  }
}

function liftNumbered(reached: Page[]): void {
  const numbered = reached.filter((page) => !page.declared && page.parent && isNearby(page.parent, page));
  for (const page of numbered) page.parent = page.parent?.parent ?? page.parent;
}

/** Whether two URLs differ only in one number, and by little. */
function isNearby(a: Page, b: Page): boolean {
  const ours = a.address.path.split(/(\d+)/);
  const theirs = b.address.path.split(/(\d+)/);
  if (ours.length !== theirs.length) return false;
  const steps = ours.flatMap((part, at) => (part === theirs[at] ? [] : Number(part) - Number(theirs[at])));
  return steps.length === 1 && Math.abs(steps[0] ?? 0) <= LONGEST_PAGER_STEP;
}

/** A link that leads no deeper into the folders. */
function isSideways({ parent, declared, address }: Page): boolean {
  if (!parent || declared || parent.address.own === address.directory) return false;
  return address.folders.length <= parent.address.folders.length;
}

function liftThinRuns(reached: Page[]): void {
  const runs = new Map<Page, { length: number; forks: number }>();
  for (const page of reached.toReversed()) {
    if (!page.parent || !isSideways(page)) continue;
    const below = runs.get(page) ?? { length: 0, forks: 0 };
    const { length, forks } = runs.get(page.parent) ?? { length: 0, forks: 1 };
    runs.set(page.parent, { length: Math.max(length, below.length + 1), forks: forks + below.forks });
  }

  const heads = new Map<Page, Page>();
  for (const page of reached) {
    const run = runs.get(page);
    if (!run) continue;
    const head = page.parent && isSideways(page) ? heads.get(page.parent) : undefined;
    if (head) {
      page.parent = head;
      heads.set(page, head);
    } else if (run.length >= SHORTEST_CHAIN && run.forks <= MOST_FORKS_A_STEP * run.length) {
      heads.set(page, page);
    }
  }
}

/** Catches the chains that the other rules cannot see, and bounds every recursion over the tree. */
function limitLevels(reached: Page[]): void {
  const levels = new Map<Page | null, number>();
  for (const page of reached) {
    if (levels.get(page.parent) === DEEPEST_LEVEL) page.parent = page.parent?.parent ?? null;
    levels.set(page, (levels.get(page.parent) ?? -1) + 1);
  }
}
