import type { Finding } from "../rules/finding.ts";
import { findingsOf } from "../rules/findings.ts";
import type { Rule } from "../rules/rule.ts";
import type { RuleSettings } from "../rules/run.ts";
import { applyRules, notesOf, reportedRules } from "../rules/run.ts";
import type { Sections } from "../sections/sections.ts";
import type { CrawlData, End, Stop } from "../store/crawl-data.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import { destinationOf } from "../store/destination.ts";
import type { Entry, Outcome } from "../store/entry.ts";
import { statusOf, verdictOf } from "../store/verdict.ts";
import { atOnce } from "../work.ts";
import type { Edge, GraphView, Resource, Why } from "./graph.ts";
import { nodesOf, sectionsOfCrawl } from "./nodes.ts";
import { resourceKind } from "./resource-kind.ts";

export type ViewOfCrawl = Required<GraphView>;

/** A crawl as its graph, whose rules run once its findings are asked for. One that has not ended reads as cancelled. */
export function viewWithRules(index: CrawlIndex, rules: Rule[], settings: RuleSettings = {}): GraphView {
  let findings: Iterable<Finding> | undefined;
  let sections: Sections | undefined;
  const reported = reportedRules(index, rules, settings);
  return viewOfIndex(index, reported, "cancelled", {
    notes: atOnce(notesOf(index, reported)),
    findings: () => (findings ??= atOnce(findingsOf(atOnce(applyRules(index, rules, settings))))),
    sections: () => (sections ??= atOnce(sectionsOfCrawl(index))),
  });
}

export function viewOfIndex(
  index: CrawlIndex,
  rules: Rule[],
  stopSoFar: Stop,
  { notes, findings, sections }: { notes: string[]; findings: GraphView["findings"]; sections(): Sections },
): ViewOfCrawl {
  const { data } = index;
  const { version, url, startedAt, scope, options } = index.start;
  const { unread } = index.sitemaps;
  const { ms, stop, pending } = data.end ?? endSoFar(data, stopSoFar);
  return {
    header: {
      version,
      url,
      startedAt,
      ms,
      stop,
      pending,
      scope,
      options,
      rules: rules.map(({ id }) => id),
      ...(unread.length > 0 && { unreadSitemaps: unread }),
      ...(notes.length > 0 && { notes }),
    },
    crawl: data,
    sections,
    nodes: () => nodesOf(index, sections()),
    edges: () => edges(index),
    resources: () => resources(index, stop),
    findings,
  };
}

function endSoFar(data: CrawlData, stop: Stop): End {
  let pending = 0;
  for (const { lane, outcome } of data.entries()) {
    if (outcome.kind === "pending" && (lane === "pages" || lane === "listed")) pending++;
  }
  return { stop, pending, ms: 0 };
}

function* edges({ data, nodeOf }: CrawlIndex): Generator<Edge> {
  const lastSource = new Int32Array(data.nodeCount).fill(NONE);
  for (const entry of data.nodes()) {
    const source = nodeOf[entry.id] ?? NONE;
    for (const { to, kind } of data.links(entry.id)) {
      const target = nodeOf[to] ?? NONE;
      if (kind !== "page" || target === NONE || target === source || lastSource[target] === source) continue;
      lastSource[target] = source;
      yield { source, target };
    }
  }
}

function* resources({ data, start, resourceOf }: CrawlIndex, stop: Stop): Generator<Resource> {
  for (const entry of data.entries()) {
    if (resourceOf[entry.id] === NONE) continue;
    const { entry: last, outcome } = destinationOf(data, entry);
    const resource: Resource = {
      url: entry.url,
      kind: resourceKind(entry, last.url, outcome, start.scope),
      verdict: verdictOf(outcome, start.options.accept),
      status: statusOf(outcome),
      bytes: outcome.kind === "response" && outcome.status < 300 ? outcome.bytes : null,
    };
    if (resource.verdict === "unchecked") resource.why = whyUnchecked(last, outcome, stop);
    if (last.id !== entry.id) resource.redirectsTo = last.url;
    yield resource;
  }
}

function whyUnchecked(entry: Entry, outcome: Outcome, stop: Stop): Why {
  if (outcome.kind === "skipped") return outcome.why;
  if (stop === "cancelled" || stop === "outage" || stop === "running") return stop;
  return entry.lane === "resources" || stop === "complete" ? "budget" : stop;
}
