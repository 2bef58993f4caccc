import type { CrawlData } from "./crawl-data.ts";
import type { Entry, Outcome, Redirected } from "./entry.ts";

/** Where a URL leads. A loop leads back to the URL itself, as a failure. */
export interface Destination {
  entry: Entry;
  outcome: Outcome;
  redirects: Redirected[];
}

export function destinationOf(data: Pick<CrawlData, "entry">, from: Entry): Destination {
  const redirects: Redirected[] = [];
  let entry = from;
  while (entry.outcome.kind === "redirect") {
    const { to, status } = entry.outcome;
    if (redirects.some((earlier) => earlier.to === to)) {
      return { entry: from, outcome: { kind: "failure", cause: "redirect-loop", status }, redirects: [] };
    }
    redirects.push(entry.outcome);
    entry = data.entry(to);
  }
  return { entry, outcome: entry.outcome, redirects };
}
