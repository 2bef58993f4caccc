// Each edition is arranged as a site of its own, so no section can mix two. Their trees are then joined.

import type { Edition } from "../editions/edition.ts";
import { groupBy } from "../lists.ts";
import { PageLinks } from "../store/pages/page-links.ts";
import { folderPathOf } from "../url/folder-path.ts";
import { folderAbove } from "../url/page-address.ts";
import type { Work } from "../work.ts";
import { arrange, NOT_LINKED } from "./choose.ts";
import { NOWHERE, START } from "./forest.ts";
import { readMenus } from "./menus.ts";
import { ROLE, type SectionPage, type Sections, type Step } from "./sections.ts";
import { outlineOf, type SiteOutline } from "./site.ts";
import { TwinPlaces } from "./twins.ts";

/** An edition as a site of its own, whose start is the head of its branch. */
interface Branch {
  edition: Edition;
  /** By page of that site: its id in the whole. The head has none if it is only a heading. */
  ids: number[];
  pages: SectionPage[];
  links: PageLinks;
}

/** Arranges a site's pages in one tree, in which each edition but the start's is a branch. */
export function* chooseSections(
  given: SectionPage[],
  links: PageLinks,
  editions: Edition[] = [],
): Work<Sections> {
  if (editions.length < 2) return yield* arrange(yield* siteOf(given, links));

  const known = new Set(editions.map(({ id }) => id));
  const members = groupBy(given.keys(), (id) => {
    const edition = given[id]?.edition ?? "";
    return id !== START && known.has(edition) ? edition : "";
  });
  const tree = new JoinedTree(given.length);
  const twins = new TwinPlaces();
  for (const edition of bestKnownFirst(editions, members, given)) {
    const branch = yield* branchOf(edition, members.get(edition.id) ?? [], given, links);
    const site = yield* siteOf(branch.pages, branch.links);
    const documents = branch.ids.map((id) => given[id]?.twinOf ?? id);
    twins.lend(site.pages, documents);
    const sections = yield* arrange(site, edition.folders);
    twins.learn(site.pages, documents, sections);
    tree.add(branch, sections);
  }
  return tree.joined(editions);
}

function* siteOf(pages: SectionPage[], links: PageLinks): Work<SiteOutline> {
  const site = yield* outlineOf(pages, links);
  readMenus(site.pages);
  yield pages.length;
  return site;
}

/** Those that have any page. The best known has the most pages that say where they belong, or else the most pages. */
function bestKnownFirst(
  editions: Edition[],
  members: Map<string, number[]>,
  given: SectionPage[],
): Edition[] {
  const saysPlace = ({ up, trail, menu = [] }: SectionPage): boolean =>
    up !== undefined || !!trail || menu.length > 1;
  const measured = editions.flatMap((edition) => {
    const pages = members.get(edition.id)?.flatMap((id) => given[id] ?? []);
    return pages ? { edition, placed: pages.filter(saysPlace).length, size: pages.length } : [];
  });
  return measured.sort((a, b) => b.placed - a.placed || b.size - a.size).map(({ edition }) => edition);
}

function* branchOf(edition: Edition, members: number[], given: SectionPage[], all: PageLinks): Work<Branch> {
  const working = members.flatMap((id) => (given[id]?.verdict === "ok" ? given[id] : []));
  const folder = commonFolderOf(working, edition.url);
  const head = edition.id === "" ? START : frontOf(edition, folder, given, members);
  const ids = [head, ...members.filter((id) => id !== head)];
  const local = new Map(ids.map((id, at) => [id, at]));
  const localId = (id?: number): number | undefined => (id === undefined ? undefined : local.get(id));
  // What lies at the top of the site lies at the top of its edition. Steps in other editions are passed over.
  const localSteps = (steps?: Step[]): Step[] | undefined =>
    steps?.flatMap((step) => (typeof step === "string" ? step : localId(step) || []));
  // An old version that is kept from search engines has the shape of the others all the same.
  const isHidden =
    edition.id !== "" && 2 * working.filter(({ indexable }) => indexable).length < working.length;

  const heading: SectionPage = { url: `${folder}/`, title: "", depth: 0, verdict: "ok", role: "content" };
  const pages: SectionPage[] = [];
  const links = new PageLinks(ids.length);
  for (const id of ids) {
    const page = given[id] ?? heading;
    pages.push({
      ...page,
      up: page.up === START ? START : localId(page.up),
      trail: localSteps(page.trail),
      menu: localSteps(page.menu),
      copyOf: localId(page.copyOf),
      indexable: isHidden ? undefined : page.indexable,
    });
    links.add(id === NOWHERE ? [] : all.from(id).map((target) => local.get(target) ?? NOWHERE));
    yield;
  }
  return { edition, ids, pages, links };
}

