// A scan reports in many small messages, so that the catalogue can serve the dashboard between them.

import { type KeptFinding, keptFinding } from "../../model/catalogue/kept-finding.ts";
import { foldTest } from "../../model/changes/folds.ts";
import { fingerprint } from "../../model/fingerprint.ts";
import type { GraphView } from "../../model/graph/graph.ts";
import { tally } from "../../model/lists.ts";
import { type Finding, identityOf } from "../../model/rules/finding.ts";
import { isSlashHint, moved } from "../../model/rules/links/redirects.ts";
import { isAboutPage } from "../../model/rules/table.ts";
import type { SearchMatch } from "../../model/searches/matches.ts";
import { matchesByPage } from "../../model/searches/matches.ts";
import type { Search } from "../../model/searches/search.ts";
import type { CrawlData } from "../../model/store/crawl-data.ts";
import { counted } from "../../model/text.ts";
import type { Work } from "../../model/work.ts";
import { batches } from "../batches.ts";
import type { Sender } from "../catalogue/history/sender.ts";
import type { CatalogueClient } from "../catalogue/operations.ts";
import { inSteps } from "../in-steps.ts";

/** `findings` is for the rules about URLs together, and `pagesPerRule` for each rule about pages. */
const MOST = { findings: 20_000, pagesPerRule: 1000, matchedPages: 10_000 };
const ITEMS_PER_MESSAGE = 200;

export interface SentFindings {
  /** The rules that ran, and whose findings were all sent. */
  rules: string[];
  /** Whether the scan has this finding, but had no room for it. */
  isLeftOut(finding: Pick<Finding, "kind" | "url" | "word">): boolean;
  /** Whether one of its hints stands for this finding, among others. */
  isFolded(finding: Pick<Finding, "kind" | "url">): boolean;
  /** Whether this is such a hint. */
  isFold(finding: Pick<Finding, "kind" | "url">): boolean;
  /** Whether this is such a hint of an earlier scan, whose faults are now few enough to be told alone. */
  isUnfolded(finding: Pick<Finding, "kind" | "fix">): boolean;
  /** A note for each rule that found more than was sent. */
  cut: string[];
}

export async function sendFindings(
  client: CatalogueClient,
  sender: Sender,
  view: GraphView,
  isWanted: (finding: Finding) => boolean,
): Promise<SentFindings> {
  const sent = new Map<string, number>();
  const unsent = new Map<string, number>();
  const unsentKeys = new Set<number>();
  const folds: Finding[] = [];
  let hasSlashHints = false;

  function* listed(): Generator<KeptFinding[]> {
    for (const finding of view.findings()) {
      if (!isWanted(finding)) continue;
      if (finding.urls) folds.push(finding);
      hasSlashHints ||= isSlashHint(finding);
      const hasRoom = isAboutPage(finding)
        ? tally(sent, finding.kind) <= MOST.pagesPerRule
        : tally(sent, "") <= MOST.findings;
      if (!hasRoom) tally(unsent, finding.kind);
      if (!hasRoom) unsentKeys.add(keyOf(finding));
      yield hasRoom ? [keptFinding(finding)] : [];
    }
  }
  await sendInBatches(listed(), (batch) => client.recordFindings(sender, batch));

  const cut = Array.from(
    unsent,
    ([kind, count]) =>
      `${counted(count, "more finding")} of the rule ${kind} would not fit the list. The map has them all.`,
  );
  const rules = view.header.rules?.filter((id) => !unsent.has(id)) ?? [];
  const foldKeys = new Set(folds.map(keyOf));
  return {
    rules,
    cut,
    isLeftOut: (finding) => unsentKeys.has(keyOf(finding)),
    isFolded: foldTest(folds),
    isUnfolded: ({ kind, fix }) => hasSlashHints && kind === moved.id && fix === undefined,
    isFold: (finding) => foldKeys.has(keyOf(finding)),
  };
}

function keyOf(finding: Pick<Finding, "kind" | "url" | "word">): number {
  return fingerprint(`${finding.kind} ${identityOf(finding)}`);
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
