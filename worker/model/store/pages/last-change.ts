import { DAY_MS } from "../../time.ts";
import type { Start } from "../crawl-data.ts";
import type { Content } from "../entry.ts";

export interface LastChange {
  /** In ms since 1970. */
  time: number;
  /** Completes "going by …". */
  source: string;
}

/**
 * When a page last changed, given its date in a sitemap or 0. The most deliberate date counts: a deployment
 * renews Last-Modified without changing a word. A date in the future is a mistake.
 */
export function lastChangeOf(start: Start, { dates = {} }: Content, inSitemap = 0): LastChange | undefined {
  const candidates: LastChange[] = [
    { time: dates.modified ?? 0, source: "the page" },
    { time: inSitemap, source: "the sitemap" },
    { time: start.folder ? 0 : (dates.lastModified ?? 0), source: "Last-Modified" },
    { time: dates.published ?? 0, source: "its date of publication" },
  ];
  return candidates.find(({ time }) => time > 0 && time <= Date.parse(start.startedAt) + DAY_MS);
}
