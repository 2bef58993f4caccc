import { answerAt, whyMissed } from "../changes/answers.ts";
import { CUT_SHORT } from "../changes/evidence.ts";
import { kindByName } from "../graph/resources.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import type { Id, Link } from "../store/entry.ts";
import { throughSheets } from "../store/stylesheets.ts";
import { counted } from "../text.ts";
import { parseUrl } from "../url/parse-url.ts";
import { isInScope } from "../url/scope.ts";
import type { Work } from "../work.ts";
import { SEARCH_LIMITS, type Search } from "./search.ts";

/** The name of the artifact that holds a page's `Matches`, as JSON. */
export const MATCHES = "matches";

/** What one search found on one page. */
export interface Matches {
  /** The search's id. */
  audit: string;
  count: number;
  snippets: string[];
}

export interface SearchMatch extends Matches {
  /** The page's id in the graph. */
  place: number;
  url: string;
  title: string;
}

/**
 * Yields a list for every page, even an empty one, so that the reader can pause however few pages match.
 * Searches for resources run here. The others ran with the crawl, and left an artifact.
 */
export function* matchesByPage(data: CrawlData, searches: Search[]): Generator<SearchMatch[]> {
  if (searches.length === 0) return;
  const finders = searches.map((search) =>
    search.kind === "resource" ? resourceSearch(data, search) : undefined,
  );

  for (const { id, node: place, url } of data.nodes()) {
    const content = data.content(id);
    if (place === null || !content) continue;
    const links = finders.some(Boolean) ? data.links(id) : [];
    const stored: Matches[] = JSON.parse(data.artifact(id, MATCHES) ?? "[]");
    yield searches.flatMap(({ id: audit }, at) => {
      const urls = finders[at]?.(links) ?? [];
      const found =
        urls.length > 0
          ? { audit, count: urls.length, snippets: urls.slice(0, SEARCH_LIMITS.snippets) }
          : stored.find((matches) => matches.audit === audit);
      return found ? [{ ...found, place, url, title: content.title ?? "" }] : [];
    });
  }
}

/** For one search: how many pages it matched, and its matches on them. */
export interface SearchTotal {
  id: string;
  pages: number;
  matches: number;
}

export function* searchTotals(data: CrawlData, searches: Search[]): Work<SearchTotal[]> {
  const totals = searches.map(({ id }) => ({ id, pages: 0, matches: 0 }));
  for (const matches of matchesByPage(data, searches)) {
    for (const { audit, count } of matches) {
      const total = totals.find(({ id }) => id === audit);
      if (!total) continue;
      total.pages++;
      total.matches += count;
    }
    yield;
  }
  return totals;
}

/** Finds, among all URLs that a page or its stylesheets name, those that are not the site's own pages. */
function resourceSearch(data: CrawlData, { query, matchCase }: Search): (links: Link[]) => string[] {
  const fold = (text: string): string => (matchCase ? text : text.toLowerCase());
  const typed = query.trim();
  // URLs are stored percent-encoded, and people type them either way.
  const encoded = parseUrl(`http://host/${typed}`)?.href.slice("http://host/".length) || typed;
  const spellings = [typed, encoded].map(fold);
  const found = new Map<Id, string[]>();
  for (const { id, url, kind, node, outcome } of data.entries()) {
    if (!spellings.some((spelling) => fold(url).includes(spelling))) continue;
    const isOwn = kind === "page" && isInScope(data.start?.scope ?? null, url) && !kindByName(url);
    const isFile = node === null && outcome.kind === "response";
    if (!isOwn || isFile) found.set(id, [url]);
  }
  return throughSheets(data, ({ to }) => found.get(to) ?? []);
}

/** Why a search of this crawl may have missed matches, or null if every page that exists was read. */
export function* whyPartial(data: CrawlData): Work<string | null> {
  let first: string | undefined;
  let unread = 0;
  for (const { url } of data.nodes()) {
    const answer = answerAt(data, url);
    const why = answer && whyMissed(answer);
    if (why) unread++;
    first ??= why;
    yield;
  }
  const reasons: string[] = [];
  if (data.end?.stop !== "complete") reasons.push(`${CUT_SHORT}.`);
  if (first)
    reasons.push(`${counted(unread, "page")} could not be read: ${first}${unread > 1 ? ", for one" : ""}.`);
  return reasons.join(" ") || null;
}
