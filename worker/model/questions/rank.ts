// MiniSearch ranks a crawl's pages, by BM25. An index of all their words would not fit in a Worker's memory,
// so each query has one of its own, which holds only that query's words.

import MiniSearch from "minisearch";
import { markdownOf } from "../content/markdown.ts";
import { withoutMarks } from "../content/without-marks.ts";
import { tally } from "../lists.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Id } from "../store/entry.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { folded, type Query, usesOf } from "./query.ts";

export interface Hit {
  id: Id;
  /** The query's words that the page does not have. */
  lacks: string[];
}

export interface Ranking {
  hits: Hit[];
  searched: number;
  /** The crawl has more text than one search reads. */
  isCut: boolean;
  /** The query's words that no page has. */
  absent: string[];
}

const MOST_CHARACTERS = 100_000_000;
const FIELD_BOOSTS = { title: 3, headings: 1.5, text: 1 };
/** MiniSearch takes a field's length from its distinct tokens, so a filler stands for this many characters. */
const FILLER_LENGTHS: Record<string, number> = { title: 8, headings: 30, text: 300 };
/** What a page's score is multiplied by. */
const FACTORS = {
  /** It has each two neighbouring words of the query side by side. */
  pairs: 2,
  /** The query is its title or its heading. */
  name: 1.5,
  /** It is a list, an archive or a tool. */
  noContent: 0.5,
  /** For each click from the start. */
  click: 0.96,
  /** A better page has its title. A manual's other versions of the best page would crowd out the second best. */
  namesake: 0.4,
};
const MOST_CLICKS = 5;
/** A page that lacks a word is listed if it has this share of the best score. */
const LEAST_SHARE = 0.3;

/** The pages that match, the best first. Copies are left out. */
export function* rankPages(
  { data, indexing, roles }: CrawlIndex,
  query: Query,
  isAsked: (node: number) => boolean,
): Work<Ranking> {
  const index = emptyIndex(query);
  const factors = new Map<Id, number>();
  let characters = 0;
  for (const { id, node, depth } of data.nodes()) {
    if (node === null || !isAsked(node) || indexing.copyOf(node) !== undefined) continue;
    const shown = shownText(data, id);
    if (shown === undefined) continue;
    const content = data.content(id) ?? {};
    const [title, text] = [folded(content.title ?? ""), folded(shown)];
    index.add({ id, title, text, headings: text.match(/^#{1,6} .*/gm)?.join("\n") ?? "" });
    const pairs = query.pairs.filter((pair) => title.includes(pair) || text.includes(pair));
    const forPairs = FACTORS.pairs ** (pairs.length / Math.max(query.pairs.length, 1));
    const forName = [title, folded(content.heading ?? "")].includes(query.text) ? FACTORS.name : 1;
    const forRole = roles[node] === "content" ? 1 : FACTORS.noContent;
    const forDepth = FACTORS.click ** Math.min(depth ?? MOST_CLICKS, MOST_CLICKS);
    factors.set(id, forPairs * forName * forRole * forDepth);
    characters += text.length;
    if (characters > MOST_CHARACTERS) break;
    yield HEAVY_STEP + text.length / 1000;
  }

  const results = index.search(query.words.map((_, place) => termOf(place)).join(" "), {
    tokenize: (terms) => terms.split(" "),
    prefix: true,
    boost: FIELD_BOOSTS,
    boostDocument: (id) => factors.get(id) ?? 1,
  });
  const wordsBeside = (terms: string[]): string[] =>
    query.words.filter((_, place) => !terms.includes(termOf(place))).map(({ text }) => text);
  const least = query.isShort ? Infinity : LEAST_SHARE * (results[0]?.score ?? 0);
  const titles = new Map<string, number>();
  const scored: (Hit & { score: number })[] = [];
  for (const { id, score, queryTerms } of results) {
    const lacks = wordsBeside(queryTerms);
    if (lacks.length > 0 && score < least) continue;
    const { title, heading } = data.content(id) ?? {};
    const isNamesake = tally(titles, `${title} ${heading}`) > 1;
    scored.push({ id, lacks, score: isNamesake ? score * FACTORS.namesake : score });
    yield;
  }
  return {
    hits: scored.sort((a, b) => b.score - a.score),
    searched: factors.size,
    isCut: characters > MOST_CHARACTERS,
    absent: wordsBeside([...new Set(results.flatMap(({ queryTerms }) => queryTerms))]),
  };
}

/** The term of a whole word begins that of any use of it, which a search by prefix therefore finds, and counts for less. */
const termOf = (place: number): string => `${place}:`;

function emptyIndex({ words }: Query): MiniSearch {
  function tokenize(text: string, field = "text"): string[] {
    const fillers = Math.ceil(text.length / (FILLER_LENGTHS[field] ?? 1));
    const tokens = Array.from({ length: fillers }, (_, place) => String(place));
    for (const [place, word] of words.entries()) {
      const { all, whole } = usesOf(word, text);
      tokens.push(...Array(whole).fill(termOf(place)), ...Array(all).fill(`${termOf(place)}any`));
    }
    return tokens;
  }
  const processTerm = (token: string): string | null => (token.includes(":") ? token : null);
  return new MiniSearch({ fields: Object.keys(FIELD_BOOSTS), tokenize, processTerm });
}

export function shownText(data: CrawlData, id: Id): string | undefined {
  const page = markdownOf(data, id);
  return page && withoutMarks(page.markdown);
}
