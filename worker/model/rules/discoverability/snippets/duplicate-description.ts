import type { Rule } from "../../rule.ts";
import { sharedTextJudge } from "./shared-text.ts";

export const duplicateDescription: Rule = {
  id: "duplicate-description",
  category: "discoverability",
  label: "Description shared with another page",
  title: "Descriptions shared by several pages",
  advice: "Describe each page in words of its own.",
  needs: "dom",
  comparesPages: true,
  points: 6,
  judge: (crawl) => sharedTextJudge(crawl, "description"),
};
