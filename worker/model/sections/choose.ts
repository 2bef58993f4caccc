import type { Edition } from "../editions/edition.ts";
import { groupBy, tally } from "../lists.ts";
import { nameOfFolder } from "../url/page-address.ts";
import type { Work } from "../work.ts";
import { hangInCategories } from "./categories.ts";
import { Folders, findListings } from "./folders.ts";
import { Forest, NOWHERE, START } from "./forest.ts";
import { flattenChains, guessParents } from "./guess.ts";
import { findSidebarFolders } from "./menus.ts";
import { namePages } from "./names.ts";
import { ROLE, type Sections } from "./sections.ts";
import { canHead, leadsElsewhere, type SiteOutline, type SitePage, topFolderOf } from "./site.ts";

export const NOT_LINKED = "Not linked";
const ARCHIVES = "Archives";
const TOOLS = "Tool pages";
/** Fewer archives or tool pages than this need no heading of their own. */
const LEAST_SET_APART = 6;
/** More posts than this, with no category, are sorted by year, and more orphans by folder. */
const MOST_TOGETHER = 40;

/**
 * Arranges the pages of a site, or of one edition, in a tree. Each page takes the first of these places that makes no circle:
 *
 * 1. A copy lies under its original, and a list's further pages and variants under the list.
 * 2. A page that no click leads to lies under a heading of its own.
 * 3. Where the site puts it, by `rel=up`, its breadcrumbs or the menu.
 * 4. In a category that lists it.
 * 5. Under the head of its kind: its folder's index page, the page that lists the folder, or a heading.
 * 6. Under the likeliest page that is one click nearer the start.
 */
export function* arrange(site: SiteOutline, folderNames: Edition["folders"] = {}): Work<Sections> {
  const { pages } = site;
  const forest = new Forest(pages.length);
  const [start] = pages;
  let orphans = NOWHERE;
  if (start) {
    for (const { id, main, isCopy } of pages) {
      // Old pages of the start's list would crowd the centre.
      const isOldNews =
        main.id === START && !isCopy && (site.pagers.get(main)?.length ?? 0) >= LEAST_SET_APART;
      if (main.id !== id) forest.hang(id, isOldNews ? forest.heading(ARCHIVES, START) : main.id);
    }
    orphans = hangOrphans(pages, start, forest);
    const sidebars = findSidebarFolders(site, start);
    const folders = new Folders(site, start, forest, yield* findListings(site, start), folderNames);
    for (const [page, folder] of sidebars) if (page.own === folder) folders.demote(page);
    hangAsDeclared(site, forest, (page) => {
      const folder = sidebars.get(page);
      return folder === undefined ? START : Math.max(START, folders.homeOf(folder));
    });
    yield* hangInCategories(site, forest, folders);
    const guesses = yield* guessParents(site);
    yield* hangByKind(site, forest, folders, guesses);
    flattenChains(forest.parents, pages, hangAsGuessed(site, forest, guesses));
  }

  const parents = Int32Array.from(forest.parents);
  const names = [...(yield* namePages(pages, parents, forest.headings)), ...forest.headings];
  return { pageCount: pages.length, parents, roles: rolesOf(pages, parents), names, orphans };
}

/** Returns their heading, if there are any. Many are sorted by their folders. */
function hangOrphans(pages: SitePage[], start: SitePage, forest: Forest): number {
  const unlinked = pages.filter(({ id, depth }) => depth === null && !forest.isPlaced(id));
  if (unlinked.length === 0) return NOWHERE;
  const orphans = forest.heading(NOT_LINKED, START);
  for (const [folder, members] of groupBy(unlinked, (page) => topFolderOf(page, start) ?? "")) {
    const isPart = folder !== "" && members.length >= LEAST_SET_APART && members.length < unlinked.length;
    const home =
      isPart && unlinked.length > MOST_TOGETHER ? forest.heading(nameOfFolder(folder), orphans) : orphans;
    for (const { id } of members) forest.hang(id, home);
  }
  return orphans;
}

