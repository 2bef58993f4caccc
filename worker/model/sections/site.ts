import { append, groupBy } from "../lists.ts";
import type { PageLinks } from "../store/pages/page-links.ts";
import { findRoles, type PageRole } from "../store/pages/roles.ts";
import { addressOf, type PageAddress } from "../url/page-address.ts";
import { listKeyOf, pageNumberOf } from "../url/pager.ts";
import type { Work } from "../work.ts";
import { START } from "./forest.ts";
import type { SectionPage } from "./sections.ts";

/** A page is taken to be in the site's menus if at least this share of the working pages link to it. */
const IN_MENU = { share: 0.5, least: 8 };
/** "Page 2 of 9" adds no more words than this to a title. */
const PAGER_WORDS = 2;
/** More pages than this with one path and title are more likely the items that a script shows, unless it is a list. */
const MOST_VARIANTS = 24;

export interface SitePage extends SectionPage, PageAddress {
  id: number;
  /** The page that it is a copy of, or the list that it continues, sorts or filters. Otherwise itself. */
  main: SitePage;
  isCopy: boolean;
  isInMenu: boolean;
  role: PageRole;
  isTool: boolean;
  /** What the menu calls it. */
  label?: string;
}

/** A site's pages with what each of them is, which the rules for sections share. */
export interface SiteOutline {
  pages: SitePage[];
  links: PageLinks;
  /** By the first page of a list: its further pages. */
  pagers: Map<SitePage, SitePage[]>;
}

export function* outlineOf(given: SectionPage[], links: PageLinks): Work<SiteOutline> {
  // An earlier release saved its graphs without roles.
  const roles = given[START]?.role ? undefined : yield* findRoles(given);
  const linksIn = links.received(() => 1);
  const working = given.filter(({ verdict }) => verdict === "ok").length;
  const pages: SitePage[] = [];
  for (const [id, page] of given.entries()) {
    const { url, title, h1, depth, verdict, up, trail, menu, indexable, noindex } = page;
    const isInMenu = isInMenus(linksIn[id] ?? 0, working);
    const role = page.role ?? roles?.[id] ?? "content";
    const known = { id, url, title, h1, depth, verdict, up, trail, menu, indexable, noindex, role, isInMenu };
    const found = { isCopy: false, isTool: role === "tool", main: known };
    pages.push(Object.assign(known, addressOf(url), found) as SitePage);
    yield;
  }
  markCopies(pages, given);
  // A breadcrumb may lead to another address of the home page.
  for (const page of pages) page.up = given[page.up ?? -1]?.copyOf ?? page.up;
  const pagers = yield* findPagers(pages);
  markVariants(pages);
  return { pages, links, pagers };
}

export function isInMenus(linksIn: number, workingPages: number): boolean {
  return linksIn >= Math.max(IN_MENU.least, IN_MENU.share * workingPages);
}

/** Whether other pages may hang from it. */
export function canHead(page: SitePage): boolean {
  return page.verdict === "ok" && page.depth !== null && page.main === page && page.looksLike !== "date";
}

/** Archives, tools and a server's own files are never the parents of other pages. */
export function leadsElsewhere({ role }: SitePage): boolean {
  return role === "archive" || role === "tool" || role === "service";
}

/** The first folder below the start's that a page lies in, or is the index of. */
export function topFolderOf({ own }: SitePage, start: SitePage): string | undefined {
  const base = [start.own, start.folder].find((folder) => own.startsWith(`${folder}/`));
  if (base === undefined) return undefined;
  const end = own.indexOf("/", base.length + 1);
  return end === -1 ? own : own.slice(0, end);
}

export function linkedFrom({ pages, links }: SiteOutline, source: SitePage): SitePage[] {
  const targets = links.from(source.id).map((id) => pages[id]);
  return targets.filter((page) => page !== undefined);
}

