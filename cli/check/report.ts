import { destinationOf } from "../../worker/model/destination.ts";
import type { Finding, GraphNode, GraphView, Resource } from "../../worker/model/graph.ts";
import type { Scope, Site } from "../../worker/model/site.ts";
import { UNLINKED } from "../../worker/model/survey.ts";
import { verdictOf } from "../../worker/model/verdict.ts";
import type { Crawled } from "../run-crawl.ts";
import type { Fault } from "./baseline-file.ts";
import { notesOn } from "./notes.ts";

export interface Checked extends Crawled {
  /** For a list, which has no scope: the site that its URLs belong to, if one was named. */
  home?: Scope;
  /** What was left out of a list. */
  notes?: string[];
}

/** All that a format may write. */
export interface Report {
  view: GraphView;
  home: Scope | null;
  /** Every page and resource, by its URL and by those that redirect to it. */
  answers: Map<string, GraphNode | Resource>;
  /** The links that a baseline knows are not among these. */
  findings: Finding[];
  baseline?: { known: Finding[]; fixed: Fault[]; size: number; added?: number };
  pages: number;
  checked: number;
  /** What was skipped or cut short, and why. */
  notes: string[];
}

export interface Style {
  verbose: boolean;
  colour: boolean;
}

export function reportOf(checked: Checked, strict: boolean): Report {
  const { site, view, home } = checked;
  const answers: Report["answers"] = new Map();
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
    checked: countChecked(site),
    notes,
  };
}

function countChecked(site: Site): number {
  let count = 0;
  for (const entry of site.entries()) {
    if (!UNLINKED.has(entry.kind) && verdictOf(destinationOf(site, entry).outcome) !== "unchecked") count++;
  }
  return count;
}
