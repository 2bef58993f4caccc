import { decodeFragment } from "../anchors.ts";
import { destinationOf } from "../destination.ts";
import type { Survey } from "../survey.ts";
import type { Faults } from "./check.ts";

export function* missingAnchors(survey: Survey): Faults {
  const { site } = survey;
  for (const [id, fragments] of survey.fragments.missing) {
    yield;
    const entry = site.entry(id);
    const anchors = site.content(destinationOf(site, entry).entry.id)?.anchors ?? [];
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
