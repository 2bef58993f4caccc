import { tally } from "../lists.ts";
import type { Work } from "../work.ts";
import { NOWHERE } from "./forest.ts";
import { leadsElsewhere, linkedFrom, type SiteOutline, type SitePage } from "./site.ts";

/** How much each sign counts in the score of a possible parent. */
const WEIGHT = { closeness: 2, linkBack: 2, focus: 3, links: 0.25, unfit: -100 };
/** Added to a page's number of links, so that a page with only one or two does not get a high focus. */
const FOCUS_PRIOR = 5;

/**
 * By page: the likeliest parent among the pages that link to it from one click nearer the start. The first of
 * those would be a poor choice, since a site's A to Z index would then be the parent of everything. A parent
 * scores for a similar address, for a link back from the child, and for its focus: the share of its links
 * that lead into the child's folder. Links to pages in the site's menus say nothing, and are not counted.
 */
export function* guessParents(site: SiteOutline): Work<Int32Array> {
  const { pages, links } = site;
  const guesses = new Int32Array(pages.length).fill(NOWHERE);
  const scores = new Float64Array(pages.length).fill(-Infinity);
  for (const source of pages) {
    yield;
    const linked = linkedFrom(site, source);
    const children = linked.filter(({ depth }) => source.depth !== null && depth === source.depth + 1);
    if (children.length === 0) continue;

    const parent = source.main;
    const targets = linked.filter(({ isInMenu }) => !isInMenu);
    const inFolder = new Map<string, number>();
    for (const { folder } of targets) tally(inFolder, folder);
    const breadth = WEIGHT.links * Math.log2(1 + targets.length);
    for (const { main: child } of children) {
      // A page with many links is a table of contents, and a good parent, if the child links back to it. If
      // not, it is probably an index of the whole site, and its many links count against it.
      const linksBack = !source.isInMenu && links.has(child.id, parent.id);
      const score =
        WEIGHT.closeness * closeness(parent, child) +
        (WEIGHT.focus * (inFolder.get(child.folder) ?? 0)) / (targets.length + FOCUS_PRIOR) +
        (linksBack ? WEIGHT.linkBack + breadth : -breadth) +
        (leadsElsewhere(parent) ? WEIGHT.unfit : 0);
      if (child === parent || score <= (scores[child.id] ?? 0)) continue;
      scores[child.id] = score;
      guesses[child.id] = parent.id;
    }
  }
  return guesses;
}

/** How well one page suits as another's parent: the folders that they share, less those that only the parent has. */
function closeness(parent: SitePage, child: SitePage): number {
  if (parent.folder === child.folder || parent.own === child.folder)
    return levelOf(child.folder) + (parent.own === child.folder ? 0.5 : 0);
  const [ours, theirs] = [`${parent.folder}/`, `${child.folder}/`];
  let same = 0;
  while (same < ours.length && ours[same] === theirs[same]) same++;
  return 2 * (levelOf(ours.slice(0, same)) - 1) - levelOf(parent.folder);
}

function levelOf(folder: string): number {
  let slashes = 0;
  for (let at = folder.indexOf("/"); at !== -1; at = folder.indexOf("/", at + 1)) slashes++;
  return slashes - "//".length;
}
