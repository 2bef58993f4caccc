// Endless URL spaces. Some show in one URL. The others show in a run of pages, each found by the
// last, that lead only to more of their own kind: a page that leads to anything else ends the run,
// which is what tells a long list of real pages from a trap.

import { tally } from "../../model/lists.ts";
import type { TrapKind } from "../../model/store/entry.ts";
import { listKeyOf } from "../../model/url/pager.ts";
import { percentDecoded } from "../../model/url/parse-url.ts";
import { parametersOf, unescaped } from "../../model/url/query.ts";
import { afterHost, withoutQuery } from "../../model/url/scope.ts";
import { CALENDAR_WORDS, DATE_WORDS } from "../../model/vocabulary/calendar.ts";

const LONGEST_PAGE_URL = 2048;
const MOST_REPEATS = 3;
const MOST_NUMBER_REPEATS = 5;
const LEAST_FACETS = 3;

/** Stylesheets that import stylesheets, and sitemaps that list sitemaps. */
export const DEEPEST_NESTING = 10;

export const LONGEST_RUN = { calendar: 24, facets: 2, repetition: 2, growth: 4, sequence: 1000 } as const;
export type RunKind = keyof typeof LONGEST_RUN;

/** A year, and a month or a week. A word in that place may be a month's name. */
const DATE = /(?<!\d)([12]\d{3})[-/_.](?:0?[1-9]|1[0-2]|w\d\d?|(\p{L}+))(?![\p{L}\d])/giu;

export function trapIn(url: string): TrapKind | undefined {
  if (url.length > LONGEST_PAGE_URL) return "length";
  const segments = withoutQuery(afterHost(url)).split("/");
  if (segments.length <= MOST_REPEATS + 1) return undefined;
  const counts = new Map<string, number>();
  for (const segment of segments.slice(1)) {
    const count = tally(counts, segment);
    if (count > (/^\d+$/.test(segment) ? MOST_NUMBER_REPEATS : MOST_REPEATS)) return "repetition";
  }
  return undefined;
}

export interface Suspect {
  url: string;
  title: string;
  finderUrl: string;
  finderTitle: string;
  /** Its text is its finder's. */
  isCopy: boolean;
  /** It says much that its finder does not. */
  hasOwnText: boolean;
  /** All the pages that it links to, and the URLs of any kind that no page before it named. */
  clicks: string[];
  fresh: string[];
}

/** The kind of run that a page continues, if it does. */
export function runKindOf(page: Suspect, thisYear: number): RunKind | undefined {
  if (page.fresh.length === 0) return undefined;
  if (continuesCalendar(page, thisYear)) return "calendar";
  if (repeatsItsStep(page)) return "repetition";
  if (onlyFilters(page)) return "facets";
  if (keepsGrowing(page)) return "growth";
  const shape = shapeOf(page.url);
  const sameAgain =
    shapeOf(page.title) === shapeOf(page.finderTitle) && page.fresh.every((url) => shapeOf(url) === shape);
  return sameAgain ? "sequence" : undefined;
}

function continuesCalendar(
  { url, finderUrl, title, finderTitle, hasOwnText, fresh }: Suspect,
  thisYear: number,
): boolean {
  // The pages of one list are no calendar, though the list may have a date.
  if (!isDated(url) || listKeyOf(url) === listKeyOf(finderUrl)) return false;
  // No site has real pages for dates this far off, whatever it titles them or links from them.
  const isYear = ([name, value]: [string, string]): boolean =>
    /^\d{4}$/.test(value) && name.split(/\P{L}+/u).some((word) => CALENDAR_WORDS.meaningOf(word) === "year");
  const year = Number(yearOfDateIn(url) ?? parametersOf(url).find(isYear)?.[1] ?? thisYear);
  if (year > thisYear + 2 || year < 1900) return true;
  // A diary or a course may have nothing but dates and numbers in its titles and addresses.
  if (hasOwnText) return false;
  return addsNoWords(title, finderTitle) && fresh.every((next) => isDated(next) && addsNoWords(next, url));
}

function yearOfDateIn(url: string): string | undefined {
  const dates = [...percentDecoded(afterHost(url)).matchAll(DATE)];
  return dates.find(([, , word]) => !word || DATE_WORDS.meaningOf(word) === "month")?.[1];
}

