import { type Cell, csvRow } from "../csv/write.ts";
import { type CrawlData, endingOf } from "../store/crawl-data.ts";
import { linkHolders } from "../store/crawl-index.ts";
import type { Id } from "../store/entry.ts";

const COLUMNS = ["source", "target", "text", "rel", "line", "place", "kind", "status", "verdict"];

/** Most links lead to the same few URLs, and a job has to read each from its disk. */
const MOST_REMEMBERED = 10_000;

interface DescribedTarget {
  url: string;
  answer: Cell[];
}

/** A row for each link in a page, a stylesheet or a sitemap. */
export function* linksCsv(data: CrawlData): Generator<string> {
  const targets = new Map<Id, DescribedTarget>();
  yield csvRow(COLUMNS);
  for (const [source, links] of linkHolders(data)) {
    if (targets.size > MOST_REMEMBERED) targets.clear();
    for (const { to, fragment, text, rel, line, region, kind } of links) {
      const target = targets.get(to) ?? describeTarget(data, to);
      targets.set(to, target);
      const url = fragment ? `${target.url}#${fragment}` : target.url;
      // A sitemap's links keep a date in place of a text.
      const shown = source.lane === "sitemaps" ? "" : text;
      yield csvRow([source.url, url, shown, rel, line || "", region, kind, ...target.answer]);
    }
  }
}

function describeTarget(data: CrawlData, id: Id): DescribedTarget {
  const entry = data.entry(id);
  const { status, verdict } = endingOf(data, entry);
  return { url: entry.url, answer: [status, verdict] };
}
