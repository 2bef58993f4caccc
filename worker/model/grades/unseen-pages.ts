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
