import { formatDay } from "../../dates.ts";
import { NONE } from "../../store/crawl-index.ts";
import type { Content, Entry } from "../../store/entry.ts";
import { lastChangeOf } from "../../store/pages/last-change.ts";
import { DAY_MS } from "../../time.ts";
import type { Observation, RuleContext } from "../rule.ts";

/** A page's age in days.  */
export function ageOf(
  { start, sitemaps, now }: RuleContext,
  { node }: Entry,
  content: Content,
): Observation | undefined {
  const change = lastChangeOf(start, content, sitemaps.lastmod[node ?? NONE]);
  if (!change) return undefined;
  const { time, source } = change;
  const value = Math.max(0, Math.floor((now - time) / DAY_MS));
  return { value, detail: `Last changed ${formatDay(time)}, going by ${source}` };
}
