import type { Redirect, RedirectPlan } from "../../changes/redirect-plan.ts";
import { csvRow } from "../../csv/write.ts";
import { counted, withCommas } from "../../text.ts";
import { readable } from "../../url/folder-path.ts";
import type { ReportStyle } from "../check/report.ts";
import { abridged, asText, type ReportItem, type ReportLine, type TextReport } from "../text-report.ts";
import { type ServerName, serverRules } from "./server-rules.ts";

const MOST_UNKNOWN = 20;

type Writer = (plan: RedirectPlan, style: ReportStyle) => Iterable<string>;

export const REDIRECT_FORMATS = {
  text: (plan, { verbose, paint }) => asText(textReportOf(plan, verbose), paint),
  json: planJson,
  csv: planCsv,
  netlify: rulesOf("netlify"),
  nginx: rulesOf("nginx"),
  apache: rulesOf("apache"),
} satisfies Record<string, Writer>;

/** The rules say nothing of the pages that get none, so the summary goes beside them. */
function rulesOf(server: ServerName): Writer {
  return function* (plan, { warn }) {
    const unwritten: Redirect[] = [];
    yield* serverRules(server, plan.redirects, (redirect) => unwritten.push(redirect));
    warn(summaryOf(plan));
    if (unwritten.length > 0)
      warn(`No ${server} rule can say ${counted(unwritten.length, "redirect")}. The comments name each.`);
  };
}

function planJson({ redirects, unmatched, misdirected, unknown, working, notes }: RedirectPlan): string[] {
  const json = {
    version: 1,
    redirects: redirects.map(({ from, to, confidence, reason }) => ({ from, to, confidence, reason })),
    unmatched: unmatched.map(({ from }) => from),
    misdirected: misdirected.map(({ from, to, leadsTo, reason }) => ({ from, to, leadsTo, reason })),
    unknown: unknown.map(({ from, why }) => ({ from, why })),
    working,
    notes,
  };
  return [`${JSON.stringify(json)}\n`];
}

export function* planCsv({ redirects, unmatched, misdirected, unknown }: RedirectPlan): Generator<string> {
  yield csvRow(["from", "to", "result", "reason", "old_title", "new_title"]);
  for (const { from, to, confidence, reason, title, newTitle } of redirects)
    yield csvRow([from, to, confidence, reason, title, newTitle]);
  for (const { from, title } of unmatched) yield csvRow([from, "", "unmatched", "", title, ""]);
  for (const { from, to, leadsTo, reason, title, newTitle } of misdirected)
    yield csvRow([from, to, "misdirected", `${reason}, but it redirects to ${leadsTo}`, title, newTitle]);
  for (const { from, why, title } of unknown) yield csvRow([from, "", "unknown", why, title, ""]);
}

const code = (path: string): ReportLine[number] => ({ code: readable(path) });

const redirectItem = ({ from, to, reason }: Redirect): ReportItem => ({
  line: [code(from), "→", code(to), `(${reason})`],
});

const withConfidence = ({ redirects }: RedirectPlan, wanted: Redirect["confidence"]): Redirect[] =>
  redirects.filter(({ confidence }) => confidence === wanted);

function textReportOf(plan: RedirectPlan, verbose: boolean): TextReport {
  const unmatched = plan.unmatched.map(({ from, title }) => ({
    line: [code(from), ...(title ? [`“${title}”`] : [])],
  }));
  const misdirected = plan.misdirected.map(({ from, to, leadsTo, reason }) => ({
    line: [code(from), "redirects to", code(leadsTo), "and not to", code(to), `(${reason})`],
  }));
  const unknown = abridged(plan.unknown, verbose ? Infinity : MOST_UNKNOWN, ({ from, why }) => ({
    line: [code(from), `(${why})`],
  }));
  return {
    sections: [
      { title: "Sure", colour: "green", items: withConfidence(plan, "sure").map(redirectItem) },
      { title: "Likely", colour: "yellow", items: withConfidence(plan, "likely").map(redirectItem) },
      { title: "Unmatched", items: unmatched },
      { title: "Redirected to another page", colour: "yellow", items: misdirected },
      { title: "Unknown", items: unknown },
      { title: "Notes", items: plan.notes.map((note) => ({ line: [note] })) },
    ],
    summary: summaryOf(plan),
  };
}

function summaryOf(plan: RedirectPlan): string {
  const counts = Object.entries({
    sure: withConfidence(plan, "sure").length,
    likely: withConfidence(plan, "likely").length,
    unmatched: plan.unmatched.length,
    "redirected to another page": plan.misdirected.length,
    unknown: plan.unknown.length,
    "redirected already": plan.working,
  }).flatMap(([label, count]) => (count > 0 ? `${withCommas(count)} ${label}` : []));
  return counts.length > 0 ? `Old addresses: ${counts.join(", ")}.` : "No page is gone.";
}
