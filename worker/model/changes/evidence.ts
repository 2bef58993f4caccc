import { findEdition } from "../editions/edition.ts";
import type { GraphHeader, Resource } from "../graph/graph.ts";
import type { Finding } from "../rules/finding.ts";
import { isAboutPage, ruleOf } from "../rules/table.ts";
import type { Stop } from "../store/crawl-data.ts";
import { MOST_PLACES } from "../store/facts.ts";
import { isGone } from "../store/verdict.ts";
import { withoutAnchor } from "../url/anchors.ts";
import type { UrlAnswer } from "./answers.ts";
import { whyUnread } from "./answers.ts";
import type { Gap } from "./gaps.ts";

/** The rules of the first release, whose graphs and scans do not name them. */
const FIRST_RULES = `broken missing-anchor unverified orphan soft-404 redirect-chain moved mixed-content
  needs-scripts truncated trap duplicate sitemap no-tls`.split(/\s+/);

/** Links are also found in these, and they need not lie in the scope. */
const STYLESHEET_OR_SITEMAP = /\.(css|xml|gz|txt)(\?|$)/;

/** These stops leave time for the resources of the pages that were read. */
const CHECKS_RESOURCES: ReadonlySet<Stop> = new Set(["complete", "pages", "depth"]);

export const CUT_SHORT = "The crawl was cut short";

export function hasRun(kind: string, { rules = FIRST_RULES }: Pick<GraphHeader, "rules">): boolean {
  return rules.includes(kind);
}

/** What one crawl saw, as far as it bears on pages and faults that another one had. */
export interface Evidence {
  header: GraphHeader;
  /** These two take the other crawl's URLs. */
  answerAt(url: string): UrlAnswer | undefined;
  isInScope(url: string): boolean;
  /** The first of its gaps that the other crawl did not have too. */
  gap: Gap | undefined;
  /** An image, a script or the like whose answer it lacks, and the other crawl may have had. */
  unreadAsset?: Resource;
}

export interface EarlierFault {
  kind: string;
  url: string;
  word?: string;
  /** The pages that held its places. */
  sources: string[];
  /** It had further sources, which are not known. */
  hasMore?: boolean;
}

/**
 * Decides whether a fault that a crawl does not report is really gone. If it is, this gives nothing.
 * Otherwise the fault is unknown, and this says why. Baselines, diffs and scans all go by it.
 */
export function whyUnknown(
  { kind, url, sources, hasMore }: EarlierFault,
  evidence: Evidence,
): string | undefined {
  if (!hasRun(kind, evidence.header)) return `The rule ${kind} did not run`;
  const rule = ruleOf(kind);
  const target = evidence.answerAt(withoutAnchor(url));
  if (target) {
    const isFailure = kind === "broken" || kind === "unverified";
    if (isFailure && target.verdict === "ok") return whyOnlyAccepted(target);
    if (kind === "orphan" && typeof target.depth === "number") return undefined;
    if (isGone(target) && rule?.judge) return undefined;
    // A URL that is still broken is mended for the pages that no longer link to it.
    const why = kind === "broken" && target.verdict === "broken" ? undefined : whyUnread(target);
    if (why) return why;
    if (rule?.needs === "axe" && !target.axe) return `axe-core did not check ${target.url}`;
  }

  const whyPartial = hasMore ? evidence.gap?.why : undefined;
  const holders = sources.length > 0 ? sources : [withoutAnchor(url)];
  return (
    holders.map((source) => whyLinksUnknown(source, evidence)).find(Boolean) ??
    (rule?.dependsOn === "pages" ? whyIncomplete(evidence) : whyPartial) ??
    whyResourcesUnknown(kind, evidence)
  );
}

/** The same for one place of a finding that the crawl still reports at others. */
export function whyPlaceUnknown(kind: string, source: string, evidence: Evidence): string | undefined {
  return whyLinksUnknown(source, evidence) ?? whyResourcesUnknown(kind, evidence);
}

/** Why a finding may have more places than it lists. */
export function whyPlacesCut(finding: Finding): string | undefined {
  const isCut = isAboutPage(finding) && finding.from.length >= MOST_PLACES;
  return isCut ? `Only the first ${MOST_PLACES} places on a page are kept` : undefined;
}

function whyResourcesUnknown(kind: string, { header, unreadAsset }: Evidence): string | undefined {
  const dependsOn = ruleOf(kind)?.dependsOn;
  // The probe, which shows what a site's error page looks like, is requested among the resources.
  if (dependsOn !== "assets" && dependsOn !== "probe") return undefined;
  if (header.options.verify === "none") return "The crawl verified no resources";
  if (!CHECKS_RESOURCES.has(header.stop)) return CUT_SHORT;
  return unreadAsset && dependsOn === "assets" ? whyUnread(unreadAsset) : undefined;
}

/**
 * Decides whether a fault that an earlier crawl did not report is really new, by that crawl's evidence. If it is,
 * this gives nothing. Otherwise it may have been there all along, and this says why. One new place is enough.
 */
export function whyUnseen({ kind, url, sources }: EarlierFault, evidence: Evidence): string | undefined {
  const target = evidence.answerAt(withoutAnchor(url));
  // Where nothing was, nothing was overlooked, so only the page with the link is in question.
  const wasGone = target?.verdict === "broken" && isGone(target) && hasRun(kind, evidence.header);
  const reasons = (sources.length > 0 ? sources : [withoutAnchor(url)]).map((source) =>
    wasGone ? whyLinksUnknown(source, evidence) : whyUnknown({ kind, url, sources: [source] }, evidence),
  );
  return reasons.includes(undefined) ? undefined : reasons[0];
}

/** The option `accept` makes a status pass, and mends nothing. */
export function whyOnlyAccepted({ url, status }: Pick<UrlAnswer, "url" | "status">): string | undefined {
  return status !== null && status >= 400 ? `${url} answered ${status}, which was accepted` : undefined;
}

/** Why a page that is not among a crawl's own may still be part of the site. */
export function whyStillThere(url: string, evidence: Evidence): string | undefined {
  const answer = evidence.answerAt(url);
  if (answer)
    return isGone(answer) ? undefined : (whyUnread(answer) ?? `${url} answered, but was not read as a page`);
  if (!evidence.isInScope(url) && !STYLESHEET_OR_SITEMAP.test(url))
    return "It lies outside the scope of the crawl";
  return whyIncomplete(evidence);
}

/** Why a crawl cannot say which links a page, a stylesheet, a sitemap or a list holds. */
function whyLinksUnknown(source: string, evidence: Evidence): string | undefined {
  const { scope, stop } = evidence.header;
  // A list of URLs has a name where a page has an address.
  if (!/^https?:/.test(source))
    return scope ? "No list was checked" : stop === "complete" ? undefined : CUT_SHORT;
  const answer = evidence.answerAt(source);
  const asked = findEdition(evidence.header.editions, evidence.header.options.edition);
  // Such a page may have been read, but its faults are not reported.
  if (asked && answer?.id && (answer.edition ?? "") !== asked.id) return `${source} lies in another edition`;
  return answer?.holdsLinks && !isGone(answer) ? whyUnread(answer) : whyStillThere(source, evidence);
}

/** Why a crawl may not have come across every page. */
export function whyIncomplete({ header, gap }: Evidence): string | undefined {
  return gap?.why ?? (header.stop === "complete" ? undefined : CUT_SHORT);
}
