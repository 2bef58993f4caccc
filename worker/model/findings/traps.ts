import { append } from "../lists.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Entry, TrapKind } from "../store/entry.ts";
import { hasSessionId } from "../url/url-key.ts";
import type { Faults } from "./check.ts";

const NAMES: Record<TrapKind, string> = {
  calendar: "An endless calendar",
  facets: "Endless combinations of filters",
  sequence: "An endless series of numbered pages",
  repetition: "Paths that repeat themselves without end",
  length: "Addresses that grow without end",
};

/** One finding for each kind of trap in each top folder, at the first URL that was left out. */
export function* traps({ data }: CrawlIndex): Faults {
  const groups = new Map<string, Entry[]>();
  let session: Entry | undefined;
  for (const entry of data.entries()) {
    yield;
    const { url, outcome } = entry;
    if (!session && entry.node !== null && hasSessionId(url)) session = entry;
    if (outcome.kind !== "skipped" || !outcome.trap) continue;
    append(groups, `${outcome.trap} ${url.split(/[/?]/, 4).join("/")}`, entry);
  }

  for (const [first, ...rest] of groups.values()) {
    if (first?.outcome.kind !== "skipped" || !first.outcome.trap) continue;
    const left = rest.length === 0 ? "this address was" : `this address and ${rest.length} more were`;
    const message = `${NAMES[first.outcome.trap]}: ${left} left out`;
    yield { kind: "trap", severity: "warning", id: first.id, url: first.url, message };
  }
  if (session) {
    const message = "Addresses carry a session id: each page was visited under its first one only";
    yield { kind: "trap", severity: "warning", id: session.id, url: session.url, message };
  }
}
