import type { CrawlIndex } from "../store/crawl-index.ts";
import { destinationOf } from "../store/destination.ts";
import type { Redirected } from "../store/entry.ts";
import { verdictOf } from "../store/verdict.ts";
import type { Faults } from "./check.ts";

const isPermanent = ({ status }: Redirected): boolean => status === 301 || status === 308;

export function* redirects({ data }: CrawlIndex): Faults {
  for (const entry of data.entries()) {
    yield;
    if (entry.outcome.kind !== "redirect") continue;
    const { entry: last, outcome, redirects } = destinationOf(data, entry);
    if (verdictOf(outcome) !== "ok") continue;

    const fragment = redirects.findLast((redirect) => redirect.fragment)?.fragment;
    const fix = redirects.every(isPermanent) ? last.url + (fragment ? `#${fragment}` : "") : undefined;
    const fault = { id: entry.id, url: entry.url, fix, inLinks: true } as const;
    if (redirects.length > 1) {
      const message = `${redirects.length} redirects in a row, ending at ${last.url}`;
      yield { ...fault, kind: "redirect-chain", severity: "warning", message };
    } else if (fix) {
      yield { ...fault, kind: "moved", severity: "info", message: "Moved permanently" };
    }
  }
}
