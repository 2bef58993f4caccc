import { groupBy } from "../lists.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import type { Folders } from "./folders.ts";
import { type Forest, START } from "./forest.ts";
import { canHead, leadsElsewhere, listedBy, type SiteOutline, type SitePage } from "./site.ts";

/** What speaks for a category as a page's own. Each sign outweighs those after it. */
const MERIT = { linkBack: 1000, level: 10 };
/** Of equal categories, the one nearest this size is taken: not the one that holds everything, nor one of one page. */
const USUAL_SIZE = 20;

const isCategory = (page: SitePage): boolean => page.looksLike === "category" && page.id !== START;

/** Hangs each post, product or article from one of the categories that list it, and each category from the one above. */
export function* hangInCategories(site: SiteOutline, forest: Forest, folders: Folders): Work<void> {
  const categories = site.pages.filter((page) => isCategory(page) && canHead(page));
  const best = new Map<SitePage, { category: SitePage; merit: number }>();
  for (const category of categories) {
    const items = [...listedBy(site, category)].filter((page) => !folders.isHead(page) && isItem(page));
    const fit = MERIT.level * levelOf(category) - Math.abs(Math.log(items.length / USUAL_SIZE));
    for (const item of items) {
      const linksBack = site.links.has(item.id, category.id) && !category.isInMenu;
      // A category's template links to pages of the menu, and to others that say they lie at the top.
      // A page that is both, such as a site map, belongs to no category even if it links to one.
      if (Number(item.isInMenu) + Number(item.up === START) > Number(linksBack)) continue;
      const merit = fit + (linksBack ? MERIT.linkBack : 0);
      if (merit > (best.get(item)?.merit ?? -Infinity)) best.set(item, { category, merit });
    }
    yield HEAVY_STEP;
  }
  for (const [item, { category }] of best) forest.hang(item.id, category.id);

  nestCategories(site, forest, folders, categories);
  // The others go where most of their items would lie without them: in the blog, or in the shop.
  const itemsByFolder = groupBy(best.keys(), (item) => topOf(site, forest, best.get(item)?.category)?.folder);
  const homes = new Map(
    Array.from(itemsByFolder, ([folder, items]) => [folder, folders.pageHomeOf(typicalOf(items))]),
  );
  for (const { id, folder } of categories) {
    const home = homes.get(folder);
    if (home !== undefined) forest.hang(id, Math.max(home, START));
  }
}

function isItem(page: SitePage): boolean {
  return page.verdict === "ok" && !isCategory(page) && !leadsElsewhere(page);
}

function levelOf({ own, trail = [] }: SitePage): number {
  return own.split("/").length + trail.length;
}

/** A wiki's categories have no folders. A parent and its child link to each other, and the parent has more such links. */
function nestCategories(site: SiteOutline, forest: Forest, folders: Folders, categories: SitePage[]): void {
  const relativesOf = (category: SitePage): SitePage[] =>
    [...listedBy(site, category)].filter(
      (other) => isCategory(other) && canHead(other) && site.links.has(other.id, category.id),
    );
  const relatives = new Map(
    categories.map((each) => [each, each.folder.endsWith(":") ? relativesOf(each) : []]),
  );
  for (const [category, others] of relatives) {
    const index = folders.indexOf(category.folder);
    const above =
      index && isCategory(index)
        ? index
        : others.find((other) => (relatives.get(other)?.length ?? 0) > others.length);
    if (above) forest.hang(category.id, above.id);
  }
}

/** The highest category that a category lies in. */
function topOf({ pages }: SiteOutline, forest: Forest, category: SitePage | undefined): SitePage | undefined {
  let top = category;
  for (let above = top; above && isCategory(above); above = pages[forest.parents[above.id] ?? START])
    top = above;
  return top;
}

/** One of those in the folder that holds most. */
function typicalOf(items: SitePage[]): SitePage {
  const groups = [...groupBy(items, ({ folder }) => folder).values()];
  return groups.reduce((most, group) => (group.length > most.length ? group : most))[0] as SitePage;
}
