import type { Graph, GraphNode, Resource } from "../graph/graph.ts";
import type { Finding } from "../rules/finding.ts";
import { isAboutPage } from "../rules/table.ts";
import { parseUrl } from "../url/parse-url.ts";
import { urlKey } from "../url/url-key.ts";
import { hasRun, wasJudged } from "./judged.ts";

/** A page has grown when it gained both this share and this many bytes: a new date or token is no news. */
const GROWTH_SHARE = 0.2;
const GROWTH_BYTES = 1024;

export interface PageChange {
  before: GraphNode;
  after: GraphNode;
}

export interface Diff {
  /** Working pages that only one crawl knows. A page that the other found and did not visit is neither. */
  added: GraphNode[];
  removed: GraphNode[];
  /** The old address now redirects to the page. */
  moved: PageChange[];
  /** More clicks from the start, or no longer reached by any. */
  deeper: PageChange[];
  grown: PageChange[];
  broken: PageChange[];
  mended: PageChange[];
  /** Only of rules that both crawls ran. */
  newFindings: Finding[];
  /** Only those that the later crawl looked at again. */
  mendedFindings: Finding[];
  /** A crawl stopped at a bound, so a page may be missing from it without being gone. */
  partial: boolean;
}

type KeyOf = (url: string) => string;

interface Indexed {
  graph: Graph;
  key: KeyOf;
  pages: Map<string, GraphNode>;
  aliases: Map<string, GraphNode>;
  resources: Map<string, Resource>;
  findings: Set<string>;
}

/** What changed from one crawl to a later one, by URL. The two may be of one site at different addresses. */
export function diff(earlier: Graph, later: Graph): Diff {
  const key = keyFor(earlier, later);
  const old = index(earlier, key);
  const now = index(later, key);
  const pairs = earlier.nodes.flatMap((before): PageChange[] => {
    const after = now.pages.get(key(before.url)) ?? now.aliases.get(key(before.url));
    return after ? [{ before, after }] : [];
  });
  const paired = new Set(pairs.flatMap(({ before, after }) => [before, after]));
  const stayed = pairs.filter(({ before, after }) => key(before.url) === key(after.url));
  const working = stayed.filter(({ before, after }) => before.verdict === "ok" && after.verdict === "ok");
  const onlyIn = (one: Indexed, other: Indexed): GraphNode[] =>
    one.graph.nodes.filter(
      (node) => node.verdict === "ok" && !paired.has(node) && !isUnseen(other, node.url),
    );

  return {
    added: onlyIn(now, old),
    removed: onlyIn(old, now),
    moved: pairs.filter(({ before, after }) => before.verdict === "ok" && key(before.url) !== key(after.url)),
    deeper: working.filter(({ before, after }) => (after.depth ?? Infinity) > (before.depth ?? Infinity)),
    grown: working.filter(hasGrown),
    broken: pairs.filter(({ before, after }) => before.verdict !== "broken" && after.verdict === "broken"),
    mended: pairs.filter(({ before, after }) => before.verdict === "broken" && after.verdict === "ok"),
    newFindings: later.graph.findings.filter(
      (finding) => hasRun(finding.kind, earlier.graph) && !old.findings.has(findingKey(finding, key)),
    ),
    mendedFindings: earlier.graph.findings.filter((finding) => isMended(finding, now)),
    partial: earlier.graph.stop !== "complete" || later.graph.stop !== "complete",
  };
}

function hasGrown({ before, after }: PageChange): boolean {
  if (before.bytes === null || after.bytes === null || before.truncated) return false;
  return after.bytes - before.bytes >= Math.max(GROWTH_BYTES, before.bytes * GROWTH_SHARE);
}

/** The crawl knows of the URL, and cannot say whether it works. */
function isUnseen({ key, pages, resources }: Indexed, url: string): boolean {
  const verdict = (pages.get(key(url)) ?? resources.get(key(url)))?.verdict;
  return verdict === "unchecked" || verdict === "unverified";
}

function isMended(finding: Finding, now: Indexed): boolean {
  const { key, pages, resources, findings } = now;
  const [url = ""] = finding.url.split("#", 1);
  if (findings.has(findingKey(finding, key)) || isUnseen(now, url)) return false;
  if (!hasRun(finding.kind, now.graph.graph)) return false;
  const page = pages.get(key(url));
  if (page && isAboutPage(finding)) return wasJudged(finding.kind, page, now.graph.graph.stop);
  if (now.graph.graph.stop === "complete") return true;
  if (finding.kind === "orphan") return typeof page?.depth === "number";
  const revisited = finding.from.length > 0 && finding.from.every((from) => pages.has(key(from.url)));
  const answers = (pages.get(key(url)) ?? resources.get(key(url)))?.verdict === "ok";
  return revisited || (answers && finding.kind !== "missing-anchor");
}

function findingKey({ kind, url }: Finding, key: KeyOf): string {
  return `${kind} ${key(url)}`;
}

function index(graph: Graph, key: KeyOf): Indexed {
  return {
    graph,
    key,
    pages: new Map(graph.nodes.map((node) => [key(node.url), node])),
    aliases: new Map(graph.nodes.flatMap((node) => node.aliases.map((alias) => [key(alias), node] as const))),
    resources: new Map(graph.graph.resources.map((resource) => [key(resource.url), resource])),
    findings: new Set(graph.graph.findings.map((finding) => findingKey(finding, key))),
  };
}

/** A site may have moved with its paths, or to another folder too: take whichever pairs more pages. */
function keyFor(earlier: Graph, later: Graph): KeyOf {
  const relativeTo = (base: string): KeyOf => {
    const roots = [earlier, later].map(({ graph }) => parseUrl(base, graph.url)?.href ?? graph.url);
    roots.sort((a, b) => b.length - a.length);
    return (url) => urlKey(url.slice(roots.find((root) => url.startsWith(root))?.length));
  };
  const shared = (key: KeyOf): number => {
    const known = new Set(earlier.nodes.map(({ url }) => key(url)));
    return later.nodes.filter(({ url }) => known.has(key(url))).length;
  };
  const byOrigin = relativeTo("/");
  const byFolder = relativeTo("./");
  return shared(byFolder) > shared(byOrigin) ? byFolder : byOrigin;
}
