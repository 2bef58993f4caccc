import type { Rule } from "../rule.ts";

export const depth: Rule = {
  id: "depth",
  category: "discoverability",
  label: "Page many clicks from the start",
  title: "Pages many clicks from the start",
  advice: "Link to the page from an index or a menu nearer the start.",
  comparesPages: true,
  points: 10,
  threshold: "clicks",
  judge:
    () =>
    ({ entry }) => ({ value: entry.depth ?? 0, detail: `${entry.depth} clicks` }),
};
