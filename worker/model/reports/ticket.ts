import type { Cause } from "../grades/cause.ts";
import type { RuleResult } from "../grades/grade.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import { isAboutPage, ruleOf } from "../rules/table.ts";
import { counted, withCommas } from "../text.ts";
import { quoted } from "./text-report.ts";

const MOST_REFERRERS = 20;

/** A finding as Markdown to paste into an issue tracker. Its first line is the title. */
export function findingTicket(finding: Finding, total = finding.from.length): string {
  const { kind, url, message, word, fix, suggestions = [], from } = finding;
  const { label = kind, advice } = ruleOf(kind) ?? {};
  const mend = fix && !word ? `Link to ${quoted(fix)} instead.` : advice;
  const referrers = from.slice(0, MOST_REFERRERS).map(describeReferrer);
  return paragraphs(
    `## ${label}: ${quoted(word ?? url)}`,
    `**Found:** ${quoted(message)}`,
    mend && `**To mend:** ${mend}`,
    !fix && suggestions.length > 0 && `**It may mean:** ${suggestions.map(quoted).join(" or ")}`,
    from.length > 0 && (word || isAboutPage(finding) ? "**Where:**" : "**Linked from:**"),
    tasks(referrers, total),
  );
}

function describeReferrer({ url, line, text, selector }: Referrer): string {
  const place = selector ? `, at ${quoted(selector)}` : line ? `, line ${line}` : "";
  return `${quoted(url)}${place}${text && `: ${quoted(text)}`}`;
}

/** A failed rule as Markdown to paste into an issue tracker. Its first line is the title. */
export function ruleTicket(result: RuleResult, siteUrl: string): string {
  const { title, category, cost, mend, failed, pages, siteWide, causes } = result;
  const lines = pages.map(({ url, detail }) =>
    siteWide ? quoted(detail) : `${quoted(url)}: ${quoted(detail)}`,
  );
  return paragraphs(
    `## ${title} on ${quoted(siteUrl)}`,
    `This concerns ${describeExtent(result)}, and costs ${cost} of the 100 points for ${category}.`,
    `**To mend:** ${mend}`,
    causes && "**Causes**, each with the points that mending it gives:",
    causes ? tasks(causes.items.map(describeCause), causes.total) : tasks(lines, failed),
  );
}

function describeCause({ subject, headline, pages, points }: Cause): string {
  const what = [subject, headline].filter(Boolean).map(quoted).join(": ");
  return `${what}, on ${counted(pages, "page")} (+${points})`;
}

export function describeExtent({ id, failed, of, siteWide }: RuleResult): string {
  if (siteWide) return "the whole site";
  const pages = counted(of, ruleOf(id)?.needs === "axe" ? "checked page" : "page");
  return `${withCommas(failed)} of ${pages}`;
}

function tasks(lines: string[], total: number): string {
  const left = lines.length > 0 ? total - lines.length : 0;
  const rest = left > 0 ? [`and ${withCommas(left)} more`] : [];
  return [...lines, ...rest].map((line) => `- [ ] ${line}`).join("\n");
}

function paragraphs(...texts: (string | false | undefined)[]): string {
  return `${texts.filter(Boolean).join("\n\n")}\n`;
}

/** What a grade for accessibility leaves out, given the rules that had pages to judge. */
export function describeUnseen(checks: Pick<RuleResult, "id">[]): string {
  return checks.some(({ id }) => ruleOf(id)?.needs === "axe")
    ? "Focus and keyboard use were not checked."
    : "axe-core was not run in a browser, so contrast, focus and keyboard use were not checked.";
}
