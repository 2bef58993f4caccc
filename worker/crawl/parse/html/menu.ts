// A sidebar differs from page to page, and may have thousands of links. So a page keeps only its own way through it.

import { isVersion, languageNamedBy } from "../../../model/editions/marks.ts";
import type { Crumb, ParsedContent } from "../../../model/store/entry.ts";
import { withoutPermalink } from "../../../model/text.ts";
import { folderPathOf } from "../../../model/url/folder-path.ts";
import type { WrittenLink } from "../found-links.ts";
import type { Resolve } from "../resolve.ts";
import { scanTags } from "../tags.ts";
import { resolveCrumb } from "./breadcrumbs.ts";
import { MenuLog, type WrittenMenu } from "./menu-log.ts";
import { type MenuEntry, outlineOf } from "./menu-outline.ts";
import { hasWords, leadsAway, type MenuItem, type MenuPart, partsOf } from "./menu-parts.ts";

const MOST_TRAILS = 2000;
const DEEPEST_TRAIL = 6;
const MOST_OWN_LINKS = 10;
const LONGEST_SWITCHER = 60;
/** A link that has the words of the page's heading is preferred to one that lies a level deeper, but not two. */
const HEADING_MERIT = 1.5;
/** So much of a frame's text is that of its links, if it is a menu. */
const LINKED_SHARE = 0.7;
const MAY_MARK_CURRENT = /current|active|selected/;
const OPENS_IN_FRAME = /\starget=["']?(?!_blank|_self|_new)\w/i;
const ENDS_IN_ENTRY = /<li\b[^<>]*>\s*<a\b[^<>]*$/i;
const LONGEST_TAGS = 300;

export interface MenuPage {
  html: string;
  url: string;
  isStart: boolean;
  content: ParsedContent;
  menus: WrittenMenu[];
  links: WrittenLink[];
  /** The hrefs that lead to the page itself. */
  ownHrefs: Set<string>;
  resolve: Resolve;
}

/** A menu may spell a page's address in another way than the one that it is served at, as `/a` for `/a/`. */
export function sameAddressTest(url: string): (other: string) => boolean {
  const own = stemOf(url);
  const [start = own] = own.split("?", 1);
  const longest = own.length + "/default.aspx".length;
  return (other) => other.length <= longest && other.startsWith(start) && stemOf(other) === own;
}

function stemOf(url: string): string {
  return url.includes("#") ? url : folderPathOf(url).own;
}

/** Trails through a page's menus, each with the item that it leads to: see `ParsedContent.submenus`. */
export function readSubmenus(page: MenuPage): Crumb[][] {
  const { html, url, isStart, resolve } = page;
  const crumbsOf = (trail: MenuEntry[]): Crumb[] => trail.map((entry) => crumbOf(entry, resolve));
  if (!isStart && isFramedMenu(page)) return allTrails(wholePage(html)).map(crumbsOf);

  const worthReading = page.menus.filter((menu) => isStart || mayHoldOwn(menu, page));
  const menus = worthReading.flatMap(({ tokens }) => partsOf(tokens, html));
  const own = ownTrail(menus, page) ?? unmarkedTrail(page);
  const trails = own?.length ? [crumbsOf(own)] : [];
  trails[0]?.at(-1)?.splice(1, 1, url);
  if (!isStart) return trails;
  // The start's menu speaks for the pages that do not show it. Its top level also holds "Next" and "Log in".
  const nested = allTrails(menus).filter(({ length }) => length > 1);
  return trails.concat(nested.map(crumbsOf));
}

/** A group that has no page often links to its first one, which then stands in it too. */
function crumbOf(entry: MenuEntry, resolve: Resolve): Crumb {
  const { name, href } = entry.item;
  const leadsTo = ({ item, below }: MenuEntry): boolean => item.href === href || below.some(leadsTo);
  const hasPage = leadsAway(entry.item) && !entry.below.some(leadsTo);
  const address = hasPage ? resolve(href ?? "") : undefined;
  const [shown] = resolveCrumb({ name }, resolve);
  return address && !address.invalid && !address.fragment ? [shown, address.url] : [shown];
}

/** An entry of a menu, with those above it and those beside it. */
interface Found {
  entry: MenuEntry;
  above: MenuEntry[];
  siblings: MenuEntry[];
}

const trailOf = ({ above, entry }: Found): MenuEntry[] => [...above, entry];

function allTrails(menus: MenuPart[]): MenuEntry[][] {
  return findEntries(menus, ({ item }) => leadsAway(item))
    .slice(0, MOST_TRAILS)
    .map(trailOf);
}

function findEntries(
  menus: MenuPart[],
  isWanted: (entry: MenuEntry, siblings: MenuEntry[]) => boolean,
): Found[] {
  const found: Found[] = [];
  function walk(siblings: MenuEntry[], above: MenuEntry[]): void {
    for (const entry of siblings) {
      const { item, below } = entry;
      if (isWanted(entry, siblings) && hasWords(item.name) && !item.namesLanguage)
        found.push({ entry, above, siblings });
      if (below.length === 0 || above.length + 1 >= DEEPEST_TRAIL) continue;
      // A switcher is named for the version that is shown, and may also hold "All versions".
      const isNumber =
        above.length === 0 && /\d/.test(item.name) && isVersion(item.name.trim().toLowerCase());
      walk(below, isNumber ? above : [...above, entry]);
    }
  }
  for (const menu of menus) {
    const entries = outlineOf(menu);
    // One link alone is no menu, but the page's title or date.
    if (entries.length > 1 || entries[0]?.below.length) walk(entries, []);
  }
  return found;
}

/** A page may stand in a sidebar, a bar at the top and a switcher. The deepest counts, and then the longest list. */
function ownTrail(menus: MenuPart[], page: MenuPage): MenuEntry[] | undefined {
  const isOwn = ({ item }: MenuEntry): boolean =>
    leadsAway(item) ? page.ownHrefs.has(item.href ?? "") : item.isCurrent && isBare(item);
  const holdsOwn = (entry: MenuEntry): boolean => isOwn(entry) || entry.below.some(holdsOwn);
  const meritOf = ({ entry, above }: Found): number =>
    above.length + (isInHeading(entry, page) ? HEADING_MERIT : 0);
  // A page's own item may be marked by nothing but the lack of a link.
  const isUnlinked = (entry: MenuEntry, siblings: MenuEntry[]): boolean =>
    isBare(entry.item) &&
    entry.isListed &&
    entry.below.length === 0 &&
    wordsOf(entry, page) === headingOf(page) &&
    siblings.some(({ item }) => leadsAway(item));
  const [best] = findEntries(menus, (entry, siblings) =>
    isOwn(entry) ? !entry.below.some(holdsOwn) : isUnlinked(entry, siblings),
  )
    .slice(0, MOST_OWN_LINKS)
    .filter((found) => !isSwitcher(found, page))
    .sort((a, b) => meritOf(b) - meritOf(a) || b.siblings.length - a.siblings.length);
  return best && trailOf(best);
}

const isBare = ({ href = "#" }: MenuItem): boolean => href === "#";

function wordsOf({ item }: MenuEntry, { resolve }: MenuPage): string {
  return resolveCrumb({ name: item.name }, resolve)[0].toLowerCase();
}

function headingOf({ content }: MenuPage): string {
  return withoutPermalink(content.heading ?? content.title ?? "").toLowerCase();
}

const isInHeading = (entry: MenuEntry, page: MenuPage): boolean =>
  headingOf(page).includes(wordsOf(entry, page));

/**
 * Whether the page's own item is named for a language or a version that the page is not about, or most links
 * beside it lead to its namesakes in other folders, as `/de/setup` does from `/setup`.
 */
function isSwitcher({ entry, siblings }: Found, page: MenuPage): boolean {
  const { url, ownHrefs } = page;
  const word = wordsOf(entry, page).replace(/ \(.*\)$/, "");
  if (!isInHeading(entry, page) && (isVersion(word) || languageNamedBy(word))) return true;
  if (siblings.length > LONGEST_SWITCHER) return false;

  const nameOf = (address: string): string => stemOf(address).replace(/.*\//, "");
  const name = nameOf(url);
  const others = siblings.flatMap(({ item }) => (leadsAway(item) ? (item.href ?? []) : []));
  const leaving = others.filter((href) => !ownHrefs.has(href));
  const namesakes = leaving.filter((href) => href.includes(name) && nameOf(href) === name);
  return namesakes.length > 0 && 2 * namesakes.length >= leaving.length;
}

/** Spares the reading of a menu that has neither a link to the page nor a sign of an item that stands for it. */
function mayHoldOwn({ links, start, end }: WrittenMenu, { html, ownHrefs, content }: MenuPage): boolean {
  if (links.some(({ href }) => href !== "#" && ownHrefs.has(href))) return true;
  if (!links.some(({ href, kind }) => kind === "page" && !href.startsWith("#"))) return false;
  const written = html.slice(start, end);
  return MAY_MARK_CURRENT.test(written) || written.includes(`>${content.heading}<`);
}

/** A page that is little but links, which open in another frame. */
function isFramedMenu({ html, links, content: { textLength = 0 }, menus }: MenuPage): boolean {
  if (menus.length > 0 && textLength > 0) return false;
  const linked = links.reduce((sum, { kind, text }) => sum + (kind === "page" ? text.length : 0), 0);
  return linked >= LINKED_SHARE * textLength && OPENS_IN_FRAME.test(html);
}

/** A list in which a page links to itself is a menu, even if nothing marks it as one. Headings near it may be prose. */
function unmarkedTrail(page: MenuPage): MenuEntry[] | undefined {
  const { html, ownHrefs, links, menus } = page;
  if (ownHrefs.size === 0) return undefined;
  const own = links.filter(
    ({ href, region }) => region && region !== "footer" && href !== "#" && ownHrefs.has(href),
  );
  const isListed = own.slice(0, MOST_OWN_LINKS).some((link) => {
    const at = menus.some((menu) => menu.links.includes(link)) ? -1 : html.indexOf(`href="${link.href}"`);
    return at !== -1 && ENDS_IN_ENTRY.test(html.slice(Math.max(0, at - LONGEST_TAGS), at));
  });
  return isListed ? ownTrail(wholePage(html), page)?.filter((entry) => entry.isListed) : undefined;
}

/** Reads a whole page as one menu. */
function wholePage(html: string): MenuPart[] {
  const log = new MenuLog([]);
  log.begin(0);
  scanTags(html, log);
  return partsOf(log.current?.tokens ?? [], html);
}
