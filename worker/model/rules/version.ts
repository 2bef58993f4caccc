// The rules change from release to release. What only such a change explains is neither new nor mended.

import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Rule } from "./rule.ts";

/** Raise this whenever a change to the rules or their points gives an unchanged site other findings or grades. */
export const GRADE_VERSION = 4;

const LAST_UNMARKED = 3;

/** Markup is inspected during the crawl, so a crawl that an earlier version began is in part judged by that one. */
export function versionOfCrawl({ data, entryOf }: CrawlIndex): number {
  const facts = entryOf[0] === undefined ? undefined : data.content(entryOf[0])?.facts;
  return facts?.faults ? (facts.version ?? LAST_UNMARKED) : GRADE_VERSION;
}

/** Version 4 has learnt which controls a stylesheet hides, and that a proof of ownership needs no language. */
const REJUDGED = ["form-label", "button-name", "link-name", "language"];

/** Whether another version may judge the same page otherwise by this rule, as by giving it another role. */
export function goesByVersion({ id, category, judge }: Rule): boolean {
  const goesByRoles = category === "discoverability" || category === "freshness";
  return judge !== undefined && (goesByRoles || REJUDGED.includes(id));
}

/** Follows an `hreflang` code that is well formed, and yet wrong. */
export const UNKNOWN_CODE = "names no language or region";

/** Whether versions before 4 did not look for such a fault, though the names of their rules would select it now. */
export function wasOverlooked(kind: string, placeText = ""): boolean {
  return kind === "viewport" || (kind === "hreflang" && placeText.endsWith(UNKNOWN_CODE));
}
