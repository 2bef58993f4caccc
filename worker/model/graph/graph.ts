import type { Edition } from "../editions/edition.ts";
import type { Finding } from "../rules/finding.ts";
import type { Sections } from "../sections/sections.ts";
import type { CrawlData, Start, Stop } from "../store/crawl-data.ts";
import type { AssetKind, MissedRequest, SkipReason } from "../store/entry.ts";
import type { Verdict } from "../store/verdict.ts";
import type { Scope } from "../url/scope.ts";

export interface GraphNode {
  id: number;
  url: string;
  title: string;
  depth: number | null;
  parent: number | null;
  status: number | null;
  verdict: Verdict;
  bytes: number | null;
  ms: number | null;
  aliases: string[];
  /** Indexes into the graph's resources: what the page names, and what its stylesheets name. */
  resources: number[];
  truncated?: true;
  /** It is empty until its scripts run, so its links were not seen. */
  needsScripts?: true;
  /** Its scripts were run. */
  rendered?: true;
  /** What they asked for and did not get. With `needsScripts`, the first is why the page was not read. */
  missed?: MissedRequest[];
  /** They gave it a link, much of its text, its title, its canonical link or a noindex. */
  madeByScripts?: true;
  /** axe-core ran on it. */
  axe?: true;
  up?: number;
  /** Where the site puts it, by its breadcrumbs: from the top, the ids of pages or the names of headings. */
  trail?: (number | string)[];
  /** The same by a menu, and last the menu's word for the page itself. */
  menu?: (number | string)[];
  /** The names of the sections that it lies in, from the top. Graphs of the first release lack this. */
  section?: string[];
  anchors?: string[];
  /** The values that the `field` option asked for, by their names. */
  fields?: Record<string, string[]>;
  /** Its main text, if the `content` option asked for it. A copy has none. */
  markdown?: string;
  /** Its screenshot as a `data:` URL, if the `thumbnails` option asked for one. */
  thumbnail?: string;
  /** Which of `fields.NAME` and `markdown` were cut at a limit. */
  cut?: string[];
  /** What the page says of itself. Each is absent if it says nothing. */
  description?: string;
  h1?: string;
  lang?: string;
  canonical?: string;
  /** The day of its last change, as in 2026-12-25. */
  lastmod?: string;
  /** Of its main text: the number of words, and a hash that changes with it. */
  words?: number;
  textHash?: string;
  /** Tells how like another page's that text is. Graphs of the first two releases lack this. */
  sketch?: string;
  /** Stands for the texts of the links to it. A light graph lacks this, as those of the first two releases do. */
  linkHashes?: string;
  /** The earliest version of the rules for main text that gives this hash. Graphs of version 0.1 have none. */
  textVersion?: number;
  /** Its words were counted by `Intl.Segmenter`, and cannot be compared with a count that was not. */
  segmented?: true;
  /** It asks not to be indexed. */
  noindex?: true;
  /** It has a password field. */
  password?: true;
  /** Graphs of the first release lack these. */
  indexable?: boolean;
  copyOf?: number;
  rank?: number;
  /** What the page is for. Graphs of the first two releases lack this. */
  role?: "content" | "listing" | "archive" | "tool" | "service" | "hidden" | "embed";
  /** The id of its language and version, as `zh`, `2.7` or `zh/2.7`. Absent in the start page's own edition. */
  edition?: string;
  /** The first of the pages that are this document in some edition. Absent on that page itself. */
  twinOf?: number;
}

export interface Edge {
  source: number;
  target: number;
}

export type ResourceKind = AssetKind | "external" | "other" | "page";

/** A rule that skipped the URL, the bound that ended the crawl, or the resources' own `budget`. */
export type Why = SkipReason | Exclude<Stop, "complete"> | "budget";

export interface Resource {
  url: string;
  kind: ResourceKind;
  verdict: Verdict;
  status: number | null;
  bytes: number | null;
  why?: Why;
  redirectsTo?: string;
}

export interface GraphHeader {
  version: number;
  url: string;
  startedAt: string;
  ms: number;
  stop: Stop;
  pending: number;
  scope: Scope | null;
  options: Start["options"];
  /** The ids of the rules whose findings it holds. Graphs of the first release lack this. */
  rules?: string[];
  /** The version of the grading, and so of how those rules judge. Graphs of the first two releases lack this. */
  gradeVersion?: number;
  /** The sitemaps that failed, other than by not being there. Absent if there are none. */
  unreadSitemaps?: string[];
  /** The site's languages and versions, the start page's first. Absent if it has only one. */
  editions?: Edition[];
  /** What had to be left unchecked, such as languages without a dictionary, or a site whose start is no page. */
  notes?: string[];
}

/** Node-link JSON, as d3-force and networkx read it. */
export interface Graph {
  directed: true;
  multigraph: false;
  graph: GraphHeader & { resources: Resource[]; findings: Finding[] };
  nodes: GraphNode[];
  edges: Edge[];
}

/** A graph read a piece at a time, so that one of any size can be streamed. */
export interface GraphView {
  header: GraphHeader;
  /** The crawl that it is made from, which knows more than the graph. A saved graph has none. */
  crawl?: CrawlData;
  /** The sections of that crawl, which need not be chosen again. */
  sections?(): Sections;
  /** A crawl's nodes come sooner if they are `bare`: without their `resources`, `section` and `linkHashes`. */
  nodes(bare?: true): Iterable<GraphNode>;
  edges(): Iterable<Edge>;
  resources(): Iterable<Resource>;
  findings(): Iterable<Finding>;
}

/** A graph but for its edges, which is all that a comparison reads. */
export interface GraphPages extends Pick<Graph, "graph" | "nodes"> {
  /** Only a light graph has this, which may count pages that it does not hold. */
  pageCount?: number;
}

export type PagesView = Omit<GraphView, "edges">;

export function toGraph(view: GraphView): Graph {
  return {
    directed: true,
    multigraph: false,
    graph: { ...view.header, resources: [...view.resources()], findings: [...view.findings()] },
    nodes: [...view.nodes()],
    edges: [...view.edges()],
  };
}

export function viewOf(graph: Graph): GraphView {
  return { ...pagesViewOf(graph), edges: () => graph.edges };
}

export function pagesViewOf({ graph, nodes }: GraphPages): PagesView {
  const { resources, findings, ...header } = graph;
  return { header, nodes: () => nodes, resources: () => resources, findings: () => findings };
}
