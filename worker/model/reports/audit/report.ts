import { type RelatedSite, relatedSites } from "../../catalogue/related-sites.ts";
import { grade, type Health } from "../../grades/grade.ts";
import { measure } from "../../grades/measure.ts";
import type { HealthProfile } from "../../grades/profiles.ts";
import { projectLazily } from "../../graph/project.ts";
import { startNotes } from "../../graph/start-notes.ts";
import type { Finding } from "../../rules/finding.ts";
import type { RuleRun } from "../../rules/run.ts";
import {
  matchesByPage,
  type SearchMatch,
  type SearchTotal,
  searchTotals,
  whyPartial,
} from "../../searches/matches.ts";
import type { Search } from "../../searches/search.ts";
import type { CrawlData, Stop } from "../../store/crawl-data.ts";
import { counted } from "../../text.ts";
import { atOnce } from "../../work.ts";
import { leftAloneNotes } from "../reasons.ts";
import { type Lack, lacksOf } from "../untranslated.ts";
import { faultsCsv, misspeltWords } from "./faults.ts";

/** One search, with what it found. */
export interface SearchResult extends Search, SearchTotal {
  /** Why it may have missed matches. */
  partial: string | null;
  found(): Iterable<SearchMatch>;
}

/** All that a format of `audit` may write. */
export interface AuditReport {
  url: string;
  startedAt: string;
  stop: Stop;
  pages: number;
  profile: string;
  health: Health;
  /** The misspelt words, which cost no points. */
  spelling: Finding[];
  /** What each language lacks, which costs no points either. */
  untranslated: Lack[];
  /** What the crawl and the rules had to leave unchecked. */
  notes: string[];
  searches: SearchResult[];
  related: RelatedSite[];
  /** Every fault, as CSV. */
  faults(): Iterable<string>;
}

export function auditReportOf(
  run: RuleRun,
  profile: HealthProfile,
  profileName: string,
  searches: Search[],
): AuditReport {
  const { data, start } = run.index;
  const measurements = atOnce(measure(run));
  const totals = atOnce(searchTotals(data, searches));
  const partial = searches.length > 0 ? atOnce(whyPartial(data)) : null;
  return {
    url: start.url,
    startedAt: start.startedAt,
    stop: data.end?.stop ?? "cancelled",
    pages: measurements.pages,
    profile: profileName,
    health: grade(measurements, profile),
    spelling: misspeltWords(run, profile),
    untranslated: lacksOf(projectLazily(run)),
    notes: [...startNotes(data), ...leftAloneNotes(leftAloneIn(data)), ...run.notes],
    searches: searches.map((search, at) => ({
      ...search,
      pages: totals[at]?.pages ?? 0,
      matches: totals[at]?.matches ?? 0,
      partial,
      found: () => [...matchesByPage(data, [search])].flat(),
    })),
    related: atOnce(relatedSites(data)),
    faults: () => faultsCsv(run, profile),
  };
}

function leftAloneIn(data: CrawlData): string[] {
  const urls: string[] = [];
  for (const { url, outcome } of data.entries())
    if (outcome.kind === "skipped" && outcome.why === "action") urls.push(url);
  return urls;
}

export function describeScore({ health: { score, normalised }, profile, pages, stop }: AuditReport): string {
  const yardstick = score === normalised ? "" : ` (${normalised} normalised)`;
  const verdict = score === null ? "No score" : `Score ${score} of 100`;
  const part = stop === "complete" ? "" : ", where the crawl was cut short";
  return `${verdict}${yardstick}, from ${counted(pages, "page")}${part}; profile: ${profile}`;
}

export function describeMatches({ pages, matches }: SearchResult): string {
  return pages === 0 ? "no matches" : `${counted(matches, "match", "matches")} on ${counted(pages, "page")}`;
}
