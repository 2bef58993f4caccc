// Graphs of the shapes that sites take, for the map's tests and benchmarks.
import type { Graph, GraphNode } from "../../../worker/model/graph/graph.ts";

const ORIGIN = "https://site.test";
const WORDS = `amber birch cedar delta ember fjord grove harbor island juniper kestrel lantern meadow
  north orchard pebble quarry river summit timber upland valley willow yarrow`.split(/\s+/);

export interface PageSpec extends Partial<Omit<GraphNode, "up">> {
  links?: string[];
  up?: string;
}

export type SiteSpec = Record<string, PageSpec>;

function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const word = (index: number): string => WORDS[index % WORDS.length];
const slug = (index: number): string => `${word(index * 7)}-${word(Math.floor(index / 24))}-${index * 37}`;

/** What a crawl from the first path would give. Paths that nothing leads to are orphans. */
export function graphOf(site: SiteSpec, maxPages = Infinity): Graph {
  const random = seeded(7);
  const paths = Object.keys(site);
  const found = new Map(paths.slice(0, 1).map((path) => [path, { depth: 0, from: "" }]));
  for (const [path, { depth }] of found) {
    for (const link of site[path]?.links ?? []) {
      if (!found.has(link)) found.set(link, { depth: depth + 1, from: path });
    }
  }
  const fetched = [...found.keys(), ...paths.filter((path) => !found.has(path))].slice(0, maxPages);
  const ids = new Map(fetched.map((path, id) => [path, id]));
  const unvisited = new Map<string, number>();
  const edges = [];

  const nodes = fetched.map((path, id): GraphNode => {
    const { links = [], up, ...given } = site[path] ?? { status: 404, verdict: "broken", bytes: null };
    const resources = [];
    for (const link of new Set(links)) {
      if (!ids.has(link) && !unvisited.has(link)) unvisited.set(link, unvisited.size);
      if (!ids.has(link)) resources.push(unvisited.get(link));
      else if (link !== path) edges.push({ source: id, target: ids.get(link) });
    }
    const name = path.replace(/\W+/g, " ").trim() || "Home";
    return {
      id,
      url: ORIGIN + path,
      title: `${name[0].toUpperCase()}${name.slice(1)} | Site`,
      depth: found.get(path)?.depth ?? null,
      parent: ids.get(found.get(path)?.from) ?? null,
      status: 200,
      verdict: "ok",
      bytes: Math.round(5000 * 40 ** (random() * random())),
      ms: Math.round(30 * 50 ** (random() * random())),
      aliases: [],
      resources,
      ...(ids.has(up) && { up: ids.get(up) }),
      ...given,
    };
  });

  const unchecked = { kind: "page", verdict: "unchecked", status: null, bytes: null, why: "pages" } as const;
  const resources = [...unvisited.keys()].map((path) => ({ url: ORIGIN + path, ...unchecked }));
  const stop = resources.length > 0 ? "pages" : "complete";
  const header = { version: 1, url: `${ORIGIN}/`, startedAt: "2026-01-01T00:00:00Z", ms: 0, scope: null };
  const graph = { ...header, stop, pending: resources.length, options: {}, resources, findings: [] };
  return { directed: true, multigraph: false, graph, nodes, edges } as Graph;
}

/** Folders in folders, of uneven sizes, with a menu on every page. */
export function manual(pages: number): SiteSpec {
  const random = seeded(11);
  const site: SiteSpec = {};
  const menu = ["/"];
  function section(path: string, size: number, level: number): void {
    const links = [];
    site[path] = { links };
    const parts = size > 50 ? 4 + Math.floor(random() * 9) : 0;
    const weights = range(parts).map(() => 0.15 + random() ** 2);
    const whole = weights.reduce((sum, weight) => sum + weight, 0.1);
    const sizes = weights.map((weight) => Math.max(1, Math.floor(((size - parts) * weight) / whole)));
    for (const [index, part] of sizes.entries()) {
      const below = `${path}${word(index + 5 * level)}/`;
      links.push(below);
      if (level === 0) menu.push(below);
      section(below, part, level + 1);
    }
    for (const index of range(size - 1 - sizes.reduce((sum, part) => sum + part, 0))) {
      links.push(path + slug(index));
      site[path + slug(index)] = { links: [path, path + slug(Math.floor(random() * index))] };
    }
  }
  section("/", pages, 0);
  for (const page of Object.values(site)) page.links.push(...menu);
  return site;
}

