// What the discoverability checks need to know across pages.

import { fingerprint } from "../../fingerprint.ts";
import { isHreflang } from "../../language-tag.ts";
import { destinationOf } from "../../store/destination.ts";
import type { Content, Entry, Id } from "../../store/entry.ts";
import { describeOutcome, verdictOf } from "../../store/verdict.ts";
import type { Work } from "../../work.ts";
import { type Check, counted, faultIf, type Observation, onPages, type Page } from "../check.ts";
import type { Scan } from "../scan.ts";

/** Each costs a read of the other page, and a page may have hundreds. */
const MOST_RETURN_LINKS = 10;

const withoutIndex = (url: string): string => url.replace(/\/index\.html?$/, "/");

/** Finds an entry by its URL, if it was requested. */
export function* entryFinder({ data }: Scan): Work<(url: string) => Entry | undefined> {
  const ids = new Map<number, Id>();
  for (const { id, url, kind, node, outcome } of data.entries()) {
    yield;
    const mayBePage = node !== null || kind === "page" || kind === "other" || kind === "listed";
    if (mayBePage && outcome.kind !== "skipped") ids.set(fingerprint(url), id);
  }
  return (url) => {
    const id = ids.get(fingerprint(url));
    return id === undefined ? undefined : data.entry(id);
  };
}

function failureAt(scan: Scan, target: Entry): string | undefined {
  const { outcome } = destinationOf(scan.data, target);
  return verdictOf(outcome, scan.start.options.accept) === "broken" ? describeOutcome(outcome) : undefined;
}

export function canonicalFault(scan: Scan, url: string, { canonical, facts }: Content): string | undefined {
  if (facts?.rivalCanonicals) return "The page names several canonical addresses";
  const target = canonical && canonical !== url ? scan.once(entryFinder)(canonical) : undefined;
  if (!target) return undefined;
  const failure = failureAt(scan, target) ?? (target.outcome.kind === "redirect" && "It redirects");
  return failure ? `${canonical}: ${failure}` : undefined;
}

/** The address that search engines will file a page under. */
export function identityOf(scan: Scan, url: string, content: Content): string {
  return content.canonical && !canonicalFault(scan, url, content) ? content.canonical : url;
}

/** Pages that are one page to a search engine, or versions of it for different locales, may share a text. */
export function sharedText(textOf: (content: Content) => string | undefined): Check["prepare"] {
  return function* (scan) {
    const owners = new Map<number, number>();
    const shared = new Set<number>();
    for (const { id, url } of scan.data.nodes()) {
      yield;
      const content = scan.data.content(id);
      const text = content?.facts && textOf(content);
      if (!text) continue;
      const key = keyOf(text, url, content);
      const owner = fingerprint(withoutIndex(identityOf(scan, url, content)));
      if (!owners.has(key)) owners.set(key, owner);
      else if (owners.get(key) !== owner) shared.add(key);
    }
    return onPages(({ entry, content }) => {
      const text = textOf(content);
      return faultIf(text && shared.has(keyOf(text, entry.url, content)) && `"${text}"`);
    });
  };
}

function keyOf(text: string, url: string, { facts, canonical = url }: Content): number {
  const locale = facts?.alternates?.find(([, alternate]) => alternate === canonical)?.[0];
  return fingerprint(`${locale} ${text}`);
}

export function hreflangFaults(scan: Scan, { entry, content, facts }: Page): Observation {
  const own = [entry.url, content.canonical ?? entry.url].map(withoutIndex);
  const namesThis = (alternates: [string, string][] = []): boolean =>
    alternates.some(([, url]) => own.includes(withoutIndex(url)));
  const isCanonical = own[0] === own[1];

  const faults: string[] = [];
  let returnLinks = 0;
  for (const [hreflang, url] of facts.alternates ?? []) {
    if (!isHreflang(hreflang)) faults.push(`"${hreflang}" is no language or region code`);
    const target = own.includes(withoutIndex(url)) ? undefined : scan.once(entryFinder)(url);
    if (!target) continue;
    const failure = failureAt(scan, target);
    if (failure) faults.push(`${url}: ${failure}`);
    const mustReturn = !failure && isCanonical && target.node !== null && hreflang !== "x-default";
    if (!mustReturn || returnLinks++ >= MOST_RETURN_LINKS) continue;
    const other = scan.data.content(target.id)?.facts;
    if (other && !namesThis(other.alternates)) faults.push(`${url} does not name this page in return`);
  }
  return counted([faults.length, faults[0] ?? ""]);
}
