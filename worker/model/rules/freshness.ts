import { formatDay } from "../dates.ts";
import { lastChangeOf } from "../store/pages/last-change.ts";
import { DAY_MS } from "../time.ts";
import { isRetiredAddress } from "../url/page-address.ts";
import { forContent } from "./discoverability/indexing.ts";
import type { Observation, PageAt, RuleContext, RuleSpec } from "./rule.ts";

/** A page's age in days. */
function ageOf({ start, sitemaps }: RuleContext, { node, content }: PageAt): Observation | undefined {
  const change = lastChangeOf(start, content, sitemaps.lastmod[node]);
  if (!change) return undefined;
  const { time, source } = change;
  const value = Math.max(0, Math.floor((Date.parse(start.startedAt) - time) / DAY_MS));
  return { value, detail: `Last changed ${formatDay(time)}, going by ${source}` };
}

export const stalePage: RuleSpec = {
  id: "stale-page",
  label: "Page not changed for a long time",
  title: "Pages not changed for a long time",
  advice: "Review the page, then update it and its date, or retire it.",
  points: 60,
  threshold: "pageAgeDays",
  judge: (crawl) =>
    forContent(crawl, (page) => (isRetiredAddress(page.entry.url) ? undefined : ageOf(crawl, page))),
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
    let youngest: Observation | undefined;
    crawl.learn((page) => {
      const age = page.content.title !== undefined && ageOf(crawl, page);
      if (age && age.value < (youngest?.value ?? Infinity)) youngest = age;
    });
    return () => youngest;
  },
};
