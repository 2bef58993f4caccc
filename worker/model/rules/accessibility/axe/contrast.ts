import { axeRule } from "./axe-rule.ts";

export const contrast = axeRule(
  {
    id: "contrast",
    label: "Text with too little contrast",
    title: "Text with too little contrast",
    advice: "Give text a contrast of 4.5:1 against its background, or 3:1 if it is large.",
    points: 20,
  },
  ({ id }) => id === "color-contrast",
);