/** Ten posts a page, with tags and monthly archives. */
export function blog(posts: number, { tags = 20, months = 24 } = {}): SiteSpec {
  const menu = ["/", "/blog/", "/about", ...(tags ? ["/tags/"] : []), ...(months ? ["/archive/"] : [])];
  const site: SiteSpec = Object.fromEntries(menu.map((path) => [path, { links: [...menu] }]));
  const pageAt = (index: number): string => (index === 0 ? "/blog/" : `/blog/page/${index + 1}/`);
  function list(path: string, index: string | undefined, post: string): void {
    if (!site[path]) site[index]?.links.push(path);
    site[path] ??= { links: [...menu] };
    site[path].links.push(post);
    site[post].links.push(path);
  }
  for (const index of range(posts)) {
    const post = `/posts/${slug(index)}/`;
    const page = Math.floor(index / 10);
    const month = Math.floor(index / 6);
    site[post] = { links: [...menu] };
    list(pageAt(page), pageAt(page - 1), post);
    if (tags && index % 3 === 0) list(`/tags/${word((index / 3) % tags)}/`, "/tags/", post);
    if (month < months)
      list(`/archive/${2026 - Math.floor(month / 12)}/${12 - (month % 12)}/`, "/archive/", post);
  }
  return site;
}

/** Categories whose filters and sortings list the same products again. */
export function shop(products: number): SiteSpec {
  const categories = range(Math.min(24, Math.ceil(products / 120))).map((index) => `/c/${word(index)}`);
  const menu = ["/", "/basket", "/help", ...categories];
  const site: SiteSpec = Object.fromEntries(menu.map((path) => [path, { links: [...menu] }]));
  categories.forEach((category, at) => {
    const stock = range(products).filter((index) => index % categories.length === at);
    const paths = stock.map((index) => `/p/${slug(index)}`);
    for (const path of paths) site[path] = { links: [...menu] };
    const facets = ["colour", "size", "brand"].flatMap((name) =>
      range(6).map((value) => `${category}?${name}=${word(value)}`),
    );
    const pages = range(Math.ceil(paths.length / 24)).map((page) =>
      page ? `${category}?page=${page + 1}` : category,
    );
    pages.forEach((path, page) => {
      site[path] = {
        links: [
          ...menu,
          ...facets,
          ...pages.slice(page, page + 3),
          ...paths.slice(page * 24, page * 24 + 24),
        ],
      };
    });
    facets.forEach((path, facet) => {
      const sorted = `${path}&sort=price`;
      site[path] = {
        links: [...menu, ...facets, sorted, ...paths.filter((_, index) => index % 40 === facet).slice(0, 24)],
      };
      site[sorted] = { links: [...menu, path] };
    });
  });
  return site;
}

export function flat(pages: number): SiteSpec {
  const paths = range(pages - 1).map(
    (index) => `/${word(index)}${word(index * 5 + Math.floor(index / 24))}${index}`,
  );
  return { "/": { links: paths }, ...Object.fromEntries(paths.map((path) => [path, { links: ["/"] }])) };
}

/** Each page links only to the next. */
export function chain(pages: number, pathOf = (index: number) => `/${slug(index)}`): SiteSpec {
  const paths = ["/", ...range(pages - 1).map(pathOf)];
  return Object.fromEntries(paths.map((path, index) => [path, { links: paths.slice(index + 1, index + 2) }]));
}

/** No folders and no hierarchy: every page links to a few others, the older ones more often. */
export function wiki(pages: number): SiteSpec {
  const random = seeded(5);
  const paths = range(pages).map((index) => `/wiki/${slug(index)}`);
  const site: SiteSpec = Object.fromEntries(paths.map((path) => [path, { links: [] }]));
  paths.slice(1).forEach((path, index) => {
    site[paths[Math.floor(index * random() ** 3)]].links.push(path);
    site[path].links.push(...range(5).map(() => paths[Math.floor(index * random())]));
  });
  return site;
}

/** Most pages fail, some cannot be verified, and a few are orphans. */
export function ruin(pages: number): SiteSpec {
  const site = manual(pages);
  Object.keys(site).forEach((path, index) => {
    if (path.endsWith("/") || index % 4 === 0) return;
    site[path] = index % 11 ? { status: 404, verdict: "broken" } : { status: 403, verdict: "unverified" };
  });
  for (const index of range(9)) site[`/old/${slug(index)}`] = {};
  return site;
}

export const SHAPES = { manual, blog, shop, flat, chain, wiki, ruin };
