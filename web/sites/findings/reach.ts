import type { SiteFinding } from "../../../worker/model/catalogue/finding.ts";
import { counted } from "../../../worker/model/text.ts";

/** Links also stand in these, which are no pages. */
const OTHER_HOLDERS: [RegExp, string][] = [
  [/\.css(\?|$)/i, "stylesheet"],
  [/\.xml(\.gz)?(\?|$)/i, "sitemap"],
];

/** How many pages have a finding, as in "653 pages". Nothing for a URL of a list. */
export function describeReach({ pages, referrers, from }: SiteFinding): string | undefined {
  if (from.some(({ url }) => !/^https?:/.test(url))) return undefined;
  if (pages === null) return counted(referrers, "place");
  const other = OTHER_HOLDERS.find(([name]) => from.length > 0 && from.every(({ url }) => name.test(url)));
  return counted(pages, other?.[1] ?? "page");
}
