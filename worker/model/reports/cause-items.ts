import { ORIGIN } from "../changes/known-fault.ts";
import type { GraphNode } from "../graph/graph.ts";
import { tally } from "../lists.ts";
import { type CauseGroup, groupByCause, headlineOf } from "../rules/cause-groups.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import { isAboutPage } from "../rules/table.ts";
import { counted } from "../text.ts";
import { readableUrl } from "../url/readable-url.ts";
import { describePlace, placeOf, whereToMend, writtenAs } from "./places.ts";
import { abridged, type ReportItem, type ReportLine } from "./text-report.ts";

/** Up to this many findings or places are all listed. Of more, only a few examples are. */
const READABLE = { error: 10, warning: 5, info: 3 };
const EXAMPLES = 3;
/** Errors that have only their page in common must each be mended, so more of them are listed. */
const MOST_ON_ONE_PAGE = 50;
/** So must misspelt words. */
const MOST_WORDS = 100;

/** Findings grouped by cause, for people. */
export function causeItems(
  findings: Finding[],
  startUrl: string,
  verbose: boolean,
  pages?: GraphNode[],
): ReportItem[] {
  return groupByCause(findings, startUrl, pages).flatMap((cause) => itemsOf(cause, verbose));
}

/** One item for a group of findings, or else an item for each finding, with its links. */
function itemsOf(cause: CauseGroup, verbose: boolean): ReportItem[] {
  const { shape, subject, findings } = cause;
  // All the URLs of a list share it as their page, which says nothing of why they failed.
  const isList = shape === "page" && !ORIGIN.test(subject);
  if (findings.length > 1 && !isList) return [groupItem(cause, verbose)];
  return findings.map((finding) => {
    const { line, items = [] } = findingItem(finding, shownOf(finding.from, cause, verbose));
    const isTraced = finding.from.every(({ sourceFile }) => sourceFile);
    const template = `the same link is on ${counted(cause.referrers, "page")}, so look in a template`;
    return { line, items: shape === "template" && !isTraced ? [{ line: [template] }, ...items] : items };
  });
}

function shownOf(all: unknown[], { severity, shape }: CauseGroup, verbose: boolean): number {
  if (verbose || all.length <= READABLE[severity]) return Infinity;
  return severity === "error" && shape === "page" ? MOST_ON_ONE_PAGE : EXAMPLES;
}

function groupItem(cause: CauseGroup, verbose: boolean): ReportItem {
  const { shape, subject, findings, referrers } = cause;
  const headline = headlineOf(cause);
  if (findings[0]?.word) {
    const items = abridged(findings, verbose ? Infinity : MOST_WORDS, (finding) =>
      findingItem(finding, Infinity),
    );
    return { line: [headline], items };
  }
  const shown = shownOf(findings, cause, verbose);
  const isAbridged = shown < findings.length;
  const messages = isAbridged ? commonMessages(findings) : [];
  const links = referrers > 1 ? [`linked from ${counted(referrers, "page")}`] : [];
  const facts = isAboutPage(cause) ? [] : [...messages, ...links];

  const first = findings[0]?.from[0];
  const place = (shape === "page" && first && whereToMend(first).file) || readableUrl(subject);
  const line: ReportLine = place ? [`${headline}:`, { code: place }] : [headline];
  if (facts.length > 0) line.push(`(${facts.join("; ")})`);
  const places = isAbridged ? 1 : EXAMPLES;
  const itemOf = (finding: Finding): ReportItem =>
    findingItem(finding, verbose ? Infinity : places, messages.length === 1 || isAboutPage(cause));
  return { line, items: abridged(findings, shown, itemOf) };
}

/** What went wrong and how often, where that can be said in a few words. */
function commonMessages(findings: Finding[]): string[] {
  const counts = new Map<string, number>();
  for (const { message } of findings) tally(counts, message);
  if (counts.size === 1) return [...counts.keys()];
  return counts.size > EXAMPLES ? [] : Array.from(counts, ([message, count]) => `${count} × ${message}`);
}

function findingItem(finding: Finding, links: number, withoutMessage = false): ReportItem {
  const { message, fix, from, word, suggestions = [] } = finding;
  if (word) return { line: [message], items: from.map((referrer) => placeItem(finding, referrer)) };
  const subject = { code: subjectOf(finding) };
  const fixes: ReportItem[] = fix
    ? [{ line: ["link instead to", { code: readableUrl(fix) }] }]
    : suggestions.map((url) => ({ line: ["it may mean", { code: readableUrl(url) }] }));
  return {
    line: withoutMessage ? [subject] : [`${message}:`, subject],
    items: [...fixes, ...abridged(from, links, (referrer) => placeItem(finding, referrer))],
  };
}

/** In a folder, a page that is at fault itself goes by its file. */
export function subjectOf(finding: Finding): string {
  const { kind, file, url } = finding;
  return file && (kind === "orphan" || isAboutPage(finding)) ? file : readableUrl(url);
}

export function placeItem(finding: Finding, referrer: Referrer): ReportItem {
  if (isAboutPage(finding)) return { line: [describePlace(finding, referrer)] };
  const text: ReportLine = referrer.text ? [`“${referrer.text}”`] : [];
  const href = writtenAs(finding, referrer);
  const written: ReportLine = href ? ["as", { code: href }] : [];
  return { line: [finding.word ? "in" : "from", { code: placeOf(referrer) }, ...text, ...written] };
}
