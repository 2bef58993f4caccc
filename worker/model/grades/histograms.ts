import { isInTemplate } from "../content/template.ts";
import { kindByName } from "../graph/resources.ts";
import type { Finding } from "../rules/finding.ts";
import { ruleOf } from "../rules/table.ts";
import { DEFAULT_THRESHOLDS, limitOf } from "../rules/thresholds.ts";
import { type Histogram, histogramOf, type Measurements } from "./measure.ts";

const pagesIn = (histogram: Histogram = []): number => histogram.reduce((sum, [, pages]) => sum + pages, 0);

/** Every page that is graded at all is judged by the rule `broken`. */
export function pagesGraded({ histograms }: Measurements): number {
  return pagesIn(histograms.broken);
}

export function judgesMorePages(rule: string, now: Measurements, before: Measurements): boolean {
  return pagesIn(now.histograms[rule]) > pagesIn(before.histograms[rule]);
}

/**
 * A page that fails hides those behind it, and with them their faults, which would raise the grades. This
 * counts the pages that a scan lacks as the scan before found them. Gives nothing if it lacks none.
 */
export function withUnseenPages(
  now: Measurements,
  before: Measurements,
): { histograms: Measurements["histograms"]; unseen: number } | undefined {
  const unseen = pagesGraded(before) - pagesGraded(now);
  if (unseen <= 0) return undefined;
  const histograms = { ...now.histograms };
  for (const [rule, earlier] of Object.entries(before.histograms)) {
    const lacking = Math.min(unseen, pagesIn(earlier) - pagesIn(histograms[rule]));
    if (lacking > 0) histograms[rule] = toppedUp(histograms[rule] ?? [], earlier, lacking);
  }
  return { histograms, unseen };
}

/** Which pages are lacking is not known, so they are taken to be the worst of those that only `earlier` has. */
function toppedUp(histogram: Histogram, earlier: Histogram, lacking: number): Histogram {
  const counts = new Map(histogram);
  let left = lacking;
  for (const [value, pages] of earlier.toSorted(([a], [b]) => b - a)) {
    const present = counts.get(value) ?? 0;
    const added = Math.min(left, Math.max(0, pages - present));
    if (added > 0) counts.set(value, present + added);
    left -= added;
  }
  return histogramOf(counts);
}

/** A finding, and how many places it has. */
export type CountedFinding = Pick<Finding, "kind" | "url" | "inTools"> & { referrers: number };

/**
 * About what a scan would have measured without some of its findings. A histogram does not say which page
 * is which, so each finding is taken from the pages with the fewest faults that could have it.
 */
export function withoutFindings(measured: Measurements, findings: CountedFinding[]): Measurements {
  const histograms = { ...measured.histograms };
  for (const finding of findings) {
    const { kind, referrers } = finding;
    const [rule, histogram] = [ruleOf(kind), histograms[kind]];
    if (!rule || !histogram) continue;
    const limit = limitOf(rule, DEFAULT_THRESHOLDS);
    if (rule.judge) histograms[kind] = lowered(histogram, 1, (value) => (value > limit ? 0 : value));
    else if (isLight(finding)) histograms[kind] = lowered(histogram, referrers, (value) => Math.floor(value));
    else histograms[kind] = lowered(histogram, referrers, (value) => (value >= 1 ? value - 1 : value));
  }
  return { ...measured, histograms };
}

/** It counts for less than one fault on each page. See `faultWeights`. */
function isLight({ url, inTools, referrers }: CountedFinding): boolean {
  const kind = kindByName(url);
  return Boolean(inTools) || (isInTemplate(referrers) && (kind === "image" || kind === "font"));
}

/** Lowers the values of so many pages, the least first, of those that `lower` changes. */
function lowered(histogram: Histogram, pages: number, lower: (value: number) => number): Histogram {
  const counts = new Map<number, number>();
  const add = (value: number, more: number): unknown =>
    more && counts.set(value, (counts.get(value) ?? 0) + more);
  let left = pages;
  for (const [value, count] of histogram) {
    const moved = lower(value) === value ? 0 : Math.min(left, count);
    add(lower(value), moved);
    add(value, count - moved);
    left -= moved;
  }
  return histogramOf(counts);
}
