import type { Id } from "../entry.ts";
import type { Survey } from "../survey.ts";
import type { Faults } from "./check.ts";

/** Shorter pages are too often alike by chance. */
const LEAST_TEXT = 100;

/** Pages are never merged, so twins are reported, unless a canonical link already says which one counts. */
export function* duplicates({ site }: Survey): Faults {
  const firsts = new Map<number, Id>();
  for (const { id, url } of site.nodes()) {
    yield;
    const { textHash = 0, textLength = 0, canonical, title } = site.content(id) ?? {};
    if (textLength < LEAST_TEXT || (canonical && canonical !== url)) continue;
    const key = textLength * 2 ** 32 + textHash;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, id);
    else if (site.content(first)?.title === title) {
      yield {
        kind: "duplicate",
        severity: "info",
        id,
        url,
        message: `The same page as ${site.entry(first).url}`,
      };
    }
  }
}
