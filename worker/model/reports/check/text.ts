import type { FixedFault } from "../../changes/baseline.ts";
import { groupBy } from "../../lists.ts";
import { type Finding, having, type Severity } from "../../rules/finding.ts";
import { ruleOf } from "../../rules/table.ts";
import { counted } from "../../text.ts";
import { readableUrl } from "../../url/readable-url.ts";
import { causeItems, subjectOf } from "../cause-items.ts";
import { oncePerFile } from "../places.ts";
import { abridged, type ReportItem, type TextReport } from "../text-report.ts";
import { describeLack, type Lack, lacksOf } from "../untranslated.ts";
import { type CheckReport, fails } from "./report.ts";

const MOST_WARNINGS = 20;
const MOST_HINTS = 3;
const MOST_FIXED = 20;

export function checkText(report: CheckReport, verbose: boolean): TextReport {
  const { view, baseline, notes, since = "the baseline" } = report;
  const findings = oncePerFile(report.findings);
  const limit = (most: number): number => (verbose ? Infinity : most);
  const pages = view.header.editions && [...view.nodes(true)];
  const causes = (all: Finding[]): ReportItem[] => causeItems(all, view.header.url, verbose, pages);
  const warnings = abridged(causes(having(findings, "warning")), limit(MOST_WARNINGS), (item) => item);
  const warningsAreNew = baseline && (report.failOn === "warning" || report.since);
  const fixed = abridged(baseline?.fixed ?? [], limit(MOST_FIXED), fixedItem);
  const infos = having(findings, "info");
  return {
    sections: [
      { title: baseline ? "New errors" : "Errors", colour: "red", items: causes(having(findings, "error")) },
      { title: warningsAreNew ? "New warnings" : "Warnings", colour: "yellow", items: warnings },
      { title: "Hints", items: verbose ? causes(infos) : hints(infos) },
      { title: "Not translated", items: lacksOf(view).map((lack) => lackItem(lack, limit(MOST_HINTS))) },
      { title: `Known from ${since}`, items: verbose ? causes(oncePerFile(baseline?.known ?? [])) : [] },
      { title: `Fixed since ${since}`, colour: "green", items: fixed },
      { title: "Left out", items: notes.map((note) => ({ line: [note] })) },
    ],
    summary: summaryOf(report),
  };
}

/** Nothing is wrong with these, so each kind gets a few lines, however many there are. */
function hints(findings: Finding[]): ReportItem[] {
  const byKind = groupBy(findings, ({ kind }) => kind);
  return [...byKind.values()].flatMap((alike) => abridged(alike, MOST_HINTS, hintItem));
}

function hintItem(finding: Finding): ReportItem {
  const fix = finding.fix ? ["→", { code: readableUrl(finding.fix) }] : [];
  return { line: [`${finding.message}:`, { code: subjectOf(finding) }, ...fix] };
}

function lackItem(lack: Lack, most: number): ReportItem {
  return {
    line: [describeLack(lack)],
    items: abridged(lack.lacks, most, (url) => ({ line: [{ code: url }] })),
  };
}

function fixedItem({ source, target, kind, text, count = 1, remaining }: FixedFault): ReportItem {
  const share = remaining ? [`(${count} of ${count + remaining} places)`] : [];
  if (source === target)
    return { line: [`${ruleOf(kind)?.label ?? kind}:`, { code: target }, ...(text ? [text] : []), ...share] };
  const from = source ? ["from", { code: readableUrl(source) }] : [];
  return { line: [{ code: readableUrl(target) }, ...from, ...share] };
}

export function summaryOf(report: CheckReport): string {
  const { findings, baseline, failOn, pages, checked, view } = report;
  const { scope, stop, ms } = view.header;
  const distinct = oncePerFile(findings);
  const count = (severity: Severity, noun: string): string =>
    counted(having(distinct, severity).length, noun);
  const found = `${count("error", baseline ? "new error" : "error")}, ${count("warning", baseline && failOn === "warning" ? "new warning" : "warning")}`;
  const work = `${counted(checked, "URL")}${scope ? ` on ${counted(pages, "page")}` : ""}`;
  const sentences = [
    `${found}${failOn === "warning" ? "; warnings fail this check" : ""}.`,
    `Checked ${work} in ${(ms / 1000).toFixed(1)} s${stop === "complete" ? "" : ", not all"}.`,
  ];
  if (baseline && report.since) {
    const old = oncePerFile(baseline.known).filter((finding) => fails(finding, report));
    sentences.push(
      `Since ${report.since}: ${counted(old.length, "old fault")}, ${baseline.fixed.length} fixed.`,
    );
  } else if (baseline) {
    const noun = view.header.options.rules || failOn === "warning" ? "known fault" : "known link";
    const known = counted(baseline.size, noun);
    const added = report.isBaselineUpdated ? `, ${baseline.added} added` : "";
    const { fixed, unknown, dropsUnknown } = baseline;
    const unseen =
      unknown.length > 0 ? `, ${unknown.length} not seen and ${dropsUnknown ? "dropped" : "kept"}` : "";
    sentences.push(`Baseline${added && " updated"}: ${known}${added}, ${fixed.length} fixed${unseen}.`);
  }
  return sentences.join(" ");
}
