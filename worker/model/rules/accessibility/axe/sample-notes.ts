import type { CrawlIndex } from "../../../store/crawl-index.ts";
import { counted } from "../../../text.ts";
import type { Work } from "../../../work.ts";

/** Says how much of a site axe-core saw, unless that was all of it. */
export function* sampleNotes({ data, entryOf }: CrawlIndex): Work<string[]> {
  let [pages, checked] = [0, 0];
  for (const id of entryOf) {
    const content = data.content(id);
    if (content) pages++;
    if (content?.axe) checked++;
    yield;
  }
  if (checked === pages) return [];
  const share = `${checked.toLocaleString("en")} of ${counted(pages, "page")}`;
  return [`axe-core checked ${share}. With render and axe both set to always, it checks every page.`];
}
