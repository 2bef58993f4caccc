import { append } from "../../../worker/model/lists.ts";
import type { Finding, Severity } from "../../../worker/model/rules/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import { abridged, type Item, type Outline } from "../../outline.ts";
import type { KnownFault } from "./baseline-file.ts";
import { causeItems } from "./cause-items.ts";
import { having, oncePerFile } from "./places.ts";
import type { CheckReport } from "./report.ts";

const MOST_WARNINGS = 20;
const MOST_HINTS = 3;
const MOST_FIXED = 20;

export function outlineOf(report: CheckReport, verbose: boolean): Outline {
  const { view, baseline, notes } = report;
  const findings = oncePerFile(report.findings);
  const limit = (most: number): number => (verbose ? Infinity : most);
  const causes = (all: Finding[]): Item[] => causeItems(all, view.header.url, verbose);
  const warnings = abridged(causes(having(findings, "warning")), limit(MOST_WARNINGS), (item) => item);
  const infos = having(findings, "info");
  return {
    sections: [
      { title: baseline ? "New errors" : "Errors", colour: "red", items: causes(having(findings, "error")) },
      { title: "Warnings", colour: "yellow", items: warnings },
      { title: "Hints", items: verbose ? causes(infos) : hints(infos) },
      { title: "Known from the baseline", items: verbose ? causes(oncePerFile(baseline?.known ?? [])) : [] },
      {
        title: "Fixed since the baseline",
        colour: "green",
        items: abridged(baseline?.fixed ?? [], limit(MOST_FIXED), fixedItem),
      },
      { title: "Left out", items: notes.map((note) => ({ line: [note] })) },
    ],
    summary: summaryOf(report),
  };
}

/** Nothing is wrong with these, so each kind gets a few lines, however many there are. */
function hints(findings: Finding[]): Item[] {
  const byKind = new Map<string, Finding[]>();
  for (const finding of findings) append(byKind, finding.kind, finding);
  return [...byKind.values()].flatMap((alike) =>
    abridged(alike, MOST_HINTS, ({ message, url, kind, file, fix }) => ({
      line: [
        `${message}:`,
        { code: kind === "orphan" ? (file ?? url) : url },
        ...(fix ? ["→", { code: fix }] : []),
      ],
    })),
  );
}

function fixedItem({ source, target }: KnownFault): Item {
  return { line: source ? [{ code: target }, "from", { code: source }] : [{ code: target }] };
}

export function summaryOf({ findings, baseline, pages, checked, view }: CheckReport): string {
  const { scope, stop, ms } = view.header;
  const distinct = oncePerFile(findings);
  const count = (severity: Severity, noun: string): string =>
    counted(having(distinct, severity).length, noun);
  const found = `${count("error", baseline ? "new error" : "error")}, ${count("warning", "warning")}`;
  const work = `${counted(checked, "URL")}${scope ? ` on ${counted(pages, "page")}` : ""}`;
  const sentences = [
    `${found}.`,
    `Checked ${work} in ${(ms / 1000).toFixed(1)} s${stop === "complete" ? "" : ", not all"}.`,
  ];
  if (baseline) {
    const known = counted(baseline.size, "known link");
    const added = baseline.added === undefined ? "" : `, ${baseline.added} added`;
    sentences.push(`Baseline${added && " updated"}: ${known}${added}, ${baseline.fixed.length} fixed.`);
  }
  return sentences.join(" ");
}
