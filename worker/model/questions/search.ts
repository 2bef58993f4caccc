import type { Edition } from "../editions/edition.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import { counted, tidy } from "../text.ts";
import type { Work } from "../work.ts";
import { coverageNotes } from "./coverage.ts";
import { inEdition } from "./editions.ts";
import { folded, type Query, readQuery, usesOf } from "./query.ts";
import { type CrawlReply, type Examined, portionOf, type Question } from "./question.ts";
import { type Ranking, rankPages, shownText } from "./rank.ts";
import { assertHasText } from "./text.ts";

const MOST_SNIPPETS = 3;
const SNIPPET_LENGTH = 240;
const SNIPPET_LEAD = 80;

/** Each crawl's last ranking, so that its further parts do not read every page again. */
const rankings = new WeakMap<CrawlIndex, Ranking & { typed: string; edition?: Edition }>();

export function* searchText(
  crawl: Examined,
  question: Question<"search">,
  edition?: Edition,
): Work<CrawlReply> {
  const { index } = crawl.run;
  const { data, entryOf } = index;
  assertHasText(data);
  const typed = question.query;
  const query = readQuery(typed, data.content(entryOf[edition?.home ?? 0] ?? 0)?.lang);
  const last = rankings.get(index);
  const isKnown = last?.typed === typed && last.edition === edition;
  const ranking = isKnown
    ? last
    : { ...(yield* rankPages(index, query, inEdition(crawl, edition))), typed, edition };
  rankings.set(index, ranking);

  const { hits, searched, isCut, absent } = ranking;
  const { rows, ...place } = portionOf(hits, question, ({ id, lacks }) => ({
    url: data.entry(id).url,
    title: data.content(id)?.title ?? "",
    ...(lacks.length > 0 && { lacks }),
    snippets: snippetsOf(shownText(data, id) ?? "", query),
  }));
  const partial = hits.filter(({ lacks }) => lacks.length > 0).length;
  const lacking = partial > 0 ? `, of which ${partial} without some of its words` : "";
  return {
    summary: `The query finds ${hits.length} of ${counted(searched, "page")}${lacking}.`,
    notes: [
      ...(absent.length > 0 ? [`No page has these words of the query: ${absent.join(", ")}.`] : []),
      ...(isCut
        ? ["The crawl has too much text for one search, so only its first pages were searched."]
        : []),
      ...(yield* coverageNotes(crawl)),
    ],
    ...place,
    fromSite: { pages: rows },
  };
}

/** The lines that hold the most of the query, each cut to the neighbourhood of a match. */
function snippetsOf(text: string, { words, pairs }: Query): string[] {
  const lines = text.split("\n");
  const matches = folded(text)
    .split("\n")
    .flatMap((form, number) => {
      const uses = words.map((word) => usesOf(word, form));
      const held = words.filter((_, place) => uses[place]?.all).map(({ stem }) => stem);
      if (held.length === 0) return [];
      const heldPairs = pairs.filter((pair) => form.includes(pair));
      const weight = held.length + uses.filter(({ whole }) => whole > 0).length + heldPairs.length;
      const places = (heldPairs.length > 0 ? heldPairs : held).map((part) => form.indexOf(part));
      return { line: lines[number] ?? "", weight, at: Math.min(...places) };
    });
  const best = matches.sort((a, b) => b.weight - a.weight).slice(0, MOST_SNIPPETS);
  const snippets = best.map(({ line, at }) => {
    const from = unfoldedOffset(line, at) - SNIPPET_LEAD;
    return tidy(from > 0 ? `…${line.slice(from).replace(/^[\udc00-\udfff]/, "")}` : line, SNIPPET_LENGTH);
  });
  return [...new Set(snippets)];
}

/** Folding drops characters and adds some, so a place in a folded line is found in the line itself by halving. */
function unfoldedOffset(line: string, at: number): number {
  let [low, high] = [0, line.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (folded(line.slice(0, middle)).length < at) low = middle + 1;
    else high = middle;
  }
  return low;
}
