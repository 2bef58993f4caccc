import * as z from "zod";
import { kindByName } from "../graph/resource-kind.ts";
import { throughSheets } from "../health/scan.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import type { Id, Link } from "../store/entry.ts";
import type { Matches } from "../store/facts.ts";
import { parseUrl } from "../url/parse-url.ts";
import { isInScope } from "../url/scope.ts";

const SEARCH_KINDS = ["text", "regex", "selector", "resource"] as const;
export const SEARCH_LIMITS = {
  audits: 50,
  queryLength: 500,
  matches: 1000,
  snippets: 3,
  snippetLength: 200,
} as const;

/** A search that runs with a crawl. `assertAudits` also checks the syntax of patterns and selectors. */
export const searchSchema = z.strictObject({
  kind: z.enum(SEARCH_KINDS, `must be one of ${SEARCH_KINDS.join(", ")}`),
  query: z
    .string("must be text")
    .max(SEARCH_LIMITS.queryLength, `must be at most ${SEARCH_LIMITS.queryLength} characters`)
    .regex(/\S/, "must not be empty"),
  /** For text, patterns and resources. */
  matchCase: z.boolean("must be true or false").default(false),
  /** Text and patterns are searched for in the HTML as written, not in what a reader meets. */
  inSource: z.boolean("must be true or false").default(false),
});

/** Its matches are stored under its id, so a changed search needs a new one. */
export type Search = z.output<typeof searchSchema> & { id: string };

export interface SearchMatch extends Matches {
  /** The page's id in the graph. Pass the last one as `after` to go on from it. */
  place: number;
  url: string;
  title: string;
}

/** In the order of the pages. Only resource audits find anything that did not run with the crawl. */
export function* auditMatches(data: CrawlData, audits: Search[], after = -1): Generator<SearchMatch> {
  for (const matches of matchesByPage(data, audits, after)) yield* matches;
}

/** Gives a list for every page, if an empty one, so that a reader may pause however few match. */
export function* matchesByPage(data: CrawlData, audits: Search[], after = -1): Generator<SearchMatch[]> {
  if (audits.length === 0) return;
  const resourceSearches = new Map(
    audits.filter(({ kind }) => kind === "resource").map((audit) => [audit.id, resourceSearch(data, audit)]),
  );
  for (const { id, node: place, url } of data.nodes()) {
    const content = place !== null && place > after ? data.content(id) : undefined;
    if (place === null || !content) continue;
    const links = resourceSearches.size > 0 ? data.links(id) : [];
    yield audits.flatMap(({ id: audit }) => {
      const urls = resourceSearches.get(audit)?.(links) ?? [];
      const found =
        urls.length > 0
          ? { audit, count: urls.length, snippets: urls.slice(0, SEARCH_LIMITS.snippets) }
          : content.matches?.find((matches) => matches.audit === audit);
      return found ? [{ ...found, place, url, title: content.title ?? "" }] : [];
    });
  }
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
