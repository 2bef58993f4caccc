import { CHECKS } from "../health/checks.ts";
import { type Concern, observerOf, observersOf } from "../health/observe.ts";
import { type Circumstances, type Scan, scanOf, subjects } from "../health/scan.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { atOnce } from "../work.ts";
import { type Grades, limitOf, scoresOf } from "./grade.ts";
import type { Measurements } from "./measure.ts";
import type { HealthProfile } from "./profiles.ts";

export interface PageQuery extends Circumstances {
  profile: HealthProfile;
  /** The `place` of the last page that was seen. */
  after?: number;
}

export interface FailingPage extends Concern {
  /** The page's id in the graph, or a URL's row in its list. */
  place: number;
}

export interface PageHealth {
  place: number;
  url: string;
  score: number | null;
  grades: Grades;
  /** The checks that it fails, the costliest first. */
  faults: { check: string; detail: string }[];
}

/** Every page that fails one check, in the order of the graph. */
export function* failingPages(data: CrawlData, checkId: string, query: PageQuery): Generator<FailingPage> {
  const check = CHECKS.find(({ id }) => id === checkId);
  if (!check) return;
  const scan = scanOf(data, query);
  const observe = atOnce(observerOf(check, scan));
  const limit = limitOf(check, query.profile);
  for (const [place, subject] of subjects(scan, query.after)) {
    const seen = observe(subject);
    if (seen && seen.value > limit) yield { place, url: subject.entry.url, ...seen };
  }
}

/** Grades each page that answered as if it were a site of its own. */
export function pageHealth(data: CrawlData, query: PageQuery): Generator<PageHealth> {
  return healthOfPages(scanOf(data, query), query);
}

export function* healthOfPages(
  scan: Scan,
  query: Omit<PageQuery, keyof Circumstances>,
): Generator<PageHealth> {
  const observers = scan.once(observersOf).filter(({ siteWide }) => !siteWide);
  for (const [place, subject] of subjects(scan, query.after)) {
    const { url } = subject.entry;
    const histograms: Measurements["histograms"] = {};
    const details = new Map<string, string>();
    for (const { id, observe } of observers) {
      const seen = observe(subject);
      if (!seen) continue;
      histograms[id] = [[seen.value, 1]];
      details.set(id, seen.detail);
    }
    const { score, grades, checks } = scoresOf({ histograms, samples: {} }, query.profile);
    const failed = checks.filter((check) => check.failed > 0);
    yield {
      place,
      url,
      score,
      grades,
      faults: failed.map(({ id }) => ({ check: id, detail: details.get(id) ?? "" })),
    };
  }
}