/** The page that heads an edition. A version's first page is often just one of a chapter's, and stays there. */
function frontOf(
  { home = NOWHERE }: Edition,
  folder: string,
  given: SectionPage[],
  members: number[],
): number {
  const page = members.includes(home) ? given[home] : undefined;
  if (page?.verdict !== "ok" || page.depth === null) return NOWHERE;
  const isInChapter = (page.menu?.length ?? 0) > 1;
  return page.twinOf === START || (!isInChapter && folderPathOf(page.url).own === folder) ? home : NOWHERE;
}

function commonFolderOf(pages: SectionPage[], front: string): string {
  let folder = folderPathOf(front).own;
  for (const { url } of pages) {
    const inner = `${folderPathOf(url).own}/`;
    while (!inner.startsWith(`${folder}/`) && folderAbove(folder)) folder = folderAbove(folder) ?? folder;
  }
  return folder;
}

class JoinedTree {
  readonly #pageCount: number;
  readonly #parents: number[];
  readonly #roles: number[];
  readonly #names: string[];
  /** By edition: the head of its branch, and the heading of its pages that no click leads to. */
  readonly #heads = new Map<string, number>();
  readonly #orphans = new Map<string, number>();

  constructor(pageCount: number) {
    this.#pageCount = pageCount;
    this.#parents = new Array(pageCount).fill(NOWHERE);
    this.#roles = new Array(pageCount).fill(ROLE.content);
    this.#names = new Array(pageCount).fill("");
  }

  add({ edition, ids }: Branch, { parents, roles, names, orphans }: Sections): void {
    let next = this.#parents.length;
    const places = names.map((_, at) => ((ids[at] ?? NOWHERE) === NOWHERE ? next++ : (ids[at] as number)));
    for (const [at, place] of places.entries()) {
      this.#parents[place] = places[parents[at] ?? NOWHERE] ?? NOWHERE;
      this.#roles[place] = roles[at] ?? ROLE.content;
      this.#names[place] = names[at] ?? "";
    }
    this.#heads.set(edition.id, places[START] ?? START);
    if (orphans !== NOWHERE) this.#orphans.set(edition.id, places[orphans] ?? NOWHERE);
  }

  joined(editions: Edition[]): Sections {
    let orphans = this.#orphans.get("") ?? NOWHERE;
    const heads = new Map([["", START]]);
    for (const { id, name, label, parent = "", home = START } of editions) {
      // A start page that only chooses a language has that of its own edition below it too.
      if (id === "" && this.#parents[home] === START && this.#roles[home] !== ROLE.copy)
        this.#names[home] = label;
      const head = this.#heads.get(id);
      if (id === "" || head === undefined) continue;
      this.#hang(head, heads.get(parent) ?? START, label);
      heads.set(id, head);

      const unlinked = this.#orphans.get(id);
      if (unlinked === undefined) continue;
      if (orphans === NOWHERE) orphans = this.#hang(this.#parents.length, START, NOT_LINKED);
      this.#hang(unlinked, orphans, name);
    }
    const [parents, roles] = [Int32Array.from(this.#parents), Uint8Array.from(this.#roles)];
    return { pageCount: this.#pageCount, parents, roles, names: this.#names, orphans };
  }

  #hang(place: number, parent: number, name: string): number {
    this.#parents[place] = parent;
    this.#names[place] = name;
    this.#roles[place] ??= ROLE.content;
    return place;
  }
}
