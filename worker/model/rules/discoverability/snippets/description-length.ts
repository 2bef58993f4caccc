import type { Rule } from "../../rule.ts";
import { lengthJudge } from "./text-length.ts";

export const descriptionLength: Rule = {
  id: "description-length",
  category: "discoverability",
  label: "Description too long or too short",
  title: "Descriptions too long or too short for search results",
  advice: "Sum the page up in one or two sentences, of 160 characters at most.",
  needs: "dom",
  points: 2,
  judge: (crawl) => lengthJudge(crawl, "description", { least: 50, most: 160 }),
};
