import { formatDay } from "../dates.ts";
import { chooseSections } from "../sections/branches.ts";
import { type SectionPage, type Sections, sectionNamesOf } from "../sections/sections.ts";
import { endingOf } from "../store/crawl-data.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import type { Content } from "../store/entry.ts";
import { lastChangeOf } from "../store/pages/last-change.ts";
import { throughSheets } from "../store/stylesheets.ts";
import type { Work } from "../work.ts";
import { askedFieldsOf } from "./asked-fields.ts";
import { declaredPlaces } from "./declared-places.ts";
import type { GraphNode } from "./graph.ts";

/** Without `sections`, the nodes are bare. */
export function* nodesOf(
  index: CrawlIndex,
  sections: Sections | undefined,
  askedOf = askedFieldsOf,
): Generator<GraphNode> {
  const { data, aliases, fragments } = index;
  // A page's resources include its stylesheets' fonts, images and imports, since it loads those too.
  const resourcesOf = throughSheets(data, ({ to }) => {
    const resource = index.resourceOf[to] ?? NONE;
    return resource === NONE ? [] : [resource];
  });
  const declared = declaredPlaces(index);
  for (const entry of data.nodes()) {
    const content = data.content(entry.id) ?? {};
    const id = entry.node ?? NONE;
    const { outcome, status, verdict } = endingOf(data, entry);
    const response = outcome.kind === "response" ? outcome : undefined;
    const anchors = fragments.used.get(id);
    yield {
      id,
      url: entry.url,
      title: content.title ?? "",
      depth: entry.depth,
      parent: entry.depth === null || entry.parent === null ? null : (index.nodeOf[entry.parent] ?? null),
      status,
      verdict,
      bytes: response?.bytes ?? null,
      ms: response ? Math.round(response.ms) : null,
      aliases: aliases.get(id) ?? [],
      resources: sections ? resourcesOf(data.links(entry.id)) : [],
      ...(response?.truncated && { truncated: true }),
      ...(content.scripted && { needsScripts: true }),
      ...(content.rendered && { rendered: true }),
      ...(content.missed && { missed: content.missed }),
      ...(content.madeByScripts && { madeByScripts: true }),
      ...(content.axe && { axe: true }),
      ...declared(id, content),
      ...(anchors && { anchors: [...new Set(anchors)].sort() }),
      ...askedOf(data, entry.id, content, index.indexing.copyOf(id) !== undefined),
      ...pageFieldsOf(index, id, content),
      role: index.roles[id],
      ...editionFieldsOf(index, id),
      section: sections && sectionNamesOf(sections, id),
    };
  }
}

export function* sectionsOfCrawl(index: CrawlIndex): Work<Sections> {
  const { data, indexing, links } = index;
  const declared = declaredPlaces(index);
  const pages: SectionPage[] = [];
  for (const entry of data.nodes()) {
    const content = data.content(entry.id) ?? {};
    const id = entry.node ?? NONE;
    pages.push({
      url: entry.url,
      title: content.title ?? "",
      h1: content.heading,
      depth: entry.depth,
      verdict: endingOf(data, entry).verdict,
      copyOf: indexing.copyOf(id),
      indexable: indexing.isIndexable(id),
      role: index.roles[id],
      noindex: content.noindex ? true : undefined,
      ...declared(id, content),
      ...editionFieldsOf(index, id),
    });
    yield;
  }
  return yield* chooseSections(pages, links, index.editions.list);
}

const RANK_DIGITS = 3;

/** The fields of a node that say what its page is. */
function pageFieldsOf(index: CrawlIndex, node: number, content: Content): Partial<GraphNode> {
  const { start, sitemaps, indexing } = index;
  const { description, heading: h1, lang, canonical, words, textHash, textVersion, sketch } = content;
  const change = lastChangeOf(start, content, sitemaps.lastmod[node]);
  const copyOf = indexing.copyOf(node);
  // The first release did not read what decides this.
  const isUnknown = textHash !== undefined && words === undefined;
  return {
    ...(description && { description }),
    ...(h1 && { h1 }),
    ...(lang && { lang }),
    ...(canonical && { canonical }),
    ...(change && { lastmod: formatDay(change.time) }),
    ...(words !== undefined && { words, textHash: textHash?.toString(36), textVersion, sketch }),
    ...(content.segmented && { segmented: true }),
    ...(content.noindex && { noindex: true }),
    ...(content.password && { password: true }),
    ...(!isUnknown && { indexable: indexing.isIndexable(node) }),
    ...(copyOf !== undefined && { copyOf }),
    rank: Number(index.rank[node]?.toFixed(RANK_DIGITS)),
  };
}

function editionFieldsOf({ editions }: CrawlIndex, node: number): Pick<GraphNode, "edition" | "twinOf"> {
  const [edition, twinOf] = [editions.of(node), editions.twinOf(node)];
  return { ...(edition && { edition }), ...(twinOf !== undefined && { twinOf }) };
}
