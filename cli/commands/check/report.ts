import type { GraphNode, GraphView, Resource } from "../../../worker/model/graph/graph.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import type { CrawlData } from "../../../worker/model/store/crawl-data.ts";
import { UNLINKED } from "../../../worker/model/store/crawl-index.ts";
import { destinationOf } from "../../../worker/model/store/destination.ts";
import { verdictOf } from "../../../worker/model/store/verdict.ts";
import type { Scope } from "../../../worker/model/url/scope.ts";
import type { Crawled } from "../../sources/run.ts";
import type { KnownFault } from "./baseline-file.ts";
import { notesOn } from "./notes.ts";

export interface Checked extends Crawled {
  /** For a list, which has no scope: the site that its URLs belong to, if one was named. */
  home?: Scope;
  /** What was left out of a list. */
  notes?: string[];
}

/** All that a format may write. */
export interface CheckReport {
  view: GraphView;
  home: Scope | null;
  /** Every page and resource, by its URL and by those that redirect to it. */
  answers: Map<string, GraphNode | Resource>;
  /** The links that a baseline knows are not among these. */
  findings: Finding[];
  baseline?: { known: Finding[]; fixed: KnownFault[]; size: number; added?: number };
  pages: number;
  checked: number;
  /** What was skipped or cut short, and why. */
  notes: string[];
}

export interface ReportStyle {
  verbose: boolean;
  colour: boolean;
}

export function reportOf(checked: Checked, strict: boolean): CheckReport {
  const { data, view, home } = checked;
  const answers: CheckReport["answers"] = new Map();
  let pages = 0;
  for (const node of view.nodes()) {
    for (const url of [node.url, ...node.aliases]) answers.set(url, node);
    if (node.verdict === "ok") pages++;
  }
  for (const resource of view.resources()) answers.set(resource.url, resource);

  const findings = Array.from(view.findings(), (finding): Finding => {
    return strict && finding.kind === "unverified" ? { ...finding, severity: "error" } : finding;
  });
  const notes = notesOn(checked);
  return {
    view,
    home: home ?? view.header.scope,
    answers,
    findings,
    pages,
    checked: countChecked(data),
    notes,
  };
}

function countChecked(data: CrawlData): number {
  let count = 0;
  for (const entry of data.entries()) {
    if (!UNLINKED.has(entry.kind) && verdictOf(destinationOf(data, entry).outcome) !== "unchecked") count++;
  }
  return count;
}
