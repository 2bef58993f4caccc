import type { Facts } from "../../store/facts.ts";
import { DAY_MS } from "../../time.ts";
import type { Work } from "../../work.ts";
import { type Check, type Observation, onPages } from "../check.ts";
import { formatDay } from "../dates.ts";
import { listingOf } from "../listing.ts";
import type { Scan } from "../scan.ts";

export const FRESHNESS_CHECKS: Check[] = [
  {
    id: "stale-page",
    title: "Pages not changed for a long time",
    mend: "Review the page, then update it and its date, or retire it.",
    points: 60,
    threshold: "pageAgeDays",
    prepare: (scan) => onPages(({ entry, facts }) => ageOf(scan, entry.node ?? 0, facts)),
  },
  {
    id: "stale-site",
    title: "No page changed for a long time",
    mend: "Find out whether the site still has an owner. Update it, archive it or retire it.",
    points: 40,
    threshold: "siteAgeDays",
    siteWide: true,
    *prepare(scan) {
      const age = yield* youngest(scan);
      return onPages(() => age);
    },
  },
];

/** The most deliberate date counts: a deployment renews Last-Modified without changing a word. */
function ageOf(scan: Scan, node: number, facts: Facts): Observation | undefined {
  const dates: [number | undefined, string][] = [
    [facts.modified, "the page"],
    [scan.once(listingOf).lastmod[node], "the sitemap"],
    [scan.folder ? undefined : facts.lastModified, "Last-Modified"],
    [facts.published, "its date of publication"],
  ];
  const [time, source] = dates.find(([date]) => date && date <= scan.now + DAY_MS) ?? [];
  if (!time) return undefined;
  const value = Math.max(0, Math.floor((scan.now - time) / DAY_MS));
  return { value, detail: `Last changed ${formatDay(time)}, going by ${source}` };
}

function* youngest(scan: Scan): Work<Observation | undefined> {
  let least: Observation | undefined;
  for (const { id, node } of scan.data.nodes()) {
    yield;
    const facts = scan.data.content(id)?.facts;
    const age = facts && ageOf(scan, node ?? 0, facts);
    if (age && (!least || age.value < least.value)) least = age;
  }
  return least;
}
