import type { Rule } from "../../rule.ts";
import { sharedTextJudge } from "./shared-text.ts";

export const duplicateTitle: Rule = {
  id: "duplicate-title",
  category: "discoverability",
  label: "Title shared with another page",
  title: "Titles shared by several pages",
  advice: "Give each page a title of its own, or name one of them as canonical.",
  needs: "dom",
  comparesPages: true,
  points: 12,
  judge: (crawl) => sharedTextJudge(crawl, "title"),
};