function* hangByKind(site: SiteOutline, forest: Forest, folders: Folders, guesses: Int32Array): Work<void> {
  const left = site.pages.filter(({ id }) => !forest.isPlaced(id));
  const counts = new Map<string | undefined, number>();
  for (const page of left)
    tally(counts, headingApart(page) ?? (page.looksLike === "post" ? page.folder : undefined));

  for (const page of left) {
    yield;
    const apart = headingApart(page);
    const isSetApart = apart && (counts.get(apart) ?? 0) >= LEAST_SET_APART;
    const guess = site.pages[guesses[page.id] ?? NOWHERE];
    // A page that failed stays beside the link to it, which is what must be mended.
    if (page.verdict !== "ok" || page.isTool) {
      const isAmongTools = (page.isTool || guess?.isTool) && (counts.get(TOOLS) ?? 0) >= LEAST_SET_APART;
      if (isAmongTools) forest.hang(page.id, folders.apart(TOOLS, page));
      continue;
    }

    const home = isSetApart ? folders.apart(apart, page) : folders.pageHomeOf(page);
    if (home === NOWHERE || liesDeeper(site, page, site.pages[home], guess)) continue;
    const isSortedByYear = page.year && (counts.get(page.folder) ?? 0) > MOST_TOGETHER;
    forest.hang(page.id, page.year && isSortedByYear ? forest.heading(page.year, home) : home);
  }
}

function headingApart(page: SitePage): string | undefined {
  return page.isTool ? TOOLS : page.role === "archive" ? ARCHIVES : undefined;
}

/** A manual's index page may link only to its chapters, and those to further pages of the same folder. */
function liesDeeper(
  { links, pagers }: SiteOutline,
  page: SitePage,
  head?: SitePage,
  guess?: SitePage,
): boolean {
  if (!head || !guess || page.looksLike || head.own !== page.folder || pagers.has(head)) return false;
  return guess.folder === page.folder && !links.has(head.id, page.id);
}

/** Places all that is left, and returns the pages whose places are guesses. */
function hangAsGuessed({ pages, links }: SiteOutline, forest: Forest, guesses: Int32Array): Set<SitePage> {
  const left = pages.filter(({ id }) => !forest.isPlaced(id));
  for (const page of left) {
    const guess = pages[guesses[page.id] ?? NOWHERE];
    // Two pages that stand side by side in one menu link to each other, but neither lies in the other.
    const isBeside =
      page.label && guess?.label && page.isInMenu === guess.isInMenu && links.has(page.id, guess.id);
    const isAtTop = page.up === START || isBeside;
    const suits =
      guess && (page.verdict !== "ok" || (page.isTool && guess.isTool) || (!isAtTop && mayAdopt(guess)));
    if (!suits || !forest.hang(page.id, guess.id)) forest.hang(page.id, START);
  }
  return new Set(left);
}

function mayAdopt(page: SitePage): boolean {
  return canHead(page) && !leadsElsewhere(page) && page.looksLike !== "post" && page.role !== "embed";
}

/** A heading is quiet if all that lies below it is. */
function rolesOf(pages: SitePage[], parents: Int32Array): Uint8Array {
  const roles = new Uint8Array(parents.length).fill(ROLE.quiet);
  for (const page of pages) {
    const isQuiet =
      page.main !== page ||
      leadsElsewhere(page) ||
      page.role === "embed" ||
      (page.verdict === "ok" && page.indexable === false && !pages[START]?.noindex);
    roles[page.id] = page.isCopy ? ROLE.copy : isQuiet && page.id !== START ? ROLE.quiet : ROLE.content;
    if (roles[page.id] !== ROLE.content || page.verdict !== "ok") continue;
    for (let place = parents[page.id] ?? START; place >= pages.length; place = parents[place] ?? START)
      roles[place] = ROLE.content;
  }
  return roles;
}

/** Hangs each page where the site itself puts it, by `rel=up`, its breadcrumbs or the menu. */
function hangAsDeclared({ pages }: SiteOutline, forest: Forest, topOf: (page: SitePage) => number): void {
  /** What a trail says of the pages along it counts only after what those say of themselves. */
  const hearsay: [place: number, parent: number][] = [];

  function headAt(id: number | undefined): number {
    const page = pages[id ?? NOWHERE]?.main;
    return page && canHead(page) ? page.id : NOWHERE;
  }

  function endOf(page: SitePage): number {
    let place = topOf(page);
    for (const step of page.trail ?? []) {
      const next = typeof step === "string" ? forest.heading(step, place) : headAt(step);
      if (next === NOWHERE || next === place) continue;
      if (typeof step === "number" && place !== START) hearsay.push([next, place]);
      place = next;
    }
    return place;
  }

  // Later pages go first, so that of two which name each other, the one that was found first is the parent.
  for (const page of pages.toReversed()) {
    const { id, up, trail = [] } = page;
    if (forest.isPlaced(id)) continue;
    const isByRelUp = up !== undefined && !trail.includes(up) && headAt(up) !== START;
    const parent = isByRelUp ? headAt(up) : endOf(page);
    // A trail that holds only the home page says nothing, since many templates give one to every page.
    if (parent !== START) forest.hang(id, parent);
  }
  for (const [place, parent] of hearsay) forest.hang(place, parent);
}
