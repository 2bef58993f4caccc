import { faultIf } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { isOutOfSight, roleOf } from "./indexing.ts";

export const noindex: Rule = {
  id: "noindex",
  category: "discoverability",
  label: "Page hidden from search engines",
  title: "Pages hidden from search engines",
  advice: "Remove noindex. If it is meant, have a sitemap and leave the page out of it.",
  needs: "dom",
  comparesPages: true,
  dependsOn: "pages",
  points: 40,
  judge: (crawl) => (page) => {
    const isMeant = isOutOfSight(crawl, page) && roleOf(crawl, page) !== "content";
    return faultIf(!isMeant && page.content.noindex, page.facts.lines?.noindex);
  },
};
