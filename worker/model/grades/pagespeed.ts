import type { CrawlData } from "../store/crawl-data.ts";
import { isHtml } from "../store/entry.ts";
import { verdictOf } from "../store/verdict.ts";
import type { Work } from "../work.ts";

const SAMPLE_SIZE = 5;

/**
 * The pages to ask PageSpeed Insights about: the start, then the first page of each folder, since folders
 * tend to have a template each, then the pages nearest the start.
 */
export function* pageSpeedSample(data: CrawlData): Work<string[]> {
  const byFolder = new Map<string, string>();
  const nearest: string[] = [];
  for (const { url, outcome } of data.start?.folder ? [] : data.nodes()) {
    yield;
    if (outcome.kind !== "response" || verdictOf(outcome) !== "ok" || !isHtml(outcome.type)) continue;
    const folder = url.replace(/\?.*/, "").replace(/[^/]*$/, "");
    if (!byFolder.has(folder)) byFolder.set(folder, url);
    else if (nearest.length < SAMPLE_SIZE) nearest.push(url);
    if (byFolder.size === SAMPLE_SIZE) break;
  }
  return [...byFolder.values(), ...nearest].slice(0, SAMPLE_SIZE);
}
