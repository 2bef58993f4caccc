import { tally } from "../lists.ts";
import { type JudgedPage, judgePages } from "../rules/judge-pages.ts";
import type { RuleRun } from "../rules/run.ts";
import { versionOfCrawl } from "../rules/version.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import type { MeasuredCauses } from "./cause.ts";

const SAMPLE_SIZE = 10;
export const LONGEST_DETAIL = 300;

/** How many pages had each value. */
export type Histogram = [value: number, pages: number][];

export const histogramOf = (counts: Map<number, number>): Histogram => [...counts].sort(([a], [b]) => a - b);

export interface FailedPage {
  url: string;
  value: number;
  detail: string;
}

/** All that grades are made from. It depends on no profile, and stays small whatever the site's size. */
export interface Measurements {
  /** The version of the grading, which the first did not store. */
  version?: number;
  /** By rule. One that had nothing to go on is absent. */
  histograms: Record<string, Histogram>;
  /** By rule: its worst pages. They explain the grades, and do not change them. */
  samples: Record<string, FailedPage[]>;
  /** By rule: what mending would give, under the run's thresholds. Only `measureWithCauses` gives these. */
  causes?: Record<string, MeasuredCauses>;
}

export interface SiteMeasurements extends Measurements {
  version: number;
  /** The pages that answered, or the URLs of a list that could be judged. */
  pages: number;
}

export function gradedPages(run: RuleRun): Generator<JudgedPage> {
  const graded = run.rules.filter(({ points }) => points);
  return judgePages(run, graded);
}

/** Counts what the graded rules found on each page. `see` is shown each page too, which saves a second pass. */
export function* measure(run: RuleRun, see?: (page: JudgedPage) => void): Work<SiteMeasurements> {
  const counts = new Map<string, Map<number, number>>();
  const samples: Measurements["samples"] = {};
  let pages = 0;
  let empty = 0;
  for (const page of gradedPages(run)) {
    pages++;
    if (run.index.start.scope && run.index.data.content(page.entry.id)?.scripted) empty++;
    see?.(page);
    for (const [{ id }, { value, detail }] of page.observations) {
      const byValue = counts.get(id) ?? new Map<number, number>();
      counts.set(id, byValue);
      tally(byValue, value);
      if (value <= (samples[id]?.[SAMPLE_SIZE - 1]?.value ?? 0)) continue;
      const failed = { url: page.entry.url, value, detail: detail.slice(0, LONGEST_DETAIL) };
      // Among equals the earlier page stays, which is the one nearer the start.
      samples[id] = [...(samples[id] ?? []), failed].sort((a, b) => b.value - a.value).slice(0, SAMPLE_SIZE);
    }
    yield HEAVY_STEP;
  }
  const version = versionOfCrawl(run.index);
  // A site that is mostly empty without scripts was not seen, and its few faults would make a fine grade.
  if (empty > pages / 2) return { version, pages, histograms: {}, samples: {} };
  const histograms = Array.from(counts, ([id, byValue]) => [id, histogramOf(byValue)]);
  return { version, pages, histograms: Object.fromEntries(histograms), samples };
}
