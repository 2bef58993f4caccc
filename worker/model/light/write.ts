import { fieldStartsOf } from "../graph/asked-fields.ts";
import type { GraphNode, GraphView, Resource } from "../graph/graph.ts";
import { nodesOf } from "../graph/nodes.ts";
import type { ViewOfCrawl } from "../graph/project.ts";
import { isUnvisited, isUnweighed, leadsOn, loadedBytes } from "../graph/resources.ts";
import type { Finding } from "../rules/finding.ts";
import type { Sections } from "../sections/sections.ts";
import { endingOf } from "../store/crawl-data.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { toColumns } from "./columns.ts";
import {
  type LightFindingRow,
  MOST_MAPPED,
  type NodeRow,
  type PlaceRow,
  type ResourceRow,
  type SectionRow,
} from "./light-graph.ts";
import type { LightJson } from "./schema.ts";

/** A batch ends after this many rows. A finding counts for more, by its places. */
const BATCH = 2000;

export interface LightInput {
  index: CrawlIndex;
  view: ViewOfCrawl;
}

interface LightSink {
  /** The next piece of the JSON. */
  text(piece: string): void;
  /** What the JSON leaves out of the next page: the pages that it links to, and the ids of its resources. */
  links(pages: number[], resources: number[]): void;
}

/** Writes a crawl as a light graph, a batch of rows at a time, with at most `most` of its pages. */
export function* writeLightGraph(
  { index, view }: LightInput,
  sink: LightSink,
  most = MOST_MAPPED,
): Work<void> {
  const sections = view.sections();
  const { pageCount } = sections;
  const mapped = Math.min(pageCount, most);
  const orphans = placeAmong(mapped, sections, sections.orphans);
  sink.text(`{"graph":${JSON.stringify(view.header)},"pageCount":${pageCount},"orphans":${orphans}`);
  yield* writeList(sink, "sections", sectionRows(sections, mapped), toColumns);

  const pages = yield* pageFacts(index, mapped);
  const holders = new Set<string>();
  const sizeOf = ({ from }: Finding): number => HEAVY_STEP + from.length;
  yield* writeList(sink, "findings", view.findings(), (rows) => findingColumns(rows, pages, holders), sizeOf);

  const facts = yield* resourceFacts(index, view.resources(), holders);
  const nodeRow = nodeRowMaker(index, pages, facts);
  function* nodeRows(): Generator<Partial<NodeRow>> {
    for (const node of nodesOf(index, sections, fieldStartsOf)) {
      if (node.id === mapped) return;
      const targets = index.links.from(node.id).filter((id) => id < mapped);
      const resources = node.resources.map((at) => facts.ids[at] ?? NONE);
      sink.links(targets, resources);
      yield nodeRow(node);
    }
  }
  yield* writeList(sink, "pages", nodeRows(), toColumns);
  yield* writeList(sink, "resources", resourceRows(view, facts), toColumns);
  sink.text("}");
}

function* writeList<Row>(
  sink: LightSink,
  name: string,
  rows: Iterable<Row>,
  write: (batch: Row[]) => object,
  sizeOf: (row: Row) => number = () => 1,
): Work<void> {
  const batch: Row[] = [];
  let size = 0;
  sink.text(`,"${name}":[`);
  for (const row of rows) {
    if (size >= BATCH) {
      sink.text(`${JSON.stringify(write(batch.splice(0)))},`);
      size = 0;
    }
    batch.push(row);
    size += sizeOf(row);
    yield sizeOf(row);
  }
  sink.text(`${JSON.stringify(write(batch))}]`);
}

/** A place's number in a tree that has only the first pages. A later page gives way to the place above it. */
function placeAmong(mapped: number, sections: Sections, place: number): number {
  if (place < mapped) return place;
  if (place >= sections.pageCount) return place - sections.pageCount + mapped;
  return placeAmong(mapped, sections, sections.parents[place] ?? NONE);
}

function* sectionRows(sections: Sections, mapped: number): Generator<SectionRow> {
  const { pageCount, parents, roles, names } = sections;
  for (const [place, above] of parents.entries()) {
    if (place >= mapped && place < pageCount) continue;
    yield { name: names[place] ?? "", role: roles[place] ?? 0, above: placeAmong(mapped, sections, above) };
  }
}

interface PageFacts {
  pageAt: Map<string, number>;
  broken: Set<number>;
}

