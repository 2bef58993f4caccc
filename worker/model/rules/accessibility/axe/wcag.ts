import { axeRule } from "./axe-rule.ts";

export const wcag = axeRule(
  {
    id: "wcag",
    label: "WCAG failure that axe-core found",
    title: "WCAG failures that axe-core found",
    advice: "Each place names axe-core’s rule, which dequeuniversity.com/rules/axe explains.",
    points: 25,
  },
  ({ id, isAdvice }) => !isAdvice && id !== "color-contrast",
);
