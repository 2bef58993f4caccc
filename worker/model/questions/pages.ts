import type { Edition } from "../editions/edition.ts";
import { tally } from "../lists.ts";
import { searchForm } from "../searches/text-search.ts";
import { sectionNamesOf } from "../sections/sections.ts";
import { destinationOf } from "../store/crawl-data.ts";
import type { Id } from "../store/entry.ts";
import { statusOf, verdictOf } from "../store/verdict.ts";
import { counted } from "../text.ts";
import type { Work } from "../work.ts";
import { coverageNotes } from "./coverage.ts";
import { inEdition } from "./editions.ts";
import { type CrawlReply, type Examined, portionOf, type Question } from "./question.ts";

const MOST_SECTIONS = 25;

/** The pages in the order of the crawl, which puts those near the start first. */
export function* listPages(
  crawl: Examined,
  question: Question<"pages">,
  edition?: Edition,
): Work<CrawlReply> {
  const { data, start } = crawl.run.index;
  const tree = crawl.view.sections();
  const wanted = question.section && searchForm(question.section);
  const listed: [entry: Id, node: number][] = [];
  const sizes = new Map<string, number>();
  const isAsked = inEdition(crawl, edition);
  let failed = 0;
  for (const entry of data.nodes()) {
    yield;
    const node = entry.node ?? 0;
    if (!isAsked(node)) continue;
    const names = sectionNamesOf(tree, node);
    const at = wanted ? names.findIndex((name) => searchForm(name) === wanted) : -1;
    if (wanted && at === -1) continue;
    listed.push([entry.id, node]);
    const below = names[at + 1];
    if (below) tally(sizes, below);
    if (verdictOf(destinationOf(data, entry).outcome, start.options.accept) !== "ok") failed++;
  }

  const { rows, ...place } = portionOf(listed, question, ([id, node]) => {
    const entry = data.entry(id);
    const { outcome } = destinationOf(data, entry);
    const { title = "", words } = data.content(id) ?? {};
    const { url, depth } = entry;
    return { url, title, status: statusOf(outcome), depth, words, section: sectionNamesOf(tree, node) };
  });
  const sections = Array.from(sizes, ([name, pages]) => ({ name, pages }))
    .sort((a, b) => b.pages - a.pages)
    .slice(0, MOST_SECTIONS);
  const where = wanted ? " in that section" : "";
  return {
    summary: `${counted(listed.length, "page")}${where}, of which ${failed} failed.`,
    notes: yield* coverageNotes(crawl),
    ...place,
    fromSite: { ...(question.offset === 0 && { sections }), pages: rows },
  };
}
