import { type Cause, causesOf } from "../../../worker/model/reports/causes.ts";
import type { Finding, Referrer } from "../../../worker/model/rules/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import { abridged, type Item, type Line } from "../../outline.ts";
import { ORIGIN } from "./fault.ts";
import { placeOf } from "./places.ts";

/** So many findings or links are listed whole. Of more, a few stand for the rest. */
const READABLE = { error: 10, warning: 5, info: 3 };
const EXAMPLES = 3;
/** Errors that share no more than their page each need a repair of their own. */
const MOST_ON_ONE_PAGE = 50;

/** Findings grouped by cause, for people. */
export function causeItems(findings: Finding[], startUrl: string, verbose: boolean): Item[] {
  return causesOf(findings, startUrl).flatMap((cause) => itemsOf(cause, verbose));
}

/** A lone finding with its links, or what several share with some of them. */
function itemsOf(cause: Cause, verbose: boolean): Item[] {
  const { shape, subject, findings } = cause;
  // That they stand in the list which was checked is no cause.
  const isList = shape === "page" && !ORIGIN.test(subject);
  if (findings.length > 1 && !isList) return [groupItem(cause, verbose)];
  return findings.map((finding) => {
    const { line, items = [] } = findingItem(finding, shownOf(finding.from, cause, verbose));
    const template = `the same link is on ${counted(cause.referrers, "page")}, so look in a template`;
    return { line, items: shape === "template" ? [{ line: [template] }, ...items] : items };
  });
}

function shownOf(all: unknown[], { severity, shape }: Cause, verbose: boolean): number {
  if (verbose || all.length <= READABLE[severity]) return Infinity;
  return severity === "error" && shape === "page" ? MOST_ON_ONE_PAGE : EXAMPLES;
}

function groupItem(cause: Cause, verbose: boolean): Item {
  const { shape, headline, subject, findings, referrers } = cause;
  const shown = shownOf(findings, cause, verbose);
  const isAbridged = shown < findings.length;
  const messages = isAbridged ? tally(findings) : [];
  const facts = [...messages, ...(referrers > 1 ? [`linked from ${counted(referrers, "page")}`] : [])];

  const place = (shape === "page" && findings[0]?.from[0]?.file) || subject;
  const line: Line = place ? [`${headline}:`, { code: place }] : [headline];
  if (facts.length > 0) line.push(`(${facts.join("; ")})`);
  const links = isAbridged ? 1 : EXAMPLES;
  const itemOf = (finding: Finding): Item =>
    findingItem(finding, verbose ? Infinity : links, messages.length === 1);
  return { line, items: abridged(findings, shown, itemOf) };
}

/** What went wrong and how often, where that can be said in a few words. */
function tally(findings: Finding[]): string[] {
  const counts = new Map<string, number>();
  for (const { message } of findings) counts.set(message, (counts.get(message) ?? 0) + 1);
  if (counts.size === 1) return [...counts.keys()];
  return counts.size > EXAMPLES ? [] : Array.from(counts, ([message, count]) => `${count} × ${message}`);
}

function findingItem(finding: Finding, links: number, withoutMessage = false): Item {
  const { kind, message, url, file, fix, from } = finding;
  const subject = { code: kind === "orphan" ? (file ?? url) : url };
  const fixes: Item[] = fix ? [{ line: ["link instead to", { code: fix }] }] : [];
  return {
    line: withoutMessage ? [subject] : [`${message}:`, subject],
    items: [...fixes, ...abridged(from, links, referrerItem)],
  };
}

function referrerItem(referrer: Referrer): Item {
  const text: Line = referrer.text ? [`“${referrer.text}”`] : [];
  return { line: ["from", { code: placeOf(referrer) }, ...text] };
}
