import { type Concern, observersOf } from "../health/observe.ts";
import { type Circumstances, type Scan, scanOf, subjects } from "../health/scan.ts";
import { matchesByPage, type Search } from "../searches/search.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { atOnce, HEAVY_STEP, type Work } from "../work.ts";
import { PageSpeedSampler } from "./pagespeed.ts";

const SAMPLE_SIZE = 10;
const LONGEST_DETAIL = 300;

/** How many pages had each value. */
export type Histogram = [value: number, pages: number][];

/** All that grades are made from. It depends on no profile, and stays small whatever the site's size. */
export interface Measurements {
  version: 1;
  /** The pages that answered, or the URLs of a list that could be judged. */
  pages: number;
  /** By check. One that had nothing to go on is absent. */
  histograms: Record<string, Histogram>;
  /** By check: its worst pages. Empty this to save room; the grades stay the same. */
  samples: Record<string, Concern[]>;
  /** The pages to ask PageSpeed Insights about, the most telling first. */
  pageSpeedUrls: string[];
  /** For each custom audit: the pages that it matched, and its matches on them. */
  audits: { id: string; pages: number; matches: number }[];
}

/** Reads a crawl that ran with `healthInspector`. Without that, only links can be graded. */
export function measure(data: CrawlData, circumstances: Circumstances, audits: Search[] = []): Measurements {
  return atOnce(measuring(scanOf(data, circumstances), audits));
}

export function* measuring(scan: Scan, audits: Search[]): Work<Measurements> {
  const tallies = (yield* scan.learning(observersOf)).map(({ id, observe }) => ({
    id,
    observe,
    counts: new Map<number, number>(),
    worst: [] as Concern[],
  }));
  const sampler = new PageSpeedSampler();
  let pages = 0;
  for (const [, subject] of subjects(scan)) {
    pages++;
    if (subject.page && !scan.folder) sampler.offer(subject.entry);
    for (const { observe, counts, worst } of tallies) {
      const seen = observe(subject);
      if (!seen) continue;
      counts.set(seen.value, (counts.get(seen.value) ?? 0) + 1);
      if (seen.value > (worst[SAMPLE_SIZE - 1]?.value ?? 0)) keep(worst, { url: subject.entry.url, ...seen });
    }
    yield HEAVY_STEP;
  }

  const histograms: Measurements["histograms"] = {};
  const samples: Measurements["samples"] = {};
  for (const { id, counts, worst } of tallies) {
    if (counts.size > 0) histograms[id] = [...counts].sort(([a], [b]) => a - b);
    if (worst.length > 0) samples[id] = worst;
  }
  return {
    version: 1,
    pages,
    histograms,
    samples,
    pageSpeedUrls: sampler.urls(),
    audits: yield* totals(scan.data, audits),
  };
}

/** Among equals the earlier page stays, which is the one nearer the start. */
function keep(worst: Concern[], concern: Concern): void {
  worst.push({ ...concern, detail: concern.detail.slice(0, LONGEST_DETAIL) });
  worst.sort((a, b) => b.value - a.value);
  worst.splice(SAMPLE_SIZE);
}

function* totals(data: CrawlData, audits: Search[]): Work<Measurements["audits"]> {
  const byId = new Map(audits.map(({ id }) => [id, { id, pages: 0, matches: 0 }]));
  for (const matches of matchesByPage(data, audits)) {
    for (const { audit, count } of matches) {
      const total = byId.get(audit);
      if (!total) continue;
      total.pages++;
      total.matches += count;
    }
    yield;
  }
  return [...byId.values()];
}
