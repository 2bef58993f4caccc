/** How good a match must be to be mentioned, and to be sure. */
export interface Bars {
  likely: number;
  sure: number;
  /** A sure match is this far ahead of the next, and further if both are good. */
  margin: number;
}

export interface Match {
  score: number;
  /** Something speaks against it, so it is never sure. */
  isDoubted: boolean;
}

/** A sign, which runs from 0 to 1, is as good as the same from here on. */
export const SAME = 0.9;

const KEPT = 4;

/** Keeps a list to its best matches, the best first. Of equals, the earlier stays ahead. */
export function keepBest<Found extends Match>(best: Found[], match: Found): void {
  if (match.score <= (best[KEPT - 1]?.score ?? 0)) return;
  best.push(match);
  best.sort(byScore).splice(KEPT);
}

/** A match is mentioned only if it has this share of the best one's score. */
const LEAST_SHARE = 0.35;

export const leastMentioned = ([first]: Match[], { likely }: Bars): number =>
  Math.max(likely, (first?.score ?? 0) * LEAST_SHARE);

/** What a further match must score to be of any use. */
export const leastFor = (best: Match[], bars: Bars): number =>
  Math.max(leastMentioned(best, bars), best[KEPT - 1]?.score ?? 0);

export const byScore = (a: Match, b: Match): number => b.score - a.score;

/** Takes the matches with the best first. */
export function isSure([first, second]: Match[], { sure, margin }: Bars): boolean {
  if (!first || first.isDoubted || first.score < sure) return false;
  return first.score - (second?.score ?? 0) >= margin * Math.max(1, first.score);
}

export function weighed<Sign extends string>(
  signs: Record<Sign, number>,
  weights: Record<Sign, number>,
): number {
  let sum = 0;
  for (const sign in weights) sum += signs[sign] * weights[sign];
  return sum;
}
