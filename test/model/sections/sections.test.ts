import { describe, expect, it } from "vitest";
import { sectionsOfGraph } from "../../../worker/model/sections/of-graph.ts";
import { ROLE, sectionNamesOf } from "../../../worker/model/sections/sections.ts";
import { at, graphOf as crawl } from "../../support/crawl.ts";
import { graphOf } from "../../support/graphs/site-shapes.ts";
import { page, serveSite } from "../../support/site.ts";

const range = (count, pathOf) => Array.from({ length: count }, (_, index) => pathOf(index));
const pagesAt = (paths, spec = () => ({})) =>
  Object.fromEntries(paths.map((path, index) => [path, spec(index)]));

/** By path: the sections that a page lies in, joined by " > ". */
function sectionsIn(site) {
  const graph = graphOf(site);
  const sections = sectionsOfGraph(graph);
  return (path) =>
    sectionNamesOf(sections, graph.nodes.find(({ url }) => url.endsWith(`.test${path}`)).id).join(" > ");
}

describe("breadcrumbs place a page", () => {
  const listOf = (...items) =>
    `<script type="application/ld+json">${JSON.stringify({ "@graph": [{ "@type": "BreadcrumbList", itemListElement: items }] })}</script>`;

  it.each([
    [
      "JSON-LD",
      listOf(
        { position: 3, name: "Lamp" },
        { position: 2, name: "Lights", item: "/lights" },
        { position: 1, item: { "@id": "/", name: "Home" } },
      ),
    ],
    [
      "microdata",
      '<p itemtype="https://schema.org/BreadcrumbList"><a href="/">Home</a><link itemprop="item" href="/lights"></p><a href="/sale">x</a>',
    ],
    [
      "a class",
      '<nav class="shop-breadcrumb"><a href="/"></a><a href="/lights">All lights</a><a href="/lamp?via=2">Lamp</a></nav><a href="/sale">x</a>',
    ],
  ])("in %s", async (_, trail) => {
    const routes = {
      "/": page("Home", "/sale", "/lights"),
      "/sale": page("Sale", "/lamp"),
      "/lights": page("Lights"),
      "/lamp": page("Lamp") + trail,
    };
    const graph = await crawl((await serveSite(routes)).url);
    expect(at(graph.nodes, "/lamp")).toMatchObject({
      section: ["Lights"],
      up: at(graph.nodes, "/lights").id,
    });
    expect(graph.nodes.map(({ id }) => sectionNamesOf(sectionsOfGraph(graph), id))).toEqual(
      graph.nodes.map(({ section }) => section),
    );
  });

  it("under headings that have no page, as the start's submenus do", async () => {
    const menu =
      '<nav><ul><li><button>Company</button><ul><li><a href="/team">Team</a><li><a href="/jobs">Jobs</a><ul><li><a href="/cook">Cook</a></ul></ul></ul></nav>';
    const lamp =
      page("Lamp") +
      listOf({ name: "Home", item: "/" }, { name: "Indoors" }, { name: "Lamp", item: "/lamp" });
    const site = await serveSite({
      "/": page("Home", "/lamp") + menu,
      "/lamp": lamp,
      "/jobs": page("Jobs"),
      "/team": page("Team"),
      "/cook": page("Cook"),
    });
    const { nodes } = await crawl(site.url);
    expect(nodes.map(({ section }) => section)).toEqual([
      [],
      ["Indoors"],
      ["Company"],
      ["Company"],
      ["Company", "Jobs"],
    ]);
  });
});

describe("a blog's posts share one section", () => {
  it.each([
    ["dates", (index) => `/${2024 + (index % 2)}/0${1 + (index % 9)}/post-${"abcdefghijkl"[index]}/`],
    ["nothing but their names", (index) => `/post-${"abcdefghijkl"[index]}/`],
  ])("with %s in their addresses", (_, pathOf) => {
    const posts = range(12, pathOf);
    const sectionOf = sectionsIn({
      "/": { links: [...posts.slice(0, 4), "/page/2/", "/about/", "/2024/01/"] },
      "/page/2/": { title: "Home – Page 2 | Site", links: posts.slice(4) },
      "/about/": {},
      "/2024/01/": { links: posts.slice(0, 1) },
      "/category/food/": { title: "Food | Site", links: posts.slice(6) },
      ...pagesAt(posts, (index) => ({
        links: [posts[(index + 1) % 12], ...(index >= 6 ? ["/category/food/"] : [])],
      })),
    });
    expect(posts.map(sectionOf)).toEqual([...range(6, () => "Posts"), ...range(6, () => "Posts > Food")]);
  });
});

