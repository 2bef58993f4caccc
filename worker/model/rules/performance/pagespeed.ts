import type { Rule } from "../rule.ts";

/** Lighthouse calls a score good from here on. */
const GOOD_SCORE = 90;

export const pagespeed: Rule = {
  id: "pagespeed",
  category: "performance",
  label: "Low PageSpeed Insights score",
  title: `PageSpeed Insights scores below ${GOOD_SCORE}`,
  advice: "Open the page in PageSpeed Insights or Lighthouse, and follow its advice.",
  needs: "pagespeed",
  applies: ({ pageSpeed }) => [...pageSpeed.values()].some((score) => score !== null),
  points: 40,
  harm: (pointsBelowGood) => pointsBelowGood / GOOD_SCORE,
  judge:
    ({ pageSpeed }) =>
    ({ entry }) => {
      const score = pageSpeed.get(entry.url) ?? null;
      if (score === null) return undefined;
      return { value: Math.max(0, GOOD_SCORE - score), detail: `Scores ${score} on a phone` };
    },
};
