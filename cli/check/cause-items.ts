import type { Cause } from "../../worker/model/causes.ts";
import type { Finding, Referrer } from "../../worker/model/graph.ts";
import { counted } from "../count.ts";
import { abridged, type Item, type Line } from "../outline.ts";
import { placeOf } from "./places.ts";

/** So many findings or links are listed whole. Of more, a few stand for the rest. */
const READABLE = { error: 10, warning: 5, info: 3 };
const EXAMPLES = 3;
/** Errors that share no more than their page each need a repair of their own. */
const READABLE_ON_ONE_PAGE = 50;

export function causeItem(cause: Cause, verbose: boolean): Item {
  const { severity, shape, headline, subject, findings, referrers } = cause;
  const readable = severity === "error" && shape === "page" ? READABLE_ON_ONE_PAGE : READABLE[severity];
  const shownOf = (all: unknown[]): number => (verbose || all.length <= readable ? Infinity : EXAMPLES);
  const [first] = findings;
  if (first && findings.length === 1) {
    const item = findingItem(first, shownOf(first.from));
    const template = { line: [`the same link is on ${counted(referrers, "page")}, so look in a template`] };
    return shape === "template" ? { ...item, items: [template, ...(item.items ?? [])] } : item;
  }

  const isShared = findings.every(({ message }) => message === first?.message);
  const reach = referrers > 1 ? [`linked from ${counted(referrers, "page")}`] : [];
  const shown = shownOf(findings);
  const links = verbose ? Infinity : shown === Infinity ? EXAMPLES : 1;
  const facts = [...(shown === Infinity ? [] : tally(findings)), ...reach].join("; ");
  const place = shape === "page" ? (first?.from[0]?.file ?? subject) : subject;
  return {
    line: [
      place ? `${headline}:` : headline,
      ...(place ? [{ code: place }] : []),
      ...(facts ? [`(${facts})`] : []),
    ],
    items: abridged(findings, shown, (finding) =>
      findingItem(finding, links, isShared && shown !== Infinity),
    ),
  };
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
