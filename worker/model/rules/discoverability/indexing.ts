// What a search engine would make of a page, which several rules must know.

import { destinationOf } from "../../store/destination.ts";
import type { Content, Entry } from "../../store/entry.ts";
import { describeOutcome, verdictOf } from "../../store/verdict.ts";
import type { Page, RuleContext } from "../rule.ts";

export const withoutIndex = (url: string): string => url.replace(/\/index\.html?$/, "/");

/** The entry for a URL that may be a page, if it was requested. */
export function requestedPage({ data }: RuleContext, url: string): Entry | undefined {
  const entry = data.find(url);
  if (!entry || entry.outcome.kind === "skipped") return undefined;
  return entry.node !== null || ["page", "other", "listed"].includes(entry.kind) ? entry : undefined;
}

export function whyBroken({ data, start }: RuleContext, target: Entry): string | undefined {
  const { outcome } = destinationOf(data, target);
  return verdictOf(outcome, start.options.accept) === "broken" ? describeOutcome(outcome) : undefined;
}

export function canonicalFault(
  crawl: RuleContext,
  url: string,
  { canonical, facts }: Content,
): string | undefined {
  if (facts?.rivalCanonicals) return "The page names several canonical addresses";
  const target = canonical && canonical !== url ? requestedPage(crawl, canonical) : undefined;
  if (!target) return undefined;
  const failure = whyBroken(crawl, target) ?? (target.outcome.kind === "redirect" && "It redirects");
  return failure ? `${canonical}: ${failure}` : undefined;
}

/** The address that search engines will file a page under. */
export function indexedUrl(crawl: RuleContext, url: string, content: Content): string {
  return content.canonical && !canonicalFault(crawl, url, content) ? content.canonical : url;
}

/** A page that says noindex and is also left out of the sitemap is hidden on purpose, unless it is the start. */
export function isHiddenOnPurpose({ sitemaps }: RuleContext, { entry, content }: Page): boolean {
  return Boolean(content.noindex && entry.node && sitemaps.listAnyPage && !sitemaps.listed[entry.node]);
}

/** Sitemaps are read after the last click, so a crawl that was cut short has not seen them. */
export function hasReadSitemaps({ data, start }: RuleContext): boolean {
  return start.options.sitemap !== false && data.end?.stop === "complete";
}
