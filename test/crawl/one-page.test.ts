import { expect, it } from "vitest";
import { nodeTransport } from "../../cli/io/node-transport.ts";
import { keyOf } from "../../worker/model/changes/known-fault.ts";
import { at, findingsOf, graphOf, paths } from "../support/crawl.ts";
import { page, redirect, serveSite, sitemap } from "../support/site.ts";

const urls = (items) => items.map(({ url }) => url);
const canonical = (href) => `<link rel=canonical href="${href}">`;

/** Crawls `https://shop.test/`, with each origin that is named served by a site on loopback. */
async function crawlOrigins(routesByOrigin, options = {}) {
  const sites = {};
  for (const [origin, routes] of Object.entries(routesByOrigin)) sites[origin] = await serveSite(routes);
  const send = nodeTransport();
  function transport(request) {
    const { origin } = new URL(request.url);
    return send({ ...request, url: request.url.replace(origin, sites[origin].origin) });
  }
  return { sites, graph: await graphOf("https://shop.test/", options, { transport }) };
}

it("reads a site once though it links to itself over http and with www, and reports the http links", async () => {
  const routes = {
    "/": page("Home", "/a", "http://shop.test/b"),
    "/a": page("A", "http://shop.test/", "https://www.shop.test/c"),
    "/b": page("B", "/a", "/c"),
    "/c": page("C", "/"),
  };
  const origins = {
    "https://shop.test": routes,
    "http://shop.test": routes,
    "https://www.shop.test": routes,
  };
  const { graph, sites } = await crawlOrigins(origins);
  expect(graph.nodes.map(({ url, depth, aliases }) => [url, depth, ...aliases])).toEqual([
    ["https://shop.test/", 0, "http://shop.test/"],
    ["https://shop.test/a", 1],
    ["https://shop.test/b", 1, "http://shop.test/b"],
    ["https://shop.test/c", 2, "https://www.shop.test/c"],
  ]);
  expect(graph.graph.findings).toMatchObject([
    { kind: "insecure-link", url: "http://shop.test/b", fix: "https://shop.test/b" },
    { kind: "insecure-link", url: "http://shop.test/", from: [{ url: "https://shop.test/a" }] },
  ]);
  expect(["/", "/a", "/b", "/c"].map(sites["https://shop.test"].count)).toEqual([1, 1, 1, 1]);
  expect(sites["http://shop.test"].count("/a")).toBe(0);
});

it("judges an http address by its own answer where https gives another", async () => {
  const hrefs = ["/only", "/other", "/back", "/dead"].map((path) => `http://shop.test${path}`);
  const { graph } = await crawlOrigins({
    "https://shop.test": {
      "/": page("Home", ...hrefs),
      "/other": page("New"),
      "/back": redirect("http://shop.test/back"),
      "/dead": page("Alive"),
    },
    "http://shop.test": { "/only": page("Only"), "/other": page("Old"), "/back": page("Back") },
  });
  expect(urls(graph.nodes)).toEqual(["https://shop.test/", ...hrefs]);
  expect(graph.graph.findings).toMatchObject([{ kind: "broken", url: "http://shop.test/dead" }]);
});

it("gives a file's canonical or listed address the depth of the one that clicks lead to", async () => {
  const post = (name) => page(name, "/") + canonical(`/${name}/index.html`);
  const site = await serveSite({
    "/": page("Home", "/blog/", "/plain/", "/other/"),
    "/blog/": page("Blog", "/tea/"),
    "/tea/": post("tea"),
    "/tea/index.html": post("tea"),
    "/plain/": page("Plain"),
    "/plain/index.html": page("Plain"),
    "/other/": page("One"),
    "/other.html": page("Another"),
  });
  site.routes["/sitemap.xml"] = sitemap(`${site.url}plain/index.html`, `${site.url}other.html`);
  const graph = await graphOf(site.url);
  const originals = graph.nodes.filter(({ copyOf }) => copyOf === undefined);
  expect(at(originals, "/tea/index.html")).toMatchObject({ depth: 2, parent: at(originals, "/blog/").id });
  expect(at(originals, "/plain/index.html").depth).toBe(1);
  expect(originals).toHaveLength(6);
  expect(paths(findingsOf(graph, "orphan"))).toEqual(["/other.html"]);
});

it("counts a short page once under the addresses of its file, but not under any other", async () => {
  const short = page("Lost");
  const routes = { "/404": short, "/404.html": short, "/lost": short };
  const site = await serveSite({ "/": page("Home", ...Object.keys(routes)), ...routes });
  const { nodes } = await graphOf(site.url);
  expect(nodes.map(({ copyOf }) => copyOf)).toEqual([undefined, undefined, 1, undefined]);
});

it("takes escapes in either case for one address, also where the server insists on its own", async () => {
  const site = await serveSite({
    "/": page("Home", "/%D9%85", "/%d9%85#top"),
    "/%D9%85": redirect("/%d9%85"),
    "/%d9%85": page("Article") + canonical("/%d9%85"),
  });
  const graph = await graphOf(site.url, { sitemap: false });
  expect(graph.nodes).toMatchObject([{ title: "Home" }, { title: "Article", indexable: true }]);
  expect(graph.graph.findings).toEqual([]);
});

it("knows a baseline's fault whichever way it wrote its escapes", () => {
  const fault = (path) => ({ kind: "broken", source: path, target: `${path}/x` });
  expect(keyOf(fault("/%d9%85"))).toBe(keyOf(fault("/%D9%85")));
});
