import { GOOD_PAGE_SPEED } from "../health/checks/performance.ts";
import type { Entry } from "../store/entry.ts";
import type { Histogram, Measurements } from "./measure.ts";

const SAMPLE_SIZE = 5;

/** Picks the start page, then the first page of each folder, since folders tend to have a template each. */
export class PageSpeedSampler {
  readonly #byFolder = new Map<string, string>();
  readonly #nearest: string[] = [];

  offer({ url }: Entry): void {
    if (this.#byFolder.size >= SAMPLE_SIZE) return;
    const folder = url.replace(/\?.*/, "").replace(/[^/]*$/, "");
    if (!this.#byFolder.has(folder)) this.#byFolder.set(folder, url);
    else if (this.#nearest.length < SAMPLE_SIZE) this.#nearest.push(url);
  }

  urls(): string[] {
    return [...this.#byFolder.values(), ...this.#nearest].slice(0, SAMPLE_SIZE);
  }
}

/**
 * Adds scores from 0 to 100, by URL, in place of any earlier ones. A page of the sample that has
 * no score counts as a good one, so that a missing score never lowers a grade.
 */
export function withPageSpeed(measurements: Measurements, scores: ReadonlyMap<string, number>): Measurements {
  const { pageSpeedUrls, histograms, samples } = measurements;
  if (!pageSpeedUrls.some((url) => scores.has(url))) return measurements;
  const concerns = pageSpeedUrls.map((url) => {
    const score = scores.get(url) ?? GOOD_PAGE_SPEED;
    return { url, value: Math.max(0, GOOD_PAGE_SPEED - score), detail: `Scores ${score} on a phone` };
  });
  const histogram: Histogram = concerns.map(({ value }) => [value, 1]);
  const worst = concerns.filter(({ value }) => value > 0).sort((a, b) => b.value - a.value);
  return {
    ...measurements,
    histograms: { ...histograms, pagespeed: histogram },
    samples: { ...samples, pagespeed: worst },
  };
}
