import type { CheckResult } from "../grades/grade.ts";
import { CHECKS } from "../health/checks.ts";
import type { Finding, FindingKind } from "../rules/finding.ts";
import { quoted } from "./markdown.ts";

const MOST_REFERRERS = 20;

export const FINDING_TITLES: Record<FindingKind, string> = {
  broken: "Broken link",
  "missing-anchor": "Missing anchor",
  unverified: "Link that could not be verified",
  orphan: "Page that no link leads to",
  "soft-404": "Error page that answers 200",
  "redirect-chain": "Chain of redirects",
  moved: "Link that has moved",
  "mixed-content": "Resource loaded over http",
  "needs-scripts": "Page that is empty without scripts",
  truncated: "Page that was cut off",
  trap: "Endless addresses",
  duplicate: "Duplicate page",
  sitemap: "Fault in a sitemap",
  "no-tls": "Site without https",
};

/** A finding as Markdown to paste into an issue tracker. Its first line is the title. */
export function findingTicket({ kind, url, message, fix, from }: Finding, total = from.length): string {
  const mend = fix ? `Link to ${quoted(fix)} instead.` : CHECKS.find(({ id }) => id === kind)?.mend;
  const referrers = from
    .slice(0, MOST_REFERRERS)
    .map(({ url: page, line, text }) => `${quoted(page)}, line ${line}${text && `: ${quoted(text)}`}`);
  return paragraphs(
    `## ${FINDING_TITLES[kind]}: ${quoted(url)}`,
    `**Found:** ${quoted(message)}`,
    mend && `**To mend:** ${mend}`,
    from.length > 0 && "**Linked from:**",
    tasks(referrers, total),
  );
}

/** A failed check as Markdown to paste into an issue tracker. Its first line is the title. */
export function checkTicket(check: CheckResult, siteUrl: string): string {
  const { title, category, cost, mend, failed, pages, siteWide } = check;
  const lines = pages.map(({ url, detail }) =>
    siteWide ? quoted(detail) : `${quoted(url)}: ${quoted(detail)}`,
  );
  return paragraphs(
    `## ${title} on ${quoted(siteUrl)}`,
    `This concerns ${extentOf(check)}, and costs ${cost} of the 100 points for ${category}.`,
    `**To mend:** ${mend}`,
    tasks(lines, failed),
  );
}

export function extentOf({ failed, of, siteWide }: CheckResult): string {
  if (siteWide) return "the whole site";
  return `${failed.toLocaleString("en")} of ${of.toLocaleString("en")} ${of === 1 ? "page" : "pages"}`;
}

function tasks(lines: string[], total: number): string {
  const rest =
    lines.length > 0 && total > lines.length
      ? [`and ${(total - lines.length).toLocaleString("en")} more`]
      : [];
  return [...lines, ...rest].map((line) => `- [ ] ${line}`).join("\n");
}

function paragraphs(...texts: (string | false | undefined)[]): string {
  return `${texts.filter(Boolean).join("\n\n")}\n`;
}
