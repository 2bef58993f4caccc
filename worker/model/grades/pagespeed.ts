import type { CrawlData } from "../store/crawl-data.ts";
import { isPageType } from "../store/page-types.ts";
import { verdictOf } from "../store/verdict.ts";
import type { Work } from "../work.ts";

const SAMPLE_SIZE = 5;
/** A query or a path parameter may hold a token, whatever it is called. */
const HAS_PARAMETERS = /[?;]/;

/**
 * The pages to ask PageSpeed Insights about: the start, then the first page of each folder, since folders
 * tend to have a template each, then the pages nearest the start. Their addresses go to Google, so there
 * are none if the start has parameters, which may be what opens the site.
 */
export function* pageSpeedSample(data: CrawlData): Work<string[]> {
  const byFolder = new Map<string, string>();
  const nearest: string[] = [];
  if (!data.start || data.start.folder || HAS_PARAMETERS.test(data.start.url)) return [];
  for (const { url, outcome } of data.nodes()) {
    yield;
    if (HAS_PARAMETERS.test(url)) continue;
    if (outcome.kind !== "response" || verdictOf(outcome) !== "ok" || !isPageType(outcome.type)) continue;
    const folder = url.replace(/[^/]*$/, "");
    if (!byFolder.has(folder)) byFolder.set(folder, url);
    else if (nearest.length < SAMPLE_SIZE) nearest.push(url);
    if (byFolder.size === SAMPLE_SIZE) break;
  }
  return [...byFolder.values(), ...nearest].slice(0, SAMPLE_SIZE);
}
