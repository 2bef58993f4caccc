import type { CrawlIndex } from "../store/crawl-index.ts";
import { destinationOf } from "../store/destination.ts";
import { decodeFragment } from "../url/anchors.ts";
import type { Faults } from "./check.ts";

export function* missingAnchors(survey: CrawlIndex): Faults {
  const { data } = survey;
  for (const [id, fragments] of survey.fragments.missing) {
    yield;
    const entry = data.entry(id);
    const anchors = data.content(destinationOf(data, entry).entry.id)?.anchors ?? [];
    const byLowerCase = new Map(anchors.map((anchor) => [anchor.toLowerCase(), anchor]));
    for (const fragment of fragments) {
      const name = decodeFragment(fragment);
      const meant = byLowerCase.get(name.toLowerCase());
      yield {
        kind: "missing-anchor",
        severity: "error",
        id,
        fragment,
        url: `${entry.url}#${fragment}`,
        message: `The page has no anchor named "${name.replace(/\p{Cc}/gu, encodeURIComponent)}"`,
        fix: meant && `${entry.url}#${meant}`,
      };
    }
  }
}
