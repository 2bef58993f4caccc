import fc from "fast-check";
import { expect, test } from "vitest";
import { mapTreeOf, pagesIn } from "../../../web/layout/tree/map-tree.ts";
import { sectionsOf } from "../../../web/layout/tree/sections.ts";
import { anySite } from "../../support/graphs/any-site.ts";
import { blog, chain, flat, graphOf, wiki } from "../../support/graphs/site-shapes.ts";

function parents(site) {
  const graph = graphOf(site);
  const pathOf = (id) => graph.nodes[id]?.url.replace("https://site.test", "");
  return Object.fromEntries(graph.nodes.map(({ id }) => [pathOf(id), pathOf(sectionsOf(graph).parent(id))]));
}

const levelsOf = (branch) => 1 + branch.children.reduce((most, child) => Math.max(most, levelsOf(child)), 0);
const branchesOf = (branch) => [branch, ...branch.children.flatMap(branchesOf)];

test("a page goes under the parent that it declares, not the index that found it", () => {
  const site = {
    "/": { links: ["/all", "/part"] },
    "/all": { links: ["/a"] },
    "/part": {},
    "/a": { up: "/part" },
  };
  expect(parents(site)["/a"]).toBe("/part");
});

test.each(["/docs/", "/docs", "/docs/index.html", "/docs.html"])("%s is the index of its folder", (index) => {
  const site = { "/": { links: ["/docs/a", index] }, [index]: { links: ["/docs/a"] }, "/docs/a": {} };
  expect(parents(site)["/docs/a"]).toBe(index);
});

test("an index page adopts its folder, but for the pages that its chapters lead to", () => {
  const site = {
    "/": { links: ["/docs/a", "/docs/"] },
    "/docs/": { links: ["/docs/b"] },
    "/docs/a": {},
    "/docs/b": { links: ["/docs/c"] },
    "/docs/c": {},
  };
  expect(parents(site)).toMatchObject({ "/docs/a": "/docs/", "/docs/b": "/docs/", "/docs/c": "/docs/b" });
});

test("among pages one click nearer, the one that is linked back to wins", () => {
  const site = {
    "/": { links: ["/all", "/part"] },
    "/all": { links: ["/a"] },
    "/part": { links: ["/a"] },
    "/a": { links: ["/part"] },
  };
  expect(parents(site)["/a"]).toBe("/part");
});

test("pages that name each other as parent still hang from the start", () => {
  const site = { "/": { links: ["/a", "/b"] }, "/a": { up: "/b" }, "/b": { up: "/a" } };
  expect(parents(site)).toEqual({ "/": undefined, "/a": "/", "/b": "/a" });
});

test.each([0, 20])(
  "the pages of a paginated list and their posts all lie under its first page, with %i tags",
  (tags) => {
    const found = parents(blog(600, { tags, months: 0 }));
    const pages = Object.keys(found).filter((path) => path.startsWith("/blog/page/"));
    expect(pages).toHaveLength(59);
    expect(new Set(pages.map((path) => found[path]))).toEqual(new Set(["/blog/"]));
    const posts = Object.keys(found).filter((path) => path.startsWith("/posts/"));
    expect(new Set(posts.map((path) => found[path]))).toEqual(new Set(["/blog/"]));
  },
);

test.each([
  ["numbers", (index) => `/chapter-${index}.html`],
  ["words", undefined],
  ["cursors", (index) => `/list?after=${(index * 7919).toString(36)}x`],
  ["ever deeper folders", (index) => "/a".repeat(index + 1)],
])("a chain of %s is no long arm", (_, pathOf) => {
  const tree = mapTreeOf(graphOf(chain(1000, pathOf)));
  expect(pagesIn(tree)).toHaveLength(1000);
  expect(levelsOf(tree)).toBeLessThan(16);
});

test("a wiki is not mistaken for a chain", () => {
  const graph = graphOf(wiki(1000));
  const { parent } = sectionsOf(graph);
  const isOneClickBelow = ({ id, depth }) => graph.nodes[parent(id)]?.depth === depth - 1;
  expect(graph.nodes.filter(isOneClickBelow).length).toBeGreaterThan(950);
});

test("a flat site is split into groups, and its pages keep their true parent", () => {
  const graph = graphOf(flat(3000));
  const crowds = branchesOf(mapTreeOf(graph)).map(({ children }) => children.length);
  expect(Math.max(...crowds)).toBeLessThanOrEqual(128);
  expect(sectionsOf(graph).children(0)).toHaveLength(2999);
});

test("groups are named after what their names share, or their first and last", () => {
  const paths = ["/news/", "/git-"].flatMap((start, at) =>
    Array.from({ length: 30 + 50 * at }, (_, n) => start + (n + 1) * 20),
  );
  const site = { "/": { links: paths }, ...Object.fromEntries(paths.map((path) => [path, {}])) };
  const groups = branchesOf(mapTreeOf(graphOf(site))).filter(({ kind }) => kind !== "page");
  expect(groups.map(({ name }) => name)).toEqual(["20 – 800", "820 – 1600", "News"]);
});

test("every unvisited page is counted, however few are drawn", () => {
  const rings = branchesOf(mapTreeOf(graphOf(flat(5000), 20))).filter(({ kind }) => kind === "unvisited");
  expect(rings.length).toBeLessThan(60);
  expect(rings.reduce((sum, { count }) => sum + count, 0)).toBe(4980);
});

test("any site's sections form one tree, and the map's tree holds every page once", () => {
  fc.assert(
    fc.property(anySite, (graph) => {
      const sections = sectionsOf(graph);
      const sorted = (ids) => ids.toSorted((a, b) => a - b);
      const linked = graph.nodes.filter(({ depth }) => depth !== null).map(({ id }) => id);
      expect(sorted(sections.pages(0))).toEqual(linked);
      expect(sorted(pagesIn(mapTreeOf(graph)))).toEqual(graph.nodes.map(({ id }) => id));
    }),
  );
});
