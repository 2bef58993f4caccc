import { remembering, tally } from "../lists.ts";
import { folderAbove, isBlogFolder, nameOfFolder, originOf } from "../url/page-address.ts";
import type { Work } from "../work.ts";
import { type Forest, NOWHERE, START } from "./forest.ts";
import { canHead, listedBy, type SiteOutline, type SitePage } from "./site.ts";

/** A listing links to this share of a folder's pages, and this share of its links lead there. */
const LISTING = { coverage: 0.5, focus: 0.3, least: 3 };

interface Listings {
  /** By the kind of page: the page that lists most of them, as `/shop/` lists those in `/product/`. */
  byFolder: Map<string, SitePage>;
  /** For pages whose addresses have no folder or date: the list of several pages that they are items of. */
  feeds: Map<SitePage, SitePage>;
}

interface Kind {
  name: string;
  /** How many pages are of it, and how many of them its best listing so far links to. */
  size: number;
  coverage: number;
}

/** Posts differ from the other pages of their folder by their dates. */
function kindOf({ folder, looksLike }: SitePage): string {
  return looksLike === "post" ? `${folder} post` : folder;
}

export function* findListings(site: SiteOutline, start: SitePage): Work<Listings> {
  const isItem = (page: SitePage): boolean =>
    page.main === page &&
    page.verdict === "ok" &&
    !page.isInMenu &&
    !page.isTool &&
    (page.looksLike ?? "post") === "post";
  const kindNamed = remembering((name): Kind => ({ name, size: 0, coverage: 0 }));
  // Most of a crawl's links pass through here, so each page's kind is looked up once.
  const kinds = site.pages.map((page) => (isItem(page) ? kindNamed(kindOf(page)) : undefined));
  for (const kind of kinds) if (kind) kind.size++;

  const listings: Listings = { byFolder: new Map(), feeds: new Map() };
  const feedSizes = new Map<SitePage, number>();
  for (const list of site.pages) {
    yield;
    if (!canHead(list) || list.isTool || list.looksLike || site.links.countFrom(list.id) < LISTING.least)
      continue;
    const items = [...listedBy(site, list, (id) => kinds[id] !== undefined)];
    const counts = new Map<Kind | undefined, number>();
    for (const { id } of list === start ? [] : items) tally(counts, kinds[id]);
    for (const [kind, count] of counts) {
      if (!kind || count <= kind.coverage) continue;
      const least = Math.max(LISTING.least, LISTING.coverage * kind.size, LISTING.focus * items.length);
      if (count < least || `${list.folder}/`.startsWith(`${kind.name}/`)) continue;
      kind.coverage = count;
      listings.byFolder.set(kind.name, list);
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

/** A folder without a page of its own is a section if it holds this many pages, and more than one subfolder. */
const LEAST_IN_FOLDER = 3;

/** A folder such as `/w/` has no name worth showing. */
const SHORTEST_NAME = 3;

/** Knows where the pages of each folder belong: under its index page, the page that lists them, or a heading. */
export class Folders {
  readonly #forest: Forest;
  readonly #listings: Listings;
  readonly #start: SitePage;
  /** By folder: what a menu calls it. */
  readonly #names: Record<string, string>;
  readonly #indexes = new Map<string, SitePage>();
  /** By folder: the pages anywhere below it, and the pages and folders directly in it. */
  readonly #sizes = new Map<string, number>();
  readonly #members = new Map<string, number>();
  readonly #heads: Set<SitePage>;

  constructor(
    { pages }: SiteOutline,
    start: SitePage,
    forest: Forest,
    listings: Listings,
    names: Record<string, string>,
  ) {
    this.#names = names;
    this.#forest = forest;
    this.#listings = listings;
    this.#start = start;
    for (const page of pages)
      if (page.main === page && page.verdict === "ok" && !page.isTool) this.#count(page.folder);
    for (const page of pages) {
      const isIndex = this.#sizes.has(page.own) && !this.#indexes.has(page.own);
      if (isIndex && page.main.verdict === "ok" && page.main.depth !== null)
        this.#indexes.set(page.own, page.main);
    }
    this.#findChapters(pages);
    this.#heads = new Set([...this.#indexes.values(), ...listings.byFolder.values()]);
  }

  /** The index page of a folder may be just one page of a chapter in the folder's sidebar, and so heads nothing. */
  demote({ own }: SitePage): void {
    this.#indexes.delete(own);
    this.#listings.byFolder.delete(own);
  }

  indexOf(folder: string): SitePage | undefined {
    return this.#indexes.get(folder);
  }

  /** Whether it is the index or the listing of a folder. */
  isHead(page: SitePage): boolean {
    return this.#heads.has(page);
  }

  /** Where a page belongs by its kind. Nowhere for one beside the start page, of which its folder says nothing. */
  pageHomeOf(page: SitePage): number {
    if (this.#indexes.get(page.folder) === page) return this.homeOf(folderAbove(page.folder) ?? page.folder);
    const feed = this.#listings.feeds.get(page);
    if (feed && feed.id !== START) return feed.id;
    if (!feed && page.looksLike !== "post") return this.homeOf(page.folder);

    const index = this.#indexes.get(page.folder);
    const head =
      index && index.id !== START && canHead(index) ? index : this.#listings.byFolder.get(kindOf(page));
    if (head) return head.id;
    const home = isBlogFolder(page.folder) ? this.homeOf(page.folder) : NOWHERE;
    return home === NOWHERE ? this.#forest.heading("Posts", START) : home;
  }

  /** Where an archive or a tool page belongs: in the section that its folder lies in, or else under a heading. */
  apart(name: string, page: SitePage): number {
    const index = this.#indexes.get(page.folder);
    if (index && index.id !== START && index.isTool === page.isTool) return index.id;
    const outer = page.isTool ? NOWHERE : this.homeOf(folderAbove(page.folder) ?? page.folder);

    const heading = outer === NOWHERE ? this.#forest.heading(name, START) : outer;
    const kind = nameOfFolder(page.folder);
    const isTop = page.folder === this.#start.folder || page.folder === originOf(page.folder);
    return isTop || kind.length < SHORTEST_NAME ? heading : this.#forest.heading(kind, heading);
  }

  homeOf(folder: string): number {
    const index = this.#indexes.get(folder);
    const isAroundStart = `${this.#start.folder}/`.startsWith(`${folder}/`) || folder === this.#start.own;
    if (index?.id === START || folder === originOf(this.#start.own)) return NOWHERE;
    const head = index ?? (isAroundStart ? undefined : this.#listings.byFolder.get(folder));
    if (head || isAroundStart) return head?.id ?? NOWHERE;

    const above = folderAbove(folder);
    const outer = above === undefined ? NOWHERE : this.homeOf(above);
    const isSection =
      (this.#sizes.get(folder) ?? 0) >= LEAST_IN_FOLDER && (this.#members.get(folder) ?? 0) > 1;
    const name = this.#names[folder] ?? nameOfFolder(folder);
    return isSection ? this.#forest.heading(name, Math.max(outer, START)) : outer;
  }

  /** A folder without an index page may hold a chapter's page, under which the site puts most of the others. */
  #findChapters(pages: SitePage[]): void {
    const counts = new Map<SitePage, number>();
    for (const { trail = [], folder } of pages) {
      const head = typeof trail[0] === "number" ? pages[trail[0]] : undefined;
      if (head?.folder !== folder || folder === this.#start.folder || this.#indexes.has(folder)) continue;
      const isMost = 2 * tally(counts, head) > (this.#sizes.get(folder) ?? 0);
      if (isMost && canHead(head)) this.#indexes.set(folder, head);
    }
  }

  #count(own: string): void {
    let isNew = true;
    for (let folder: string | undefined = own; folder !== undefined; folder = folderAbove(folder)) {
      if (isNew) tally(this.#members, folder);
      isNew = tally(this.#sizes, folder) === 1;
    }
  }
}
