import type { Finding } from "../rules/finding.ts";
import { findingsOf } from "../rules/findings.ts";
import type { Rule } from "../rules/rule.ts";
import type { RuleSettings } from "../rules/run.ts";
import { applyRules, reportedRules } from "../rules/run.ts";
import type { CrawlData, End, Stop } from "../store/crawl-data.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import { destinationOf } from "../store/destination.ts";
import type { Entry, Outcome } from "../store/entry.ts";
import { throughSheets } from "../store/stylesheets.ts";
import { statusOf, verdictOf } from "../store/verdict.ts";
import { atOnce } from "../work.ts";
import type { Edge, GraphNode, GraphView, Resource, Why } from "./graph.ts";
import { pageFieldsOf } from "./page-fields.ts";
import { resourceKind } from "./resource-kind.ts";

/** A crawl as its graph, whose rules run once its findings are asked for. One that has not ended reads as cancelled. */
export function viewWithRules(index: CrawlIndex, rules: Rule[], settings: RuleSettings = {}): GraphView {
  let findings: Iterable<Finding> | undefined;
  return viewOfIndex(index, reportedRules(index, rules, settings), "cancelled", () => {
    findings ??= atOnce(findingsOf(atOnce(applyRules(index, rules, settings))));
    return findings;
  });
}

export function viewOfIndex(
  index: CrawlIndex,
  rules: Rule[],
  stopSoFar: Stop,
  findings: GraphView["findings"],
): GraphView {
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
    },
    crawl: data,
    nodes: () => nodes(index),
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

function* nodes(index: CrawlIndex): Generator<GraphNode> {
  const { data, start, nodeOf, aliases } = index;
  // A page's resources include its stylesheets' fonts, images and imports, since it loads those too.
  const resourcesOf = throughSheets(data, ({ to }) => {
    const resource = index.resourceOf[to] ?? NONE;
    return resource === NONE ? [] : [resource];
  });
  const { used } = index.fragments;
  for (const entry of data.nodes()) {
    const id = nodeOf[entry.id] ?? NONE;
    const { outcome } = destinationOf(data, entry);
    const response = outcome.kind === "response" ? outcome : undefined;
    const content = data.content(entry.id) ?? {};
    const node: GraphNode = {
      id,
      url: entry.url,
      title: content.title ?? "",
      depth: entry.depth,
      parent: entry.depth === null || entry.parent === null ? null : (nodeOf[entry.parent] ?? null),
      status: statusOf(outcome),
      verdict: verdictOf(outcome, start.options.accept),
      bytes: response?.bytes ?? null,
      ms: response ? Math.round(response.ms) : null,
      aliases: aliases.get(id) ?? [],
      resources: resourcesOf(data.links(entry.id)),
    };
    const up = nodeOf[content.up ?? NONE] ?? NONE;
    if (response?.truncated) node.truncated = true;
    if (content.scripted) node.needsScripts = true;
    if (up !== NONE && up !== id) node.up = up;
    if (used.has(id)) node.anchors = [...new Set(used.get(id))].sort();
    if (content.extracted) node.extracted = content.extracted;
    yield Object.assign(node, pageFieldsOf(index, id, content));
  }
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
