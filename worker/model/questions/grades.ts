import { grade } from "../grades/grade.ts";
import { measure } from "../grades/measure.ts";
import { HEALTH_PROFILES } from "../grades/profiles.ts";
import { Refusal } from "../problem.ts";
import { describeUnseen } from "../reports/ticket.ts";
import { CATEGORIES } from "../rules/category.ts";
import { counted } from "../text.ts";
import type { Work } from "../work.ts";
import { coverageNotes } from "./coverage.ts";
import { type CrawlReply, type Examined, portionOf, type Question } from "./question.ts";

const MOST_EXAMPLES = 3;

/** The grades, and the rules that cost points, the costliest first. */
export function* gradeSite(crawl: Examined, question: Question<"grades">): Work<CrawlReply> {
  const { options, stop } = crawl.view.header;
  if (!CATEGORIES.every((category) => options.rules?.includes(category)))
    throw new Refusal(409, "That crawl did not run the rules of an audit.");
  if (stop === "outage") throw new Refusal(502, "The site went down during the crawl, so no grade is given.");
  const measurements = yield* measure(crawl.run);
  const { score, grades, checks } = grade(measurements, HEALTH_PROFILES[question.profile]);

  const failing = checks.filter(({ failed }) => failed > 0);
  const { rows, ...place } = portionOf(
    failing,
    question,
    ({ id, category, title, mend, cost, failed, of, pages }) => {
      const examples = pages.slice(0, MOST_EXAMPLES).map(({ url, detail }) => ({ url, detail }));
      return { id, category, title, mend, cost, failed, of, examples };
    },
  );
  const verdict = score === null ? "No score" : `Score ${score} of 100`;
  const each = CATEGORIES.map((category) => `${category} ${grades[category] ?? "not graded"}`).join(", ");
  return {
    summary: `${verdict}, from ${counted(measurements.pages, "page")}: ${each}. ${counted(failing.length, "rule")} failed.`,
    notes: [...(yield* coverageNotes(crawl)), describeUnseen(checks)],
    ...place,
    fromSite: { score, grades, checks: rows },
  };
}
