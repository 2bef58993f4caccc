// Each page tells only its own way through a menu. Whether that says anything shows beside the other pages'.

import { groupBy, tally } from "../lists.ts";
import { isBlogFolder } from "../url/page-address.ts";
import { START } from "./forest.ts";
import type { Step } from "./sections.ts";
import { type SiteOutline, type SitePage, topFolderOf } from "./site.ts";

/** A heading with this share of the pages in menus, and at least so many, is a title such as "Navigation". */
const TITLE = { share: 0.9, least: 4 };
/** If menus name less than this share of a folder's pages, under one heading, those are a choice such as "Latest". */
const LEAST_COVERAGE = 0.5;

/** Gives each page its `label`, and the `trail` of its menu if that says more than its breadcrumbs. */
export function readMenus(pages: SitePage[]): void {
  const working = pages.filter((page) => page.main === page && page.verdict === "ok" && page.id !== START);
  const named = withoutShared(working.filter(({ menu }) => menu));
  const saysNothing = idleHeadingTest(working, named);
  for (const page of named) {
    page.label = withoutCount(String(page.menu?.at(-1)), page);
    const steps = page.menu?.slice(0, -1) ?? [];
    const trail = saysNothing(page) ? steps.slice(steps.findLastIndex(isHeading) + 1) : steps;
    const { trail: crumbs = [], up } = page;
    const last = trail.at(-1);
    if (last === undefined || crumbs.length > trail.length || crumbs.includes(last)) continue;
    if (up !== undefined && crumbs.includes(up)) page.up = undefined;
    page.trail = trail;
  }
}

/** A shop's menu says how many products each category has. */
function withoutCount(word: string, { title }: SitePage): string {
  return title.includes(word) ? word : word.replace(/ \(\d+\)$/, "");
}

const isHeading = (step: Step | undefined): step is string => typeof step === "string";

/** The heading that a page's menu begins with, if it has one. */
function topOf({ menu = [] }: SitePage): string | undefined {
  return menu.length > 1 && isHeading(menu[0]) ? menu[0] : undefined;
}

/** One item cannot be several pages of a folder. Such an item is "English" or "Read", which leads to any page. */
function withoutShared(named: SitePage[]): SitePage[] {
  const shared = new Set<string>();
  const owners = new Map<string, string>();
  for (const { menu, folder, own } of named) {
    const item = JSON.stringify(menu);
    const owner = owners.get(folder + item) ?? own;
    owners.set(folder + item, owner);
    if (owner !== own) shared.add(item);
  }
  return named.filter(({ menu }) => !shared.has(JSON.stringify(menu)));
}

/** A blog's sidebar has boxes such as "Recent posts" and "Categories", which are no parts of the site. */
function idleHeadingTest(working: SitePage[], named: SitePage[]): (page: SitePage) => boolean {
  const idle = new Set<SitePage>();
  const sizes = new Map<string, number>();
  for (const { folder, depth } of working) if (depth !== null) tally(sizes, folder);

  for (const [folder, members] of groupBy(named, ({ folder }) => folder)) {
    const isUnderOne = groupBy(members, topOf).size === 1;
    const isChoice = isUnderOne && members.length < LEAST_COVERAGE * (sizes.get(folder) ?? 0);
    for (const page of members) {
      const isPost = page.looksLike === "post" || page.role === "archive" || isBlogFolder(folder);
      if (topOf(page) && (isPost || isChoice || (isUnderOne && page.looksLike))) idle.add(page);
    }
  }
  for (const members of groupBy(named, topOf).values()) {
    if (members.length < Math.max(TITLE.least, TITLE.share * named.length)) continue;
    for (const page of members) page.menu = page.menu?.slice(1);
  }
  return (page) => idle.has(page);
}

/**
 * By page: the folder that has a sidebar of its own, as `/guide/` and `/api/` may. Its headings belong under it,
 * and are not those of the same name in another.
 */
export function findSidebarFolders({ pages, links }: SiteOutline, start: SitePage): Map<SitePage, string> {
  const headed = pages.filter((page) => page.menu && page.main === page && isHeading(page.trail?.[0]));
  const byFolder = groupBy(headed, (page) => topFolderOf(page, start));
  const refused = new Set<string | undefined>();
  for (const members of groupBy(headed, ({ trail }) => trail?.[0]).values()) {
    const [first, ...others] = groupBy(members, (page) => topFolderOf(page, start) ?? "");
    for (const [folder, [page]] of others) {
      const [a = START, b = START] = [first?.[1][0]?.id, page?.id];
      // Pages of one sidebar link to each other, so this one reaches beyond the folder.
      if (links.has(a, b) && links.has(b, a)) refused.add(folder).add(first?.[0]);
    }
  }

  const folders = new Map<SitePage, string>();
  for (const [folder, members] of byFolder) {
    const headings = new Set(members.map(({ trail }) => trail?.[0]));
    if (headings.size > 1 && !refused.has(folder)) for (const page of members) folders.set(page, folder);
  }
  return folders;
}