function* pageFacts({ data }: CrawlIndex, mapped: number): Work<PageFacts> {
  const facts: PageFacts = { pageAt: new Map(), broken: new Set() };
  for (const entry of data.nodes()) {
    const id = entry.node ?? NONE;
    if (id < mapped) facts.pageAt.set(entry.url, id);
    if (endingOf(data, entry).verdict === "broken") facts.broken.add(id);
    yield;
  }
  return facts;
}

/** What the rows of pages need to know of resources, by their index. The resources themselves may not fit in memory. */
interface ResourceFacts {
  /** Its entry. */
  ids: Int32Array;
  loadedBytes: Float64Array;
  isUnweighed: Uint8Array;
  leadsOn: Uint8Array;
  isUnvisited: Uint8Array;
  holdsPlaces: Uint8Array;
  /** Counted up as the pages are written. */
  users: Int32Array;
}

/** `holders` are the URLs at which findings have places. */
function* resourceFacts(
  { resourceOf }: CrawlIndex,
  resources: Iterable<Resource>,
  holders: Set<string>,
): Work<ResourceFacts> {
  const ids = resourceOf.map((resource, id) => (resource === NONE ? NONE : id)).filter((id) => id !== NONE);
  const facts: ResourceFacts = {
    ids,
    loadedBytes: new Float64Array(ids.length),
    isUnweighed: new Uint8Array(ids.length),
    leadsOn: new Uint8Array(ids.length),
    isUnvisited: new Uint8Array(ids.length),
    holdsPlaces: new Uint8Array(ids.length),
    users: new Int32Array(ids.length),
  };
  let at = 0;
  for (const resource of resources) {
    facts.loadedBytes[at] = loadedBytes(resource);
    facts.isUnweighed[at] = Number(isUnweighed(resource));
    facts.leadsOn[at] = Number(leadsOn(resource));
    facts.holdsPlaces[at] = Number(holders.has(resource.redirectsTo ?? resource.url));
    facts.isUnvisited[at++] = Number(isUnvisited(resource));
    yield;
  }
  return facts;
}

/** Gives the function that makes a node's row. Call it for each node in order, since it also counts `facts.users`. */
function nodeRowMaker(
  { links }: CrawlIndex,
  { broken }: PageFacts,
  facts: ResourceFacts,
): (node: GraphNode) => Partial<NodeRow> {
  const linksIn = links.received(() => 1);
  // The tree itself says what `section`, `trail` and `menu` do.
  return ({ id, aliases, resources, section, trail, menu, ...node }) => {
    const drawn = resources.filter(
      (at) => facts.holdsPlaces[at] || (facts.isUnvisited[at] && facts.users[at] === 0),
    );
    for (const at of resources) facts.users[at] = (facts.users[at] ?? 0) + 1;
    const goesOn = resources.some((at) => facts.leadsOn[at]) || links.from(id).some((to) => !broken.has(to));
    return {
      ...node,
      aliases: aliases.length > 0 ? aliases : undefined,
      resources: drawn.length > 0 ? drawn : undefined,
      weight: resources.reduce((sum, at) => sum + (facts.loadedBytes[at] ?? 0), node.bytes ?? 0),
      unweighed: resources.some((at) => facts.isUnweighed[at]) || undefined,
      linksIn: linksIn[id],
      linksOut: links.countFrom(id),
      deadEnd: node.verdict === "ok" && !goesOn ? true : undefined,
    };
  };
}

function* resourceRows(view: GraphView, { ids, users }: ResourceFacts): Generator<ResourceRow> {
  let at = 0;
  for (const resource of view.resources())
    yield { ...resource, id: ids[at] ?? NONE, users: users[at++] ?? 0 };
}

/** Adds to `holders` the URLs with places that are no pages, such as stylesheets. */
export function findingColumns(
  findings: Finding[],
  { pageAt }: PageFacts,
  holders: Set<string>,
): LightJson["findings"][number] {
  const short = (url: string): string | number => pageAt.get(url) ?? url;
  const rows = findings.map(
    ({ from, url, ...rest }): LightFindingRow => ({ ...rest, url: short(url), places: from.length }),
  );
  const places = findings.flatMap(({ from }) =>
    from.map((place): PlaceRow => ({ ...place, url: short(place.url) })),
  );
  for (const { url } of places) if (typeof url === "string") holders.add(url);
  return { findings: toColumns(rows), places: toColumns(places) };
}
