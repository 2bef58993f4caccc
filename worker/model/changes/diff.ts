import type { Graph, GraphNode, Resource } from "../graph/graph.ts";
import { viewOf } from "../graph/graph.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import { findsElements } from "../rules/rule.ts";
import { ruleOf } from "../rules/table.ts";
import { parseUrl } from "../url/parse-url.ts";
import { isInScope } from "../url/scope.ts";
import { urlKey } from "../url/url-key.ts";
import { answerOf, whyMissed } from "./answers.ts";
import { editedFields, type PageEdit, sharesOnlyTitles } from "./edits.ts";
import type { Evidence } from "./evidence.ts";
import { hasRun, isOutsideSample, whyStillThere, whyUnknown } from "./evidence.ts";
import type { Gap } from "./gaps.ts";
import { gapsIn } from "./gaps.ts";

/** A page has grown when it gained both this share and this many bytes: a new date or token is no news. */
const GROWTH_SHARE = 0.2;
const GROWTH_BYTES = 1024;

export interface PageChange {
  before: GraphNode;
  after: GraphNode;
}

export interface Diff {
  /** Working pages that only one crawl has, and that the other would have found if they were there. */
  added: GraphNode[];
  removed: GraphNode[];
  /** The old address now redirects to the page. */
  moved: PageChange[];
  /** The old address now redirects out of the site. */
  movedAway: { before: GraphNode; to: string }[];
  /** More clicks from the start, or no longer reached by any. */
  deeper: PageChange[];
  grown: PageChange[];
  /** What the page says has changed, as its `fields` name. */
  edited: PageEdit[];
  broken: PageChange[];
  mended: PageChange[];
  /** Only of rules that both crawls ran. A finding that both have is here with its new places, if it has any. */
  newFindings: Finding[];
  mendedFindings: Finding[];
  /** What only one crawl has, while the other was in no position to see it. */
  unknown: { page: GraphNode; onlyIn: "earlier" | "later"; why: string }[];
  unknownFindings: { finding: Finding; why: string }[];
  /** A crawl stopped at a bound. */
  partial: boolean;
  /** One graph holds only titles, so no other edits are known. */
  titlesOnly: boolean;
  /** The crawl that was given as the earlier one began after the other. */
  reversed: boolean;
}

/** Gives the same key to a page of either crawl, wherever its site was served. */
type KeyOf = (url: string) => string;

interface Side {
  graph: Graph;
  /** What the keys of its own URLs are relative to. */
  root: string;
  /** By key, also under the URLs that redirect to them. */
  pages: Map<string, GraphNode>;
  resources: Map<string, Resource>;
  gaps: Gap[];
}

/** What changed from one crawl to a later one, by URL. The two may be of one site at different addresses. */
export function diff(earlier: Graph, later: Graph): Diff {
  const roots = rootsOf(earlier, later);
  const key = keyBy(roots);
  const [old, now] = [sideOf(earlier, roots[0], key), sideOf(later, roots[1], key)];
  const [evidenceThen, evidenceNow] = [evidenceOf(old, now, key), evidenceOf(now, old, key)];

  const pairs = earlier.nodes.flatMap((before): PageChange[] => {
    const after = now.pages.get(key(before.url));
    return after ? [{ before, after }] : [];
  });
  const movedAway = earlier.nodes.flatMap((before) => {
    const to = before.verdict === "ok" && now.resources.get(key(before.url))?.redirectsTo;
    return to && !isInScope(later.graph.scope, to) ? { before, to } : [];
  });
  const accounted = new Set([
    ...pairs.flatMap(({ before, after }) => [before, after]),
    ...movedAway.map(({ before }) => before),
  ]);
  const unknown: Diff["unknown"] = [];
  function surelyOnlyIn(onlyIn: "earlier" | "later", { nodes }: Graph, other: Evidence): GraphNode[] {
    return nodes.filter((page) => {
      if (page.verdict !== "ok" || accounted.has(page)) return false;
      const why = whyStillThere(page.url, other);
      if (why) unknown.push({ page, onlyIn, why });
      return !why;
    });
  }

  const stayed = pairs.filter(({ before, after }) => key(before.url) === key(after.url));
  const working = stayed.filter(({ before, after }) => before.verdict === "ok" && after.verdict === "ok");
  // Behind a gap may lie the shorter way to a page.
  const knowsDepths = ({ after }: PageChange): boolean =>
    !evidenceNow.gap && (after.depth !== null || later.graph.stop === "complete");
  const partial = earlier.graph.stop !== "complete" || later.graph.stop !== "complete";
  // A canonical link may name a page outside the folder that the keys are relative to.
  const keys = [key, keyBy(roots.map((root) => parseUrl("/", root)?.href ?? root))];
  const isSameUrl = (a: string, b: string): boolean => keys.some((keyOf) => keyOf(a) === keyOf(b));
  const knowsCopies = !partial && !evidenceThen.gap && !evidenceNow.gap;
  return {
    removed: surelyOnlyIn("earlier", earlier, evidenceNow),
    added: surelyOnlyIn("later", later, evidenceThen),
    moved: pairs.filter(({ before, after }) => before.verdict === "ok" && key(before.url) !== key(after.url)),
    movedAway,
    deeper: working
      .filter(knowsDepths)
      .filter(({ before, after }) => (after.depth ?? Infinity) > (before.depth ?? Infinity)),
    grown: working.filter(hasGrown),
    edited: working.flatMap(({ before, after }) => {
      const fields = editedFields(before, after, { isSameUrl, knowsCopies });
      return fields.length > 0 ? { before, after, fields } : [];
    }),
    broken: pairs.filter(({ before, after }) => before.verdict !== "broken" && after.verdict === "broken"),
    mended: pairs.filter(({ before, after }) => before.verdict === "broken" && after.verdict === "ok"),
    ...diffFindings(earlier, later, key, evidenceThen, evidenceNow),
    unknown,
    partial,
    titlesOnly: sharesOnlyTitles(earlier, later),
    reversed: Date.parse(earlier.graph.startedAt) > Date.parse(later.graph.startedAt),
  };
}

