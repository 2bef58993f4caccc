// A scan reports in many small messages, so that the catalogue can serve the dashboard between them.

import type { Finding } from "../../model/rules/finding.ts";
import { matchesByPage, type Search, type SearchMatch } from "../../model/searches/search.ts";
import type { CrawlData, Store } from "../../model/store/crawl-data.ts";
import { destinationOf } from "../../model/store/destination.ts";
import { isSettled } from "../../model/store/entry.ts";
import { describeOutcome } from "../../model/store/verdict.ts";
import type { Work } from "../../model/work.ts";
import { batches } from "../batches.ts";
import type { Sender } from "../catalogue/history/sender.ts";
import type { CatalogueClient } from "../catalogue/operations.ts";
import { inSteps } from "../in-steps.ts";
import type { ListedFinding } from "../jobs/results/finding-list.ts";

const MOST = { findings: 20_000, referrers: 20, matchedPages: 10_000 };
const ITEMS_PER_MESSAGE = 200;
/** A list needs this many URLs before the failure of all of them is taken for an outage. */
const LEAST_FOR_OUTAGE = 3;

/** Gives the ids of earlier findings that this scan cannot call mended, since it did not get to them. */
export async function sendFindings(
  client: CatalogueClient,
  sender: Sender,
  store: Store,
  findings: Iterable<Finding>,
): Promise<number[]> {
  const unsent = new Set<string>();
  function* listed(): Generator<ListedFinding> {
    let count = 0;
    for (const { from, ...finding } of findings) {
      if (++count > MOST.findings) unsent.add(`${finding.kind} ${finding.url}`);
      else yield { ...finding, from: from.slice(0, MOST.referrers), referrers: from.length };
    }
  }
  for (const batch of batches(listed(), ITEMS_PER_MESSAGE)) await client.recordFindings(sender, batch);

  const isWhole = store.end?.stop === "complete";
  if (isWhole && unsent.size === 0) return [];
  function wasReached(url: string, from: string | null): boolean {
    const entry = store.find(url.split("#", 1)[0] ?? url) ?? (from === null ? undefined : store.find(from));
    return entry !== undefined && isSettled(entry);
  }
  return (await client.unseenFindings(sender))
    .filter(({ kind, url, from }) => unsent.has(`${kind} ${url}`) || (!isWhole && !wasReached(url, from)))
    .map(({ id }) => id);
}

export async function sendMatches(
  client: CatalogueClient,
  sender: Sender,
  data: CrawlData,
  searches: Search[],
): Promise<void> {
  const pages = matchesByPage(data, searches);
  const sent = new Map<string, number>();
  function* gathering(): Work<SearchMatch[]> {
    const batch: SearchMatch[] = [];
    for (let page = pages.next(); !page.done; page = pages.next()) {
      for (const match of page.value) {
        const count = sent.get(match.audit) ?? 0;
        if (count < MOST.matchedPages) batch.push(match);
        sent.set(match.audit, count + 1);
      }
      if (batch.length >= ITEMS_PER_MESSAGE) break;
      yield;
    }
    return batch;
  }
  for (let batch = await inSteps(gathering()); batch.length > 0; batch = await inSteps(gathering()))
    await client.recordMatches(sender, batch);
}

/** If every URL of a list gave a 5xx or no answer, an outage is likelier than that every link broke. Returns the reason. */
export function outageOfList(data: CrawlData): string | undefined {
  const reasons: string[] = [];
  for (const entry of data.entries()) {
    if (entry.kind !== "listed") continue;
    const { outcome } = destinationOf(data, entry);
    if (outcome.kind === "response" && outcome.status < 500) return undefined;
    reasons.push(describeOutcome(outcome));
  }
  return reasons.length >= LEAST_FOR_OUTAGE ? `None of the list's URLs answered: ${reasons[0]}.` : undefined;
}
