import { formatDay } from "../dates.ts";
import { lastChangeOf } from "../store/pages/last-change.ts";
import { DAY_MS } from "../time.ts";
import { addressOf, isRetiredAddress } from "../url/page-address.ts";
import { forContent, isContent } from "./discoverability/indexing.ts";
import type { Observation, PageAt, RuleContext, RuleSpec } from "./rule.ts";

/** A page's age in days. */
function ageOf({ start, sitemaps }: RuleContext, { node, content }: PageAt): Observation | undefined {
  const change = lastChangeOf(start, content, sitemaps.lastmod[node]);
  if (!change) return undefined;
  const { time, source } = change;
  const value = Math.max(0, Math.floor((Date.parse(start.startedAt) - time) / DAY_MS));
  return { value, detail: `Last changed ${formatDay(time)}, going by ${source}` };
}

/** A few pages of a site that dates its content may lack a date, as a blog's page about its author does. */
const MOST_UNDATED = 0.1;

/** Learns whether the site's dates speak for all of it, and not only for a part, such as its blog. */
function datedThroughout(crawl: RuleContext): () => boolean {
  let [pages, undated] = [0, 0];
  crawl.learn((page) => {
    if (page.node <= 0 || page.verdict !== "ok" || !isContent(crawl, page)) return;
    pages++;
    if (!ageOf(crawl, page)) undated++;
  });
  return () => undated <= MOST_UNDATED * pages;
}

function isPost({ entry, content }: PageAt): boolean {
  return content.dates?.published !== undefined || addressOf(entry.url).looksLike === "post";
}

export const stalePage: RuleSpec = {
  id: "stale-page",
  label: "Page not changed for a long time",
  title: "Pages not changed for a long time",
  advice: "Review the page, then update it and its date, or retire it.",
  points: 60,
  threshold: "pageAgeDays",
  judge(crawl) {
    const isDated = datedThroughout(crawl);
    return forContent(crawl, (page) => {
      // Posts are left as they were written. Beside undated pages, they alone would make the whole grade.
      const isForTheRecord = isRetiredAddress(page.entry.url) || (!isDated() && isPost(page));
      return isForTheRecord ? undefined : ageOf(crawl, page);
    });
  },
};

export const staleSite: RuleSpec = {
  id: "stale-site",
  label: "No page changed for a long time",
  title: "No page changed for a long time",
  advice: "Find out whether the site still has an owner. Update it, archive it or retire it.",
  points: 40,
  threshold: "siteAgeDays",
  siteWide: true,
  judge(crawl) {
    const isDated = datedThroughout(crawl);
    let youngest: Observation | undefined;
    crawl.learn((page) => {
      const age = page.content.title !== undefined && ageOf(crawl, page);
      if (age && age.value < (youngest?.value ?? Infinity)) youngest = age;
    });
    // A page without a date may have changed yesterday.
    return () => (isDated() ? youngest : undefined);
  },
};