/** The pages that a page links to, with those that its further pages do. */
export function listedBy(site: SiteOutline, list: SitePage, isWanted = (_id: number) => true): Set<SitePage> {
  const listed = new Set<SitePage>();
  for (const part of [list, ...(site.pagers.get(list) ?? [])]) {
    for (const id of site.links.from(part.id)) {
      const main = site.pages[id]?.main;
      if (main && isWanted(main.id)) listed.add(main);
    }
  }
  listed.delete(list);
  return listed;
}

/** An original takes over what its copies know: a click that leads there, a menu's item, and breadcrumbs. */
function markCopies(pages: SitePage[], given: SectionPage[]): void {
  // The start is the centre, so it stands for its own original.
  const startsOriginal = given[START]?.copyOf;
  for (const page of pages.slice(1)) {
    const original = page.id === startsOriginal ? START : (given[page.id]?.copyOf ?? -1);
    const main = pages[original === startsOriginal ? START : original];
    if (!main || main === page || (main.id !== START && given[main.id]?.copyOf !== undefined)) continue;
    Object.assign(page, { main, isCopy: true });
    main.depth ??= page.depth;
    main.menu ??= page.menu;
    main.isInMenu ||= page.isInMenu;
    if (main.id !== START && !given[main.id]?.trail && suitsBetter(page, main, pages))
      main.trail = page.trail;
  }
}

/** A shop's product has a copy under each category and brand. Its deepest category suits it best. */
function suitsBetter(copy: SitePage, original: SitePage, pages: SitePage[]): boolean {
  const merit = ({ trail = [] }: SitePage): number =>
    trail.length + (pages[Number(trail.at(-1))]?.looksLike === "category" ? 100 : 0);
  return merit(copy) > merit(original);
}

function* findPagers(pages: SitePage[]): Work<Map<SitePage, SitePage[]>> {
  const numbered = pages.filter((page) => !page.isCopy && page.id !== START && pageNumberOf(page.url));
  const pagers = new Map<SitePage, SitePage[]>();
  if (numbered.length === 0) return pagers;
  const wanted = new Set(numbered.map(({ url }) => listKeyOf(url)));
  const firsts = new Map<string, SitePage>();
  for (const page of pages) {
    const key = page.verdict === "ok" && !pageNumberOf(page.url) ? listKeyOf(page.url) : "";
    if (wanted.has(key) && !firsts.has(key)) firsts.set(key, page.main);
    yield;
  }
  for (const page of numbered) {
    const first = firsts.get(listKeyOf(page.url));
    if (!first || first === page || first.main !== first || pagers.has(page) || !continues(page, first))
      continue;
    page.main = first;
    append(pagers, first, page);
  }
  return pagers;
}

/** A number in an address may be an id, as in `/?p=7`. Such a page has a title of its own. */
function continues({ url, title, h1, verdict, depth }: SitePage, first: SitePage): boolean {
  if (verdict !== "ok" || (depth === null) !== (first.depth === null)) return false;
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const known = new Set(wordsOf(first.title));
  const added = wordsOf(title).filter((word) => !known.has(word)).length;
  const namesItsNumber = title.match(/\d+/g)?.includes(pageNumberOf(url) ?? "") ?? false;
  return added === 0 || (added <= PAGER_WORDS && (namesItsNumber || (h1 !== undefined && h1 === first.h1)));
}

/** A page with a query that has the title of the page without it is that page, sorted or filtered. */
function markVariants(pages: SitePage[]): void {
  const free = pages.filter((page) => page.main === page && page.verdict === "ok" && page.depth !== null);
  const queried = free.filter(({ id, url }) => id !== START && url.includes("?"));
  const plain = new Map(queried.length > 0 ? free.map((page) => [page.url, page]) : []);
  const variants = groupBy(queried, ({ url, title, h1 }) => {
    const base = plain.get(url.slice(0, url.indexOf("?")));
    // A site may give all its pages one title, which then says nothing.
    return base?.title === title && base.h1 === h1 && title !== pages[START]?.title ? base : undefined;
  });
  for (const [base, alike] of variants) {
    if (base && (alike.length <= MOST_VARIANTS || base.looksLike)) for (const page of alike) page.main = base;
  }
}
