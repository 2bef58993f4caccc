import type { CrawlData } from "../store/crawl-data.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import { destinationOf } from "../store/destination.ts";
import type { Entry } from "../store/entry.ts";
import { describeOutcome, verdictOf } from "../store/verdict.ts";
import { parseUrl } from "../url/parse-url.ts";
import type { Faults } from "./check.ts";

/** A path segment that can only have been meant as a host name, and what follows it. */
const HOST_AS_PATH =
  /^https?:\/\/.*?\/((?:www\.[a-z\d-]+(?:\.[a-z\d-]+)+|(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io))(?:[/?].*)?)$/i;
const MAILBOX_AS_PATH = /\/([\w.+-]+@(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io))$/i;

export function* failures({ data, start }: CrawlIndex): Faults {
  let byLowerCase: Map<string, string> | undefined;
  for (const entry of data.entries()) {
    yield;
    const { entry: last, outcome } = destinationOf(data, entry);
    const verdict = verdictOf(outcome, start.options.accept);
    if (verdict !== "broken" && verdict !== "unverified") continue;

    const detour = last.id === entry.id ? "" : `, after a redirect to ${last.url}`;
    const fault = {
      id: entry.id,
      url: entry.url,
      message: describeOutcome(outcome) + detour,
      inLinks: true,
    } as const;
    if (verdict === "unverified") {
      yield { ...fault, kind: "unverified", severity: "warning" };
      continue;
    }
    byLowerCase ??= yield* mixedCaseUrls(data);
    const fix = byLowerCase.get(entry.url.toLowerCase()) ?? withScheme(data, entry);
    yield { ...fault, kind: "broken", severity: "error", fix };
  }
}

/** The working URLs that differ from some failed one in letter case alone. */
function* mixedCaseUrls(data: CrawlData): Generator<undefined, Map<string, string>> {
  const failed = new Set<string>();
  for (const { url, outcome } of data.entries()) {
    yield;
    if (outcome.kind === "response" && outcome.status === 404) failed.add(url.toLowerCase());
  }
  const working = new Map<string, string>();
  for (const { url, outcome } of data.entries()) {
    yield;
    const key = url.toLowerCase();
    if (verdictOf(outcome) === "ok" && failed.has(key)) working.set(key, url);
  }
  return working;
}

/** `href="www.shop.test"` and `href="help@shop.test"` resolve to names in the linking page's own folder. */
function withScheme(data: CrawlData, { url, parent }: Entry): string | undefined {
  const mailbox = MAILBOX_AS_PATH.exec(url)?.[1];
  const meant = mailbox ?? HOST_AS_PATH.exec(url)?.[1];
  if (!meant || parent === null || parseUrl(meant, data.entry(parent).url)?.href !== url) return undefined;
  return mailbox ? `mailto:${meant}` : `https://${meant}`;
}
