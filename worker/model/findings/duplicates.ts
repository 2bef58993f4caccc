import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Id } from "../store/entry.ts";
import type { Faults } from "./check.ts";

/** Shorter pages are too often alike by chance. */
const LEAST_TEXT = 100;

/** Pages are never merged, so twins are reported, unless a canonical link already says which one counts. */
export function* duplicates({ data }: CrawlIndex): Faults {
  const firsts = new Map<number, Id>();
  for (const { id, url } of data.nodes()) {
    yield;
    const { textHash = 0, textLength = 0, canonical, title } = data.content(id) ?? {};
    if (textLength < LEAST_TEXT || (canonical && canonical !== url)) continue;
    const key = textLength * 2 ** 32 + textHash;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, id);
    else if (data.content(first)?.title === title) {
      yield {
        kind: "duplicate",
        severity: "info",
        id,
        url,
        message: `The same page as ${data.entry(first).url}`,
      };
    }
  }
}
