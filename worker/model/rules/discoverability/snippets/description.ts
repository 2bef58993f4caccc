import { faultIf } from "../../observations.ts";
import type { Rule } from "../../rule.ts";
import { forSearch } from "../indexing.ts";

export const description: Rule = {
  id: "description",
  category: "discoverability",
  label: "Page without a description",
  title: "Pages without a description",
  advice: "Sum the page up in a meta description, which search results show.",
  needs: "dom",
  points: 15,
  judge: (crawl) => forSearch(crawl, ({ content }) => faultIf(!content.description && "No description")),
};