/** Whether an address has a date, or a word such as `week` and then a number. */
export function isDated(url: string): boolean {
  const beforeNumber = /^.*\d/.exec(percentDecoded(afterHost(url)))?.[0];
  if (!beforeNumber) return false;
  const meanings = beforeNumber.match(/\p{L}+/gu)?.map((word) => CALENDAR_WORDS.meaningOf(word)) ?? [];
  return meanings.includes("calendar") || meanings.includes("year") || yearOfDateIn(url) !== undefined;
}

export function addsNoWords(text: string, known: string): boolean {
  const wordsOf = (source: string): string[] =>
    percentDecoded(source)
      .toLowerCase()
      .match(/\p{L}{2,}/gu) ?? [];
  const old = new Set(wordsOf(known));
  return wordsOf(text).every(
    (word) => old.has(word) || CALENDAR_WORDS.meaningOf(word) || DATE_WORDS.meaningOf(word),
  );
}

/**
 * A server that answers every path with one page makes that page's relative links lead ever deeper:
 * /a/, /a/a/, /a/a/a/. A step that is only a number is not counted, since numbered folders may really nest.
 */
function repeatsItsStep({ url, finderUrl, isCopy, title, finderTitle, clicks }: Suspect): boolean {
  if (!isCopy || title !== finderTitle) return false;
  const [above, folder] = [folderOf(finderUrl), folderOf(url)];
  if (folder === above || !folder.startsWith(above)) return false;
  return /\p{L}/u.test(folder.slice(above.length)) && clicks.includes(folder + url.slice(above.length));
}

/** The page offers several ways to vary its own query, and nothing new besides. */
function onlyFilters({ url, title, finderTitle, clicks, fresh }: Suspect): boolean {
  const path = withoutQuery(url);
  const isVariant = (other: string): boolean => other.startsWith(`${path}?`);
  if (!fresh.every(isVariant)) return false;

  const own = new URL(url).searchParams;
  // Some sites, such as wikis, route by query. Their pages have titles of their own, and lead to unrelated queries.
  const isUnrelated = (other: string): boolean =>
    ![...new URL(other).searchParams].some(([name, value]) => own.has(name, value));
  if (own.size > 0 && fresh.some(isUnrelated) && !addsNoWords(title, finderTitle)) return false;

  const ways = new Set<string>();
  for (const variant of clicks.filter(isVariant)) {
    const query = new URL(variant).searchParams;
    const changed = [...query].filter(([name, value]) => !own.getAll(name).includes(value));
    if (changed.length !== 1 || !changed[0]) continue;
    const [name, value] = changed[0];
    // A filter keeps some of the query. `?p=7` beside `?cat=2` is another page of a site that routes by query.
    if (own.size > 0 && ![...own.keys()].some((kept) => query.has(kept))) continue;
    const accumulates = query.getAll(name).length > 1 || value.includes(",") || value.includes("|");
    ways.add(accumulates ? `${name}=${value}` : name);
  }
  return ways.size >= LEAST_FACETS;
}

/** A longer value may be a deeper folder or category, which has a title of its own. */
function keepsGrowing({ url, finderUrl, title, finderTitle, fresh }: Suspect): boolean {
  if (!growsQuery(finderUrl, url) || !fresh.some((next) => growsQuery(url, next))) return false;
  return parametersOf(url).length > parametersOf(finderUrl).length || addsNoWords(title, finderTitle);
}

/** Whether an address is another with more in its query: further parameters, or longer values. */
export function growsQuery(from: string, to: string): boolean {
  if (to.length <= from.length || !to.startsWith(`${withoutQuery(from)}?`)) return false;
  const longer = parametersOf(to);
  // A page that escapes its own address again turns `&start` into `&amp;start`.
  const bare = (name: string): string => name.replace(/^(amp;)+/, "");
  return parametersOf(from).every(([name, value]) =>
    longer.some(([other, now]) => bare(other) === bare(name) && unescaped(now).includes(unescaped(value))),
  );
}

function shapeOf(text: string): string {
  return text.replace(/-?\d+/g, "0");
}

function folderOf(url: string): string {
  const path = withoutQuery(url);
  return path.slice(0, path.lastIndexOf("/") + 1);
}
