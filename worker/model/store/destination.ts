import type { CrawlData } from "./crawl-data.ts";
import type { Entry, Outcome, Redirected } from "./entry.ts";
import { statusOf, type Verdict, verdictOf } from "./verdict.ts";

/** Where a URL leads. A loop leads back to the URL itself, as a failure. */
interface Destination {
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

/** Where a URL's redirects end, and what came of that. Without redirects, `last` is the entry itself. */
export interface Ending extends Omit<Destination, "entry"> {
  last: Entry;
  status: number | null;
  verdict: Verdict;
}

export function endingOf(data: CrawlData, from: Entry): Ending {
  const { entry: last, outcome, redirects } = destinationOf(data, from);
  const verdict = verdictOf(outcome, data.start?.options.accept);
  return { last, outcome, redirects, status: statusOf(outcome), verdict };
}
