// A scan reports in many small messages, so that the catalogue can serve the dashboard between them.

import { hasRun, wasJudged } from "../../model/changes/judged.ts";
import type { GraphHeader, GraphView } from "../../model/graph/graph.ts";
import { tally } from "../../model/lists.ts";
import type { Finding } from "../../model/rules/finding.ts";
import { isAboutPage } from "../../model/rules/table.ts";
import type { SearchMatch } from "../../model/searches/matches.ts";
import { matchesByPage } from "../../model/searches/matches.ts";
import type { Search } from "../../model/searches/search.ts";
import type { CrawlData } from "../../model/store/crawl-data.ts";
import { destinationOf } from "../../model/store/destination.ts";
import { isSettled, isTruncated } from "../../model/store/entry.ts";
import { describeOutcome, statusOf, verdictOf } from "../../model/store/verdict.ts";
import { counted } from "../../model/text.ts";
import { withoutFragment } from "../../model/url/anchors.ts";
import type { Work } from "../../model/work.ts";
import { batches } from "../batches.ts";
import type { Conclusion } from "../catalogue/conclude.ts";
import type { UnseenFinding } from "../catalogue/findings/findings.ts";
import type { Sender } from "../catalogue/history/sender.ts";
import type { CatalogueClient } from "../catalogue/operations.ts";
import { inSteps } from "../in-steps.ts";
import type { ListedFinding } from "../jobs/results/finding-list.ts";

/** `findings` is for the rules about URLs together, and `pagesPerRule` for each rule about pages. */
const MOST = { findings: 20_000, pagesPerRule: 1000, referrers: 20, matchedPages: 10_000 };
const ITEMS_PER_MESSAGE = 200;
/** A list needs this many URLs before the failure of all of them is taken for an outage. */
const LEAST_FOR_OUTAGE = 3;

interface SentFindings extends Pick<Conclusion, "rules" | "unjudged"> {
  /** A note for each rule that found more than was sent. */
  cut: string[];
}

export async function sendFindings(
  client: CatalogueClient,
  sender: Sender,
  data: CrawlData,
  view: GraphView,
): Promise<SentFindings> {
  const keyOf = ({ kind, url }: Pick<Finding, "kind" | "url">): string => `${kind} ${url}`;
  const unseen = new Map((await client.unseenFindings(sender)).map((earlier) => [keyOf(earlier), earlier]));
  const unjudged: number[] = [];
  const sent = new Map<string, number>();
  const unsent = new Map<string, number>();

  function* listed(): Generator<ListedFinding[]> {
    for (const { from, ...finding } of view.findings()) {
      const earlier = unseen.get(keyOf(finding));
      unseen.delete(keyOf(finding));
      const hasRoom = isAboutPage(finding)
        ? tally(sent, finding.kind) <= MOST.pagesPerRule
        : tally(sent, "") <= MOST.findings;
      if (!hasRoom) tally(unsent, finding.kind);
      if (!hasRoom && earlier) unjudged.push(earlier.id);
      yield hasRoom ? [{ ...finding, from: from.slice(0, MOST.referrers), referrers: from.length }] : [];
    }
  }
  await sendInBatches(listed(), (batch) => client.recordFindings(sender, batch));

  for (const earlier of unseen.values()) if (!couldSee(data, view.header, earlier)) unjudged.push(earlier.id);
  const cut = Array.from(
    unsent,
    ([kind, count]) =>
      `${counted(count, "more finding")} of the rule ${kind} would not fit the list. The map has them all.`,
  );
  return { rules: view.header.rules?.filter((id) => !unsent.has(id)) ?? [], unjudged, cut };
}

/** Whether this scan would have found an earlier finding again, if it still stood. */
function couldSee(data: CrawlData, header: GraphHeader, { kind, url, from }: UnseenFinding): boolean {
  if (!hasRun(kind, header)) return false;
  const entry = data.find(withoutFragment(url)) ?? (from === null ? undefined : data.find(from));
  if (!entry || !isAboutPage({ kind }))
    return header.stop === "complete" || (entry !== undefined && isSettled(entry));
  const { entry: page, outcome } = destinationOf(data, entry);
  const verdict = verdictOf(outcome, header.options.accept);
  return wasJudged(
    kind,
    { status: statusOf(outcome), verdict, truncated: isTruncated(page) || undefined },
    header.stop,
  );
}

export function sendMatches(
  client: CatalogueClient,
  sender: Sender,
  data: CrawlData,
  searches: Search[],
): Promise<void> {
  const sent = new Map<string, number>();
  function* listed(): Generator<SearchMatch[]> {
    for (const matches of matchesByPage(data, searches))
      yield matches.filter(({ audit }) => tally(sent, audit) <= MOST.matchedPages);
  }
  return sendInBatches(listed(), (batch) => client.recordMatches(sender, batch));
}

/** Each step of `steps` gives any number of items, also none, so that a long search for few can be paused. */
async function sendInBatches<Item>(
  steps: Iterator<Item[]>,
  send: (batch: Item[]) => Promise<void>,
): Promise<void> {
  function* gather(): Work<Item[]> {
    const items: Item[] = [];
    for (let step = steps.next(); !step.done; step = steps.next()) {
      if (items.push(...step.value) >= ITEMS_PER_MESSAGE) break;
      yield;
    }
    return items;
  }
  for (let items = await inSteps(gather()); items.length > 0; items = await inSteps(gather())) {
    for (const batch of batches(items)) await send(batch);
  }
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
