import { describe, expect, it } from "vitest";
import { chooseScope } from "../../worker/crawl/sources/choose-scope.ts";
import { isInScope } from "../../worker/model/url/scope.ts";
import { at, graphOf, paths } from "../support/crawl.ts";
import { file, page, redirect, serveSite } from "../support/site.ts";

const url = (path) => `https://site.test${path}`;

it.each([
  ["prefix", "/docs", "/docs", [], "/docs"],
  ["prefix", "/docs/", "/docs/", [], "/docs"],
  ["prefix", "/docs/intro.html", "/docs/intro.html", [], "/docs"],
  ["prefix", "/3.11", "/3.11/", [], "/3.11"],
  ["prefix", "/docs", "/docs/en/start", [], "/docs"],
  ["prefix", "/", "/en/", [], ""],
  ["prefix", "/old/", "/new/v2/index.html", [], "/new/v2"],
  ["auto", "/docs/", "/docs/", ["/docs/a", "/blog"], "/docs"],
  [
    "auto",
    "/blog/2020/post/",
    "/blog/2020/post/",
    ["/blog/2020/post/?reply=1", "/blog/2020/post/a.png", "/blog/"],
    "/blog",
  ],
  ["auto", "/a/b", "/a/b", [], ""],
  ["host", "/docs/", "/docs/", ["/docs/a"], ""],
])("%s: %s, ending at %s and linking to %j, has the prefix %j", (option, asked, reached, clicks, prefix) => {
  expect(chooseScope(option, url(asked), url(reached), clicks.map(url)).prefix).toBe(prefix);
});

it("takes whole segments, either scheme and www. as in scope", () => {
  const scope = { mode: "prefix", host: "site.test", prefix: "/docs" };
  const inside = [url("/docs"), url("/docs/a"), url("/docs?x"), "http://www.site.test/docs/"];
  const outside = [
    url("/docs2"),
    url("/"),
    "https://site.test:8443/docs",
    "https://a.site.test/docs",
    "https://site.test.evil.test/docs",
  ];
  expect([...inside, ...outside].filter((one) => isInScope(scope, one))).toEqual(inside);
});

it("takes a domain up to its public suffix, and no further", () => {
  const hostFor = (address) => chooseScope("domain", address, address, []).host;
  expect(["https://blog.shop.co.uk/", "https://me.github.io/", "http://127.0.0.1:81/"].map(hostFor)).toEqual([
    "shop.co.uk",
    "me.github.io",
    "127.0.0.1:81",
  ]);
  const scope = { mode: "domain", host: "shop.co.uk", prefix: "" };
  expect(["https://a.b.shop.co.uk/", "https://myshop.co.uk/"].map((one) => isInScope(scope, one))).toEqual([
    true,
    false,
  ]);
});

describe("verify", () => {
  it.each([
    ["none", []],
    ["internal", ["/own.png", "/outside"]],
    ["assets", ["/own.png", "/outside", "/cdn.png"]],
    ["all", ["/own.png", "/outside", "/cdn.png", "/elsewhere"]],
  ])("%s requests %j", async (verify, checked) => {
    const other = await serveSite({
      "/cdn.png": file("image/png"),
      "/elsewhere": page("Elsewhere", "/deeper"),
    });
    const site = await serveSite({
      "/docs/": `<img src="/own.png"><a href="/outside">o</a><img src="${other.origin}/cdn.png"><a href="${other.origin}/elsewhere">e</a>`,
      "/own.png": file("image/png"),
      "/outside": page("Outside", "/deeper"),
    });
    const { nodes, graph } = await graphOf(`${site.origin}/docs/`, { verify, scope: "prefix" });
    expect(paths(graph.resources.filter(({ verdict }) => verdict === "ok"))).toEqual(checked);
    expect(graph.resources.filter(({ why }) => why === "verify")).toHaveLength(4 - checked.length);
    expect([nodes.length, other.requests.length, site.count("/deeper")]).toEqual([
      1,
      Math.max(0, checked.length - 2),
      0,
    ]);
  });

  it("still checks a URL that is first linked to and later embedded", async () => {
    const other = await serveSite();
    const site = await serveSite({
      "/": page("Home", `${other.origin}/x`, "/a"),
      "/a": `<img src="${other.origin}/x">`,
    });
    expect((await graphOf(site.url, { verify: "assets" })).graph.resources).toMatchObject([
      { kind: "image", verdict: "broken" },
    ]);
  });
});

it("never requests what is excluded, even by way of a redirect", async () => {
  const site = await serveSite({ "/": page("Home", "/admin/a", "/go"), "/go": redirect("/admin/b") });
  const { graph } = await graphOf(site.url, { exclude: "/admin/" });
  expect(site.requests.filter(({ path }) => path.includes("admin"))).toEqual([]);
  expect(graph.resources.map(({ why }) => why)).toEqual(["excluded", "excluded"]);
});

it.each(["^", "^ORIGIN"])("reads a pattern that starts %s/ as one of the site's own paths", async (start) => {
  const other = await serveSite({ "/admin": page("Theirs") });
  const site = await serveSite({
    "/": page("Home", "/admin", "/docs/admin", "/shop", `${other.url}admin`),
    "*": page("Any"),
  });
  const root = start.replace("ORIGIN", site.origin);
  const graph = await graphOf(site.url, { exclude: `${root}/admin`, include: `${root}/docs`, verify: "all" });
  expect(paths(graph.nodes)).toEqual(["/", "/docs/admin"]);
  expect([site.count("/admin"), other.count("/admin")]).toEqual([0, 1]);
});

it("crawls only included pages, and checks the links to the others", async () => {
  const site = await serveSite({
    "/": page("Home", "/blog/a", "/shop"),
    "/blog/a": page("A"),
    "/shop": page("Shop", "/blog/b"),
  });
  const graph = await graphOf(site.url, { include: "/blog/" });
  expect([paths(graph.nodes), at(graph.graph.resources, "/shop").verdict]).toEqual([["/", "/blog/a"], "ok"]);
});

it("sends a remap's password to its address, and keeps it out of the graph", async () => {
  const staging = await serveSite({
    "/a.pdf": ({ headers }) => ({
      status: headers.authorization === `Basic ${btoa("me:secret")}` ? 200 : 401,
    }),
  });
  const site = await serveSite({ "/": page("Home", "https://live.test/a.pdf") });
  const graph = await graphOf(site.url, {
    verify: "all",
    remap: `https://live.test=${staging.origin.replace("//", "//me:secret@")}`,
  });
  expect(JSON.stringify(graph)).not.toContain("secret");
  expect(graph.graph.resources).toMatchObject([{ url: `${staging.origin}/a.pdf`, status: 200 }]);
});

it("crawls a remapped address as the site's own", async () => {
  const site = await serveSite({
    "/": page("Home", "https://live.test/a#top", "https://live.testing/"),
    "/a": page("A"),
  });
  const graph = await graphOf(site.url, { remap: `https://live.test=${site.origin}` });
  expect([paths(graph.nodes), paths(graph.graph.resources)]).toEqual([
    ["/", "/a"],
    ["https://live.testing/"],
  ]);
});
