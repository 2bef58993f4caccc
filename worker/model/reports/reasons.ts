import type { Why } from "../graph/graph.ts";
import { counted, withCommas } from "../text.ts";

/** Why a crawl stopped, or did not request a URL. `spell` gives an option's name as its user knows it. */
export function describeWhy(why: Why, spell: (option: string) => string): string {
  const reasons: Record<Why, string> = {
    pages: `${spell("maxPages")} was reached`,
    depth: `${spell("maxDepth")} was reached`,
    requests: "the requests ran out",
    deadline: "the time ran out",
    cancelled: "it was interrupted",
    outage: "the site went down",
    running: "the crawl has not ended",
    budget: "the budget for resources ran out",
    verify: `left out by ${spell("verify")}`,
    excluded: `left out by ${spell("exclude")}`,
    nofollow: `left out by ${spell("nofollow")}`,
    edition: `in another edition than ${spell("edition")} names`,
    robots: "forbidden by robots.txt",
    scope: "outside the scope",
    private: "at a private address",
    trap: "part of an endless series, or a further variant of a page",
    action: "left alone, since a request would act",
  };
  // A saved graph of a later version may give a reason that this one does not know.
  return Object.hasOwn(reasons, why) ? reasons[why] : why;
}

const MOST_NAMED = 5;

/** Several are named, since some were judged by their words, and only the site's owner can tell if that was right. */
export function leftAloneNotes(urls: string[]): string[] {
  if (urls.length === 0) return [];
  const more = urls.length > MOST_NAMED ? `, and ${withCommas(urls.length - MOST_NAMED)} more` : "";
  const named = urls.slice(0, MOST_NAMED).join(", ") + more;
  return [
    `${counted(urls.length, "URL")} left alone, since a request may act, as by deleting or logging out: ${named}`,
  ];
}
