import type { Finding } from "../rules/finding.ts";
import { findingsOf } from "../rules/findings.ts";
import { type RuleRun, runRules } from "../rules/run.ts";
import { DEFAULT_THRESHOLDS, type Threshold } from "../rules/thresholds.ts";
import { versionOfCrawl } from "../rules/version.ts";
import type { Sections } from "../sections/sections.ts";
import { type CrawlData, type End, endingOf, type Stop } from "../store/crawl-data.ts";
import { type CrawlIndex, indexCrawl, NONE } from "../store/crawl-index.ts";
import type { Entry, Outcome } from "../store/entry.ts";
import { atOnce, type Work } from "../work.ts";
import type { Edge, GraphView, Resource, Why } from "./graph.ts";
import { linkHashesOf, withLinkHashes } from "./link-hashes.ts";
import { nodesOf, sectionsOfCrawl } from "./nodes.ts";
import { findingsWithout } from "./one-edition.ts";
import { resourceKind } from "./resources.ts";
import { startNotes } from "./start-notes.ts";

/** A crawl as its graph, with the rules that its options name. */
export function projectCrawl(data: CrawlData): GraphView {
  return projectLazily(atOnce(runRules(atOnce(indexCrawl(data)))));
}

/** Findings and sections are made once they are asked for. A crawl that has not ended reads as cancelled. */
export function projectLazily(run: RuleRun): GraphView {
  let findings: Iterable<Finding> | undefined;
  let sections: Sections | undefined;
  return viewOfRun(run, "cancelled", {
    findings: () => (findings ??= atOnce(findingsOf(run))),
    sections: () => (sections ??= atOnce(sectionsOfCrawl(run.index))),
    linkHashes: () => atOnce(linkHashesOf(run.index)),
  });
}

/** The same in steps, with nothing left for later. */
export function* projectRun(run: RuleRun, stopSoFar: Stop): Work<ViewOfCrawl> {
  const findings = yield* findingsOf(run);
  const sections = yield* sectionsOfCrawl(run.index);
  const linkHashes = yield* linkHashesOf(run.index);
  const view = viewOfRun(run, stopSoFar, {
    findings: () => findings,
    sections: () => sections,
    linkHashes: () => linkHashes,
  });
  // A comparison must know if a fault has only been let pass by a profile.
  const thresholds = Object.entries(run.thresholds).filter(
    ([name, limit]) => limit !== DEFAULT_THRESHOLDS[name as Threshold],
  );
  if (thresholds.length > 0)
    view.header.options = { ...view.header.options, thresholds: Object.fromEntries(thresholds) };
  return view;
}

export type ViewOfCrawl = Required<GraphView>;

/** A crawl that has not ended reads as `stopSoFar`. */
function viewOfRun(
  { index, reported, notes: rulesNotes }: RuleRun,
  stopSoFar: Stop,
  {
    findings,
    sections,
    linkHashes,
  }: Pick<ViewOfCrawl, "findings" | "sections"> & { linkHashes(): Int32Array },
): ViewOfCrawl {
  const { data } = index;
  const { version, url, startedAt, scope, options } = index.start;
  const { unread } = index.sitemaps;
  const { ms, stop, pending } = data.end ?? endSoFar(data, stopSoFar);
  const isLeftOut = (page: string): boolean => index.editions.isLeftOut(data.find(page)?.node ?? NONE);
  const notes = [...startNotes(data), ...rulesNotes];
  const about = { version, url, startedAt, ms, stop, pending, scope, options };
  return {
    header: {
      ...about,
      rules: reported.map(({ id }) => id),
      gradeVersion: versionOfCrawl(index),
      ...(unread.length > 0 && { unreadSitemaps: unread }),
      ...(index.editions.list.length > 0 && { editions: index.editions.list }),
      ...(notes.length > 0 && { notes }),
    },
    crawl: data,
    sections,
    nodes: (bare) =>
      bare ? nodesOf(index, undefined) : withLinkHashes(nodesOf(index, sections()), linkHashes()),
    edges: () => edges(index),
    resources: () => resources(index, stop),
    findings: () => (options.edition ? findingsWithout(findings(), isLeftOut) : findings()),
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
    const { last, outcome, verdict, status } = endingOf(data, entry);
    const resource: Resource = {
      url: entry.url,
      kind: resourceKind(entry, last.url, outcome, start.scope),
      verdict,
      status,
      bytes: outcome.kind === "response" && outcome.status < 300 ? outcome.bytes : null,
    };
    if (verdict === "unchecked") resource.why = whyUnchecked(last, outcome, stop);
    if (last.id !== entry.id) resource.redirectsTo = last.url;
    yield resource;
  }
}

function whyUnchecked(entry: Entry, outcome: Outcome, stop: Stop): Why {
  if (outcome.kind === "skipped") return outcome.why;
  if (stop === "cancelled" || stop === "outage" || stop === "running") return stop;
  return entry.lane === "resources" || stop === "complete" ? "budget" : stop;
}
