import "./zod-without-eval.ts";
import { faultsCsv } from "../../../worker/model/reports/audit/faults.ts";
import {
  DEFAULT_YARDSTICK,
  type SiteGrades,
  siteGradesOf,
} from "../../../worker/model/reports/audit/site-grades.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { applyRules, type RuleRun } from "../../../worker/model/rules/run.ts";
import { selectRules } from "../../../worker/model/rules/table.ts";
import type { CrawlData } from "../../../worker/model/store/crawl-data.ts";
import { indexCrawl } from "../../../worker/model/store/crawl-index.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { CATEGORY_LABELS } from "../../grades/words.ts";
import type { Colouring } from "../../map/scene/encodings.ts";
import { gradeColouring } from "../../map/scene/grade-colouring.ts";

function runOf(crawl: CrawlData): RuleRun {
  return atOnce(applyRules(atOnce(indexCrawl(crawl)), selectRules(crawl.start?.options.rules)));
}

export function gradeCrawl(crawl: CrawlData): SiteGrades {
  return atOnce(siteGradesOf(runOf(crawl), DEFAULT_YARDSTICK));
}

export function faultsOfCrawl(crawl: CrawlData): Iterable<string> {
  return faultsCsv(runOf(crawl), DEFAULT_YARDSTICK.profile);
}

/** By their names in the address. */
export type GradeColourings = Record<string, { label: string; colouring: Colouring }>;

export function colouringsOf({ byPage }: SiteGrades): GradeColourings {
  const by = (label: string, grades: (number | null)[]): GradeColourings[string] => ({
    label,
    colouring: gradeColouring(label, grades),
  });
  const each = CATEGORIES.map((category) => [category, by(CATEGORY_LABELS[category], byPage[category])]);
  return { health: by("Health", byPage.score), ...Object.fromEntries(each) };
}