it("a product lies in its deepest category, and that in the shop", () => {
  const products = range(6, (index) => `/product/${"abcdef"[index]}`);
  const sectionOf = sectionsIn({
    "/": { links: ["/shop", "/category/wear", ...products] },
    "/shop": { links: products },
    "/category/wear": { title: "Wear", links: ["/category/wear/hats", ...products.slice(0, 4)] },
    "/category/wear/hats": { title: "Hats", links: products.slice(0, 2) },
    ...pagesAt(products),
  });
  expect([0, 2, 4].map((index) => sectionOf(products[index]))).toEqual([
    "Shop > Wear > Hats",
    "Shop > Wear",
    "Shop",
  ]);
});

it("a site map lies at the top, though it and a category link to each other", () => {
  const products = range(12, (index) => `/product/item-${"abcdefghijkl"[index]}`);
  const sectionOf = sectionsIn({
    "/": { links: ["/home", "/overview", "/category/wear"] },
    "/home": { copyOf: 0 },
    "/overview": { up: "/home", links: ["/category/wear"] },
    "/category/wear": { title: "Wear", links: ["/overview", ...products] },
    ...pagesAt(products, () => ({ links: ["/overview"] })),
  });
  expect(sectionOf("/overview")).toBe("");
});

it("a number that is an id makes no further page of a list", () => {
  const sections = sectionsOfGraph(graphOf({ "/": { links: ["/?p=2"] }, "/?p=2": { title: "Our story" } }));
  expect([sections.names[1], sections.roles[1]]).toEqual(["Our story", ROLE.content]);
});

it("the start stays the centre though it is a copy, and copies lie where their originals do", () => {
  const graph = graphOf({
    "/index.html": { links: ["/", "/docs/", "/docs/a", "/docs/a?print"], copyOf: 1 },
    "/": {},
    "/docs/": {},
    "/docs/a": {},
    "/docs/a?print": { copyOf: 3 },
  });
  const sections = sectionsOfGraph(graph);
  expect([...sections.parents]).toEqual([-1, 0, 0, 2, 3]);
  expect([...sections.roles]).toEqual([ROLE.content, ROLE.copy, ROLE.content, ROLE.content, ROLE.copy]);
  expect(sectionNamesOf(sections, 4)).toEqual(["Docs"]);
});

it("tool pages are set apart", () => {
  const tools = range(6, (index) => `/w/index.php?edit=${"abcdef"[index]}`);
  const sectionOf = sectionsIn({
    "/": { links: ["/a"] },
    "/a": { links: tools },
    ...pagesAt(tools, () => ({ noindex: true })),
  });
  expect(new Set(tools.map(sectionOf))).toEqual(new Set(["Tool pages"]));
});

it("many orphans are sorted by their folders", () => {
  const old = range(45, (index) => `/first-edition/part-${index}`);
  const sectionOf = sectionsIn({ "/": {}, "/stray": {}, ...pagesAt(old) });
  expect([sectionOf("/stray"), sectionOf(old[7])]).toEqual(["Not linked", "Not linked > First edition"]);
});

it("a page that only a frame shows is quiet", () => {
  const graph = graphOf({
    "/": { links: ["/demo"], role: "content" },
    "/demo": { title: "", role: "embed" },
  });
  expect([...sectionsOfGraph(graph).roles]).toEqual([ROLE.content, ROLE.quiet]);
});

it("a page that failed lies beside its chapter, and not the nearer page for printing", () => {
  const sectionOf = sectionsIn({
    "/": { links: ["/print", "/contents"] },
    "/print": { indexable: false, links: ["/gone"] },
    "/contents": { links: ["/loops"] },
    "/loops": { links: ["/gone"] },
  });
  expect(sectionOf("/gone")).toBe("Contents > Loops");
});

it("a menu's word yields to the same word in a title", () => {
  const graph = graphOf({ "/": { links: ["/a"] }, "/a": { title: "Index", menu: ["index"] } });
  expect(sectionsOfGraph(graph).names[1]).toBe("Index");
});

it("the start has the name that the site's titles share", () => {
  const graph = graphOf({ "/": { title: "Introduction | Site", links: ["/a", "/b"] }, "/a": {}, "/b": {} });
  expect(sectionsOfGraph(graph).names).toEqual(["Site", "A", "B"]);
});
