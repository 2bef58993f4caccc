import type { BaselineResult } from "../../changes/baseline.ts";
import type { CheckedSite } from "../../changes/known-fault.ts";
import type { GraphView } from "../../graph/graph.ts";
import type { Finding } from "../../rules/finding.ts";
import { type CrawlData, endingOf } from "../../store/crawl-data.ts";
import { UNLINKED } from "../../store/crawl-index.ts";
import type { Scope } from "../../url/scope.ts";
import type { Paint } from "../text-report.ts";
import { loginNotes, notesOn } from "./notes.ts";

/** All that a format of `check` may write. */
export interface CheckReport extends CheckedSite {
  /** The least severity that fails the check. */
  failOn: "error" | "warning";
  /** If there is a baseline, the places that it knows are not among the report's findings. */
  baseline?: BaselineResult;
  isBaselineUpdated?: boolean;
  /** The git revision whose faults are the baseline, if that is no file. */
  since?: string;
  pages: number;
  checked: number;
  /** What was skipped or cut short, and why. */
  notes: string[];
}

export interface ReportStyle {
  verbose: boolean;
  paint: Paint;
  /** Hears of what the format has no place for. */
  warn(message: string): void;
  /** Gives a file's name from the top of its repository, which is how GitHub knows it. */
  inRepository?(file: string): string;
}

interface CheckSettings extends Pick<CheckReport, "failOn"> {
  /** A URL that could not be verified is an error. */
  strict: boolean;
  home?: Scope;
  notes?: string[];
}

export function checkReportOf(view: GraphView, settings: CheckSettings): CheckReport {
  const { strict, failOn, home = view.header.scope, notes = [] } = settings;
  const answers: CheckReport["answers"] = new Map();
  let pages = 0;
  for (const node of view.nodes(true)) {
    for (const url of [node.url, ...node.aliases]) answers.set(url, node);
    if (node.verdict === "ok") pages++;
  }
  for (const resource of view.resources()) answers.set(resource.url, resource);

  const findings = Array.from(view.findings(), (finding): Finding => {
    return strict && finding.kind === "unverified" ? { ...finding, severity: "error" } : finding;
  });
  const checked = view.crawl
    ? countChecked(view.crawl)
    : [...answers.values()].filter(({ verdict }) => verdict !== "unchecked").length;
  return {
    view,
    home,
    answers,
    findings,
    failOn,
    pages,
    checked,
    notes: [...notesOn(view), ...loginNotes(answers), ...notes],
  };
}

export function fails({ severity }: Finding, { failOn }: CheckReport): boolean {
  return severity === "error" || severity === failOn;
}

function countChecked(data: CrawlData): number {
  let count = 0;
  for (const entry of data.entries()) {
    if (!UNLINKED.has(entry.kind) && endingOf(data, entry).verdict !== "unchecked") count++;
  }
  return count;
}