function hasGrown({ before, after }: PageChange): boolean {
  if (before.bytes === null || after.bytes === null || before.truncated) return false;
  return after.bytes - before.bytes >= Math.max(GROWTH_BYTES, before.bytes * GROWTH_SHARE);
}

function diffFindings(
  { graph: earlier }: Graph,
  { graph: later }: Graph,
  key: KeyOf,
  evidenceThen: Evidence,
  evidence: Evidence,
): Pick<Diff, "newFindings" | "mendedFindings" | "unknownFindings"> {
  const keyOf = ({ kind, url, word }: Finding): string => `${kind} ${word ?? key(url)}`;
  const gone = new Map(earlier.findings.map((finding) => [keyOf(finding), finding]));
  const newFindings = later.findings.flatMap((finding) => {
    const before = gone.get(keyOf(finding));
    gone.delete(keyOf(finding));
    if (!hasRun(finding.kind, earlier)) return [];
    if (isOutsideSample(finding.kind, evidenceThen.answerAt(finding.url))) return [];
    const from = before ? newPlaces(before, finding, key) : [];
    return !before ? finding : from.length > 0 ? { ...finding, from } : [];
  });

  const judged = [...gone.values()]
    .filter(({ kind }) => hasRun(kind, later))
    .map((finding) => {
      const sources = finding.from.map(({ url }) => url);
      return { finding, why: whyUnknown({ ...finding, sources }, evidence) };
    });
  return {
    newFindings,
    mendedFindings: judged.flatMap(({ finding, why }) => (why ? [] : finding)),
    unknownFindings: judged.flatMap(({ finding, why }) => (why ? { finding, why } : [])),
  };
}

/** Another page's link to a dead URL or use of a misspelt word, or another element at fault, is a new fault. A line that moved is none. */
function newPlaces(before: Finding, after: Finding, key: KeyOf): Referrer[] {
  const isMarkup = findsElements(ruleOf(after.kind));
  if (!isMarkup && !after.word && after.severity !== "error") return [];
  const keyOf = ({ url, text }: Referrer): string => (isMarkup ? text : key(url));
  const known = new Set(before.from.map(keyOf));
  return after.from.filter((place) => !known.has(keyOf(place)));
}

function sideOf(graph: Graph, root: string, key: KeyOf): Side {
  return {
    graph,
    root,
    pages: new Map(
      graph.nodes.flatMap((node) => [...node.aliases, node.url].map((url) => [key(url), node] as const)),
    ),
    resources: new Map(graph.graph.resources.map((resource) => [key(resource.url), resource])),
    gaps: [...gapsIn(viewOf(graph))].filter((gap) => gap !== undefined),
  };
}

/** A gap that both crawls have hid nothing from the one that the other saw. */
function evidenceOf({ graph, root, pages, resources, gaps }: Side, other: Side, key: KeyOf): Evidence {
  const shared = new Set(other.gaps.map((gap) => gap.key));
  function isNew(gap: Gap): boolean {
    const page = gap.url ? other.pages.get(key(gap.url)) : undefined;
    return page ? !whyMissed(page) : !shared.has(gap.key);
  }
  return {
    header: graph.graph,
    answerAt: (url) => answerOf(pages.get(key(url)) ?? resources.get(key(url))),
    isInScope: (url) => isInScope(graph.graph.scope, url.startsWith(other.root) ? root + key(url) : url),
    gap: gaps.find(isNew),
  };
}

/** A site may have moved with its paths, or to another folder too: take whichever pairs more pages. */
function rootsOf(earlier: Graph, later: Graph): [string, string] {
  const relativeTo = (base: string): [string, string] => {
    const rootOf = ({ graph }: Graph): string => parseUrl(base, graph.url)?.href ?? graph.url;
    return [rootOf(earlier), rootOf(later)];
  };
  const shared = (roots: string[]): number => {
    const key = keyBy(roots);
    const known = new Set(earlier.nodes.map(({ url }) => key(url)));
    return later.nodes.filter(({ url }) => known.has(key(url))).length;
  };
  const [origins, folders] = [relativeTo("/"), relativeTo("./")];
  return shared(folders) > shared(origins) ? folders : origins;
}

function keyBy(roots: string[]): KeyOf {
  const longestFirst = roots.toSorted((a, b) => b.length - a.length);
  return (url) => urlKey(url.slice(longestFirst.find((root) => url.startsWith(root))?.length));
}
