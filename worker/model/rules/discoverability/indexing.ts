// Which pages are meant for search engines, and what their links to other versions lead to.

import { endingOf } from "../../store/crawl-data.ts";
import { NONE } from "../../store/crawl-index.ts";
import { type Entry, lacksData } from "../../store/entry.ts";
import type { Alternate } from "../../store/facts.ts";
import type { PageRole } from "../../store/pages/roles.ts";
import { describeOutcome, verdictOf } from "../../store/verdict.ts";
import { listKeyOf } from "../../url/pager.ts";
import { withoutQuery } from "../../url/scope.ts";
import {
  hasMarkup,
  type Judge,
  type MarkupSpec,
  markupRule,
  type PageAt,
  type RuleContext,
  type RuleSpec,
} from "../rule.ts";

export function roleOf({ roles }: RuleContext, { node }: PageAt): PageRole {
  return roles[node] ?? "content";
}

/** It says noindex, and no sitemap says otherwise. A noindex that the start page shares may be left over from a preview. */
function isHidden({ data, entryOf, sitemaps, roles }: RuleContext, { node, content }: PageAt): boolean {
  if (!content.noindex || node <= 0) return false;
  // A cart is meant to be hidden. If a sitemap lists it, the fault is the sitemap's.
  if (sitemaps.listed[node]) return roles[node] === "tool";
  return sitemaps.listAnyPage || !data.content(entryOf[0] ?? 0)?.noindex;
}

/** Visitors are meant to open it in a window of its own. */
export function standsAlone(crawl: RuleContext, page: PageAt): boolean {
  return !["service", "embed"].includes(roleOf(crawl, page));
}

/** Nobody is meant to find it. */
export function isOutOfSight(crawl: RuleContext, page: PageAt): boolean {
  return roleOf(crawl, page) === "service" || isHidden(crawl, page);
}

/** Whether it matters how the page looks in search results. */
export function isForSearch(crawl: RuleContext, page: PageAt): boolean {
  if (lacksData(page.content) || roleOf(crawl, page) === "embed") return false;
  const isCopy = crawl.indexing.copyOf(page.node) !== undefined;
  return !isCopy && !isOutOfSight(crawl, page) && !variedPage(crawl, page);
}

/** Keeps from a judge the pages that search results are not meant to show. */
export function forSearch(crawl: RuleContext, judge: Judge): Judge {
  return (page) => (isForSearch(crawl, page) ? judge(page) : undefined);
}

/** Of the others, it also keeps back all that are not content, such as lists of pages and tools. */
export function forContent(crawl: RuleContext, judge: Judge): Judge {
  return (page) => (isContent(crawl, page) ? judge(page) : undefined);
}

/** A page that says noindex is meant to be content after all, if a sitemap lists it. */
export function isContent(crawl: RuleContext, page: PageAt): boolean {
  return ["content", "hidden"].includes(roleOf(crawl, page)) && isForSearch(crawl, page);
}

/** A rule about markup that only search results show. */
export function searchMarkupRule(rule: MarkupSpec): RuleSpec {
  return markupRule(rule, (crawl, page) => hasMarkup(crawl, page) && isForSearch(crawl, page));
}

/** The other working page of the crawl that a page's canonical link names. */
export function namedPage(crawl: RuleContext, page: PageAt): PageAt | undefined {
  const node = crawl.indexing.canonicals.named.get(page.node) ?? NONE;
  const id = crawl.entryOf[node];
  if (id === undefined) return undefined;
  const entry = crawl.data.entry(id);
  const content = crawl.data.content(id);
  return content && verdictOf(entry.outcome) === "ok" ? { entry, node, content } : undefined;
}

/** Equal for the pages of one list, where their addresses leave no doubt: `?p=7` may as well name a post. */
export function listOf(url: string): string {
  return /[?&]p=/.test(url) ? url : listKeyOf(url);
}

/** The page that the canonical link names, if this is only a later page of it, or it sorted or filtered. */
export function variedPage(crawl: RuleContext, page: PageAt): PageAt | undefined {
  const named = namedPage(crawl, page);
  if (!named) return undefined;
  const [list, namedList] = [listOf(page.entry.url), listOf(named.entry.url)];
  const isNamedAlike = page.content.title === named.content.title;
  const isVariant = list === namedList || (isNamedAlike && withoutQuery(list) === withoutQuery(namedList));
  return isVariant ? named : undefined;
}

/** The entry for a URL that may be a page, if it was requested. */
export function requestedPage({ data }: RuleContext, url: string): Entry | undefined {
  const entry = data.find(url);
  if (!entry || entry.outcome.kind === "skipped") return undefined;
  return entry.node !== null || ["page", "other", "listed"].includes(entry.kind) ? entry : undefined;
}

export function whyBroken({ data }: RuleContext, target: Entry): string | undefined {
  const { outcome, verdict } = endingOf(data, target);
  return verdict === "broken" ? describeOutcome(outcome) : undefined;
}

export const withoutIndex = (url: string): string => url.replace(/\/index\.html?$/, "/");

/** Sitemaps are read after the last click, so a crawl that was cut short has not seen them. */
export function hasReadSitemaps({ data, start }: RuleContext): boolean {
  return start.options.sitemap !== false && data.end?.stop === "complete";
}

/** A page's versions in other languages, as its head, its `Link` header and the sitemaps name them. */
export function alternatesOf({ sitemaps }: RuleContext, { node, content }: PageAt): Alternate[] {
  const own = content.facts?.alternates ?? [];
  const inSitemaps = sitemaps.alternates.get(node) ?? [];
  return [
    ...own,
    ...inSitemaps.filter(([code, url]) => !own.some((one) => one[0] === code && one[1] === url)),
  ];
}
