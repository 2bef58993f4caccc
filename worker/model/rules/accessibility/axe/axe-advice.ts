import { axeRule } from "./axe-rule.ts";

export const axeAdvice = axeRule(
  {
    id: "axe-advice",
    severity: "info",
    label: "Departure from axe-core’s best practices",
    title: "Departures from axe-core’s best practices",
    advice: "WCAG does not ask for these, but they help those who use a screen reader or a keyboard.",
    points: 5,
  },
  ({ isAdvice }) => isAdvice,
);
