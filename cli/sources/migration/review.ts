// For `check --from`: what `redirects` would say of the old addresses, as part of their findings.

import type { Options } from "../../../worker/crawl/options/options.ts";
import { hasRun } from "../../../worker/model/changes/evidence.ts";
import { atHostOf, ownPagesOf } from "../../../worker/model/changes/old-addresses.ts";
import type { RedirectPlan } from "../../../worker/model/changes/redirect-plan.ts";
import type { GraphPages, GraphView } from "../../../worker/model/graph/graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { endingOf } from "../../../worker/model/store/crawl-data.ts";
import { isGone } from "../../../worker/model/store/verdict.ts";
import { afterHost } from "../../../worker/model/url/scope.ts";
import type { Review } from "../command-source.ts";
import type { Folder } from "../folder/folder.ts";
import { planFor } from "./plan.ts";
import { crawlSite } from "./site.ts";

/** The site at which the old addresses were asked for. */
interface Replayed {
  origin: string;
  /** Its folder, or else its address. */
  place: Folder | string;
}

/** A successor is found only by a crawl of the new site, so that is made only if a page needs one. */
export async function reviewMoves(
  old: GraphPages,
  site: Replayed,
  view: GraphView,
  options: Options,
): Promise<Review> {
  const findings = [...view.findings()];
  if (!lacksPage(old, site.origin, view, findings)) return { findings, notes: [] };
  const verify = options.verify === "none" ? "none" : "internal";
  try {
    const now = await crawlSite(site.place, { ...options, verify });
    const plan = await planFor({ graph: old }, now);
    const urlOf = (path: string): string => atHostOf(now.graph, site.origin + path);
    const warnings = hasRun("soft-404", view.header) ? warningsOf(plan, view, site.origin, urlOf) : [];
    return { findings: [...withSuccessors(findings, plan, urlOf), ...warnings], notes: plan.notes };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      findings,
      notes: [`No successors were looked for, since the site could not be crawled. ${error.message}`],
    };
  }
}

/** Whether a page is gone, or redirects to one with another text. */
function lacksPage(old: GraphPages, origin: string, { crawl }: GraphView, findings: Finding[]): boolean {
  if (findings.some(({ kind }) => kind === "soft-404")) return true;
  return ownPagesOf(old).some(({ url, aliases, textHash }) =>
    [url, ...aliases].some((address) => {
      const entry = crawl?.find(origin + afterHost(address));
      if (!crawl || !entry) return false;
      const ending = endingOf(crawl, entry);
      const hasMoved = afterHost(ending.last.url) !== afterHost(url);
      return (
        isGone(ending) || (hasMoved && crawl.content(ending.last.id)?.textHash?.toString(36) !== textHash)
      );
    }),
  );
}

function withSuccessors(
  findings: Finding[],
  { redirects }: RedirectPlan,
  urlOf: (path: string) => string,
): Finding[] {
  const byPath = new Map(redirects.map((redirect) => [redirect.from, redirect]));
  return findings.map((finding) => {
    const isMissing = finding.kind === "broken" || finding.kind === "soft-404";
    const redirect = isMissing && byPath.get(afterHost(finding.url));
    if (!redirect) return finding;
    const to = urlOf(redirect.to);
    return { ...finding, suggestions: [to], ...(redirect.confidence === "sure" && { fix: to }) };
  });
}

/** To a visitor, a redirect to another page hides a missing one, as a redirect to the home page does. */
function warningsOf(
  plan: RedirectPlan,
  view: GraphView,
  origin: string,
  urlOf: (path: string) => string,
): Finding[] {
  return plan.misdirected
    .filter(({ from }) => view.crawl?.find(origin + from))
    .map(({ from, to, leadsTo, title }) => ({
      kind: "soft-404",
      severity: "warning",
      url: origin + from,
      message: `Redirects to ${urlOf(leadsTo)}, and not to the page that took its place`,
      suggestions: [urlOf(to)],
      from: [{ url: view.header.url, line: 0, text: title }],
    }));
}
