import type { RelatedSite } from "../../../worker/model/catalogue/related-sites.ts";
import type { Health } from "../../../worker/model/grades/grade.ts";
import type { PageHealth } from "../../../worker/model/grades/pages.ts";
import type { Search, SearchMatch } from "../../../worker/model/searches/search.ts";
import type { Stop } from "../../../worker/model/store/crawl-data.ts";

export interface AuditResult extends Search {
  pages: number;
  matches: number;
  found(): Iterable<SearchMatch>;
}

/** All that `sitelume audit` can print. */
export interface AuditReport {
  url: string;
  startedAt: string;
  stop: Stop;
  pages: number;
  profile: string;
  health: Health;
  audits: AuditResult[];
  related: RelatedSite[];
  eachPage(): Iterable<PageHealth>;
}

export function amount(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function describeScore({ health: { score, normalised }, profile, pages, stop }: AuditReport): string {
  const yardstick = score === normalised ? "" : ` (${normalised} normalised)`;
  const verdict = score === null ? "No score" : `Score ${score} of 100`;
  const part = stop === "complete" ? "" : ", where the crawl was cut short";
  return `${verdict}${yardstick}, from ${amount(pages, "page")}${part}; profile: ${profile}`;
}

export function describeMatches({ pages, matches }: AuditResult): string {
  return pages === 0 ? "no matches" : `${amount(matches, "match", "matches")} on ${amount(pages, "page")}`;
}

export const UNSEEN =
  "No browser was used: contrast, focus, keyboard use and whatever scripts or stylesheets change were not checked.";
