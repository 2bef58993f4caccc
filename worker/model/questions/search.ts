import { markdownOf } from "../content/markdown.ts";
import { searchForm } from "../searches/text-search.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import type { Id } from "../store/entry.ts";
import { counted, tidy, wordsIn } from "../text.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { coverageNotes } from "./coverage.ts";
import { type CrawlReply, type Examined, portionOf, type Question } from "./question.ts";
import { assertHasText } from "./text.ts";

const MOST_SNIPPETS = 3;
const SNIPPET_LENGTH = 240;
const SNIPPET_LEAD = 80;
/** What the whole query adds to a page's relevance by standing in it as a phrase, and a word by being in its title. */
const BONUS = 5;

/** The pages that hold every word of the query, the most relevant first. Copies are left out. */
export function* searchText(
  crawl: Examined,
  question: Question<{ kind: "search"; query: string }>,
): Work<CrawlReply> {
  const { data, indexing } = crawl.run.index;
  assertHasText(data);
  const words = wordsIn(searchForm(question.query));
  const hits: { id: Id; relevance: number }[] = [];
  let searched = 0;
  for (const { id, node } of data.nodes()) {
    yield HEAVY_STEP;
    const text = node !== null && indexing.copyOf(node) === undefined ? textOf(data, id) : undefined;
    if (text === undefined) continue;
    searched++;
    const relevance = relevanceOf(searchForm(data.content(id)?.title ?? ""), searchForm(text), words);
    if (relevance > 0) hits.push({ id, relevance });
  }

  hits.sort((a, b) => b.relevance - a.relevance);
  const { rows, ...place } = portionOf(hits, question, ({ id }) => ({
    url: data.entry(id).url,
    title: data.content(id)?.title ?? "",
    snippets: snippetsOf(textOf(data, id) ?? "", words),
  }));
  return {
    summary: `Every word of the query is in the main text or title of ${hits.length} of ${counted(searched, "page")}.`,
    notes: yield* coverageNotes(crawl),
    ...place,
    fromSite: { pages: rows },
  };
}

/** Without the addresses of links and Markdown's escapes, neither of which a reader sees. */
function textOf(data: CrawlData, id: Id): string | undefined {
  return markdownOf(data, id)
    ?.markdown.replace(/!?\[([^[\]\n]*)\]\([^\s)]{0,2000}\)/g, "$1")
    .replace(/\\(\p{P}|\p{S})/gu, "$1");
}

function relevanceOf(title: string, text: string, words: string[]): number {
  const scores = words.map((word) => Math.log2(text.split(word).length) + (title.includes(word) ? BONUS : 0));
  if (scores.includes(0)) return 0;
  return scores.reduce((sum, score) => sum + score, text.includes(words.join(" ")) ? BONUS : 0);
}

/** The lines that hold the most words of the query, each cut to the neighbourhood of a match. */
function snippetsOf(text: string, words: string[]): string[] {
  const lines = text.split("\n").map((line) => {
    const form = searchForm(line);
    return { line, places: words.map((word) => form.indexOf(word)).filter((at) => at !== -1) };
  });
  return lines
    .filter(({ places }) => places.length > 0)
    .sort((a, b) => b.places.length - a.places.length)
    .slice(0, MOST_SNIPPETS)
    .map(({ line, places }) => {
      const from = Math.min(...places) - SNIPPET_LEAD;
      return tidy(from > 0 ? `…${line.slice(from).replace(/^[\udc00-\udfff]/, "")}` : line, SNIPPET_LENGTH);
    });
}
