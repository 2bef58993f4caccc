import type { Rule } from "../../rule.ts";
import { lengthJudge } from "./text-length.ts";

export const titleLength: Rule = {
  id: "title-length",
  category: "discoverability",
  label: "Title too long or too short",
  title: "Titles too long or too short for search results",
  advice: "Say what the page is about in some 60 characters, with the telling words first.",
  needs: "dom",
  points: 3,
  judge: (crawl) => lengthJudge(crawl, "title", { least: 10, most: 65 }),
};
