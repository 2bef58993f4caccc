import { tally } from "../lists.ts";
import type { Work } from "../work.ts";
import { START } from "./forest.ts";
import { canHead, listedBy, type SiteOutline, type SitePage } from "./site.ts";

/** A listing links to this share of a folder's pages, and this share of its links lead there. */
const LISTING = { coverage: 0.5, focus: 0.3, least: 3 };

export interface Listings {
  /** By the kind of page: the page that lists most of them, as `/shop/` lists those in `/product/`. */
  byFolder: Map<string, SitePage>;
  /** For pages whose addresses have no folder or date: the list of several pages that they are items of. */
  feeds: Map<SitePage, SitePage>;
}

/** Posts differ from the other pages of their folder by their dates. */
export function kindOf({ folder, looksLike }: SitePage): string {
  return looksLike === "post" ? `${folder} post` : folder;
}

export function* findListings(site: SiteOutline, start: SitePage): Work<Listings> {
  const isItem = (page: SitePage): boolean =>
    page.main === page &&
    page.verdict === "ok" &&
    !page.isInMenu &&
    !page.isTool &&
    (page.looksLike ?? "post") === "post";
  const sizes = new Map<string, number>();
  for (const page of site.pages) if (isItem(page)) tally(sizes, kindOf(page));

  const listings: Listings = { byFolder: new Map(), feeds: new Map() };
  const coverages = new Map<string, number>();
  const feedSizes = new Map<SitePage, number>();
  for (const list of site.pages) {
    yield;
    if (!canHead(list) || list.isTool || list.looksLike || site.links.countFrom(list.id) < LISTING.least)
      continue;
    const items = [...listedBy(site, list)].filter(isItem);
    const counts = new Map<string, number>();
    for (const item of items) tally(counts, kindOf(item));
    for (const [kind, count] of list === start ? [] : counts) {
      const least = Math.max(
        LISTING.least,
        LISTING.coverage * (sizes.get(kind) ?? 0),
        LISTING.focus * items.length,
      );
      const isInside = `${list.folder}/`.startsWith(`${kind}/`);
      if (isInside || count < least || count <= (coverages.get(kind) ?? 0)) continue;
      coverages.set(kind, count);
      listings.byFolder.set(kind, list);
    }

    // The start page often lists the same posts as a page that is named for them, which is the better head.
    const flat = site.pagers.has(list)
      ? items.filter((item) => kindOf(item) === start.folder || kindOf(item) === start.own)
      : [];
    if (flat.length < LISTING.focus * items.length || flat.length === 0) continue;
    feedSizes.set(list, list.id === START ? flat.length / 2 : flat.length);
    for (const item of flat) {
      const rival = listings.feeds.get(item);
      const isBetter = !rival || (feedSizes.get(rival) ?? 0) < (feedSizes.get(list) ?? 0);
      if (isBetter && item.id !== START && !site.pagers.has(item)) listings.feeds.set(item, list);
    }
  }
  return listings;
}
