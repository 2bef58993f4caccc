import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Entry } from "../store/entry.ts";
import { describeOutcome, verdictOf } from "../store/verdict.ts";
import type { Fault, Faults } from "./check.ts";

/** Only a complete crawl can know that no click leads to a page. */
export function* orphans({ data }: CrawlIndex): Faults {
  if (data.end?.stop !== "complete") return;
  for (const { id, url, depth, parent, outcome } of data.nodes()) {
    yield;
    if (depth !== null || verdictOf(outcome) !== "ok") continue;
    const foundByAnOrphan = parent !== null && data.entry(parent).node !== null;
    if (foundByAnOrphan) continue;
    yield {
      kind: "orphan",
      severity: "warning",
      id,
      url,
      message: "No click from the start leads to this page",
    };
  }
}

export function* sitemapFlaws(survey: CrawlIndex): Faults {
  for (const entry of survey.data.entries()) {
    yield;
    const { id, url, kind, outcome } = entry;
    if (kind === "listed" && outcome.kind === "skipped" && outcome.why === "scope") {
      const message = "A sitemap names this address on another host, so it was not fetched";
      yield { kind: "sitemap", severity: "warning", id, url, message };
    }
    const flaw = entry.lane === "sitemaps" && flawOf(survey, entry);
    if (flaw) yield { kind: "sitemap", id, url, ...flaw };
  }
}

function flawOf({ data, start }: CrawlIndex, entry: Entry): Pick<Fault, "severity" | "message"> | undefined {
  const guessed = start.sitemaps.length === 0 && entry.parent === null;
  const { flaw, outside } = data.content(entry.id) ?? {};
  const verdict = verdictOf(entry.outcome);
  if (verdict === "broken" || verdict === "unverified") {
    const message = `The sitemap could not be read: ${describeOutcome(entry.outcome)}`;
    return guessed ? undefined : { severity: "warning", message };
  }
  if (flaw) return { severity: guessed ? "info" : "warning", message: flaw };
  if (outside) return { severity: "info", message: `Addresses outside the scope, not fetched: ${outside}` };
  return undefined;
}
