import { NONE } from "../../store/crawl-index.ts";
import { faultIf } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { forContent, hasReadSitemaps, namedPage } from "./indexing.ts";

export const unlisted: Rule = {
  id: "unlisted",
  category: "discoverability",
  label: "Page in no sitemap",
  title: "Pages in no sitemap",
  advice: "List the page in a sitemap, and name the sitemap in robots.txt.",
  needs: "dom",
  applies: hasReadSitemaps,
  comparesPages: true,
  dependsOn: "pages",
  points: 8,
  judge: (crawl) =>
    forContent(crawl, (page) => {
      if (!crawl.sitemaps.listAnyPage) return faultIf("No sitemap lists any page of the site");
      const isListed = crawl.sitemaps.listed[page.entry.node ?? NONE];
      return faultIf(!isListed && !namedPage(crawl, page.entry) && "Not listed");
    }),
};
