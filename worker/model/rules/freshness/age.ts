import { formatDay } from "../../dates.ts";
import { NONE } from "../../store/crawl-index.ts";
import type { Entry } from "../../store/entry.ts";
import type { Facts } from "../../store/facts.ts";
import { DAY_MS } from "../../time.ts";
import type { Observation, RuleContext } from "../rule.ts";

/** A page's age in days. The most deliberate date counts: a deployment renews Last-Modified without changing a word. */
export function ageOf(
  { start, sitemaps, now }: RuleContext,
  { node }: Entry,
  facts: Facts,
): Observation | undefined {
  const dates: [number | undefined, string][] = [
    [facts.modified, "the page"],
    [sitemaps.lastmod[node ?? NONE], "the sitemap"],
    [start.folder ? undefined : facts.lastModified, "Last-Modified"],
    [facts.published, "its date of publication"],
  ];
  const [time, source] = dates.find(([date]) => date && date <= now + DAY_MS) ?? [];
  if (!time) return undefined;
  const value = Math.max(0, Math.floor((now - time) / DAY_MS));
  return { value, detail: `Last changed ${formatDay(time)}, going by ${source}` };
}
