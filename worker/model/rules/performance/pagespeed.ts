import type { Rule } from "../rule.ts";

/** Lighthouse calls a score good from here on. */
const GOOD_SCORE = 90;

export const pagespeed: Rule = {
  id: "pagespeed",
  category: "performance",
  label: "Low PageSpeed Insights score",
  title: `PageSpeed Insights scores below ${GOOD_SCORE}`,
  advice: "Open the page in PageSpeed Insights or Lighthouse, and follow its advice.",
  applies: ({ pageSpeed }) => [...pageSpeed.values()].some((score) => score !== null),
  points: 40,
  harm: (pointsBelowGood) => pointsBelowGood / GOOD_SCORE,
  judge:
    ({ pageSpeed }) =>
    ({ entry }) => {
      if (!pageSpeed.has(entry.url)) return undefined;
      // A page that got no score counts as a good one, so that a missing score never lowers a grade.
      const score = pageSpeed.get(entry.url) ?? GOOD_SCORE;
      return { value: Math.max(0, GOOD_SCORE - score), detail: `Scores ${score} on a phone` };
    },
};
