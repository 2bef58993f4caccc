import type { Edition } from "../editions/edition.ts";
import { askedEdition } from "../graph/one-edition.ts";
import { projectRun } from "../graph/project.ts";
import { Refusal } from "../problem.ts";
import { type RuleSettings, runRules } from "../rules/run.ts";
import type { CrawlData, Start, Stop } from "../store/crawl-data.ts";
import { indexCrawl } from "../store/crawl-index.ts";
import type { Work } from "../work.ts";
import { editionAsked, withOtherEditions } from "./editions.ts";
import { listFindings } from "./findings.ts";
import { gradeSite } from "./grades.ts";
import { listPages } from "./pages.ts";
import type { CrawlReply, Examined, Question } from "./question.ts";
import { searchText } from "./search.ts";
import { readText } from "./text.ts";

/** How far a crawl got says nothing about one page of it, so a text has no `stop`. */
export type DatedReply = CrawlReply & { startedAt: string; stop?: Stop };

type AboutSite = Exclude<Question["kind"], "text">;

export function* examine(data: CrawlData, settings?: RuleSettings): Work<Examined> {
  const run = yield* runRules(yield* indexCrawl(data), settings);
  return { run, view: yield* projectRun(run, "running") };
}

export function* replyTo(crawl: Examined, question: Question<AboutSite>): Work<DatedReply> {
  const { startedAt, stop } = crawl.view.header;
  assertOfSite(crawl.run.index.data, question.url);
  const asked = editionAsked(crawl, question.edition);
  // Grades are of all that was crawled.
  const edition = question.kind === "grades" ? askedEdition(crawl.view.header) : asked;
  const reply = yield* byTopic(crawl, question, edition);
  return { ...withOtherEditions(reply, crawl, edition), startedAt, stop };
}

/** One page's text needs no rules, which take seconds on a large crawl, and run again each time that it has grown. */
export function replyWithText(data: CrawlData, question: Question<"text">): DatedReply {
  const { startedAt } = assertOfSite(data, question.url);
  return { ...readText(data, question), startedAt };
}

function assertOfSite(data: CrawlData, url: string): Start {
  const { start } = data;
  if (!start) throw new Refusal(409, "The job has no pages yet. Its state says why.");
  const hosts = [start.scope?.host, new URL(start.url).host, new URL(data.entry(0).url).host];
  if (!hosts.includes(new URL(url).host) && !data.find(url))
    throw new Refusal(400, "That crawl is of another site than `url`.");
  return start;
}

function* byTopic(crawl: Examined, question: Question<AboutSite>, edition?: Edition): Work<CrawlReply> {
  switch (question.kind) {
    case "pages":
      return yield* listPages(crawl, question, edition);
    case "findings":
      return yield* listFindings(crawl, question, edition);
    case "grades":
      return yield* gradeSite(crawl, question);
    case "search":
      return yield* searchText(crawl, question, edition);
  }
}
