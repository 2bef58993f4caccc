import type { Rule } from "../rule.ts";
import { forContent } from "./indexing.ts";

export const depth: Rule = {
  id: "depth",
  category: "discoverability",
  label: "Page many clicks from the start",
  title: "Pages many clicks from the start",
  advice: "Link to the page from an index or a menu nearer the start.",
  comparesPages: true,
  dependsOn: "pages",
  points: 10,
  threshold: "clicks",
  judge: (crawl) =>
    forContent(crawl, ({ entry: { depth: clicks } }) => ({ value: clicks ?? 0, detail: `${clicks} clicks` })),
};
