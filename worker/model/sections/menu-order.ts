import { append } from "../lists.ts";
import { type CrawlData, destinationOf } from "../store/crawl-data.ts";
import type { Id } from "../store/entry.ts";
import { ROLE, type Sections } from "./sections.ts";

/** Links to the previous and the next page are in the menu too, and name two siblings at most. */
const LEAST_IN_MENU = 3;

export interface MenuOrder {
  /** By place: those below it. First come those that a menu names, and then the others as they were found. */
  children: Map<number, number[]>;
  inMenu: Set<number>;
}

/** Orders a tree of sections as the site's menus do. A saved graph has no crawl, and so no menus. */
export function menuOrder({ parents, roles, pageCount }: Sections, crawl?: CrawlData): MenuOrder {
  const children = new Map<number, number[]>();
  /** By place: the page in it that was found first. */
  const firstPages = new Map<number, number>();
  for (let page = 1; page < pageCount; page++) {
    if (roles[page] === ROLE.copy) continue;
    for (let place = page; place > 0 && !firstPages.has(place); place = parents[place] ?? 0) {
      firstPages.set(place, page);
      append(children, parents[place] ?? 0, place);
    }
  }

  const inMenu = new Set<number>();
  if (!crawl) return { children, inMenu };
  const menuOf = menusIn(crawl);
  function childHolding(page: number, parent: number): number[] {
    let place = page;
    while (place > 0 && parents[place] !== parent) place = parents[place] ?? 0;
    return place > 0 && roles[place] !== ROLE.copy ? [place] : [];
  }
  for (const [parent, found] of children) {
    if (found.length < 2) continue;
    // A sidebar often shows a section's pages only from within that section.
    const witnesses = [
      0,
      parent,
      ...found.slice(0, LEAST_IN_MENU).map((place) => firstPages.get(place) ?? 0),
    ];
    const menus = witnesses.map((page) => new Set(menuOf(page).flatMap((to) => childHolding(to, parent))));
    const fullest = menus.reduce((best, menu) => (menu.size > best.size ? menu : best));
    if (fullest.size < Math.min(LEAST_IN_MENU, found.length)) continue;
    for (const place of fullest) inMenu.add(place);
    children.set(parent, [...new Set([...fullest, ...found])]);
  }
  return { children, inMenu };
}

/** Gives the pages that a page's menus lead to, in their order. */
function menusIn(crawl: CrawlData): (page: number) => number[] {
  const entries = Array.from(crawl.nodes(), ({ id }) => id);
  const pages = new Map<Id, number[]>();
  function pageAt(id: Id): number[] {
    const page = pages.get(id) ?? [destinationOf(crawl, crawl.entry(id)).entry.node ?? 0];
    pages.set(id, page);
    return page;
  }
  return (page) => {
    const entry = entries[page];
    const links = entry === undefined ? [] : crawl.links(entry);
    return links.flatMap(({ to, kind, region }) => (kind === "page" && region === "menu" ? pageAt(to) : []));
  };
}
