import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { skippingClock } from "../support/clocks.ts";
import { at, findingsOf, graphOf, paths } from "../support/crawl.ts";
import { file, page, redirect, serveSite, sitemap } from "../support/site.ts";

const range = (length, name) => Array.from({ length }, (_, n) => name(n));
const tree = () => ({
  "/": page("Home", "/a", "/b"),
  "/a": page("A", "/c"),
  "/b": page("B"),
  "/c": page("C"),
});

describe("a crawl that meets a bound returns what it has, and says which", () => {
  it("the page cap, without fetching beyond it", async () => {
    const site = await serveSite(tree());
    const graph = await graphOf(site.url, { maxPages: 2 });
    expect([paths(graph.nodes), graph.graph.stop, graph.graph.pending]).toEqual([["/", "/a"], "pages", 2]);
    expect(at(graph.graph.resources, "/b")).toMatchObject({
      kind: "page",
      verdict: "unchecked",
      why: "pages",
    });
    expect(site.count("/b")).toBe(0);
  });

  it("no bound, if the site has exactly as many pages as the cap", async () => {
    const site = await serveSite(tree());
    expect((await graphOf(site.url, { maxPages: 4, maxDepth: 2 })).graph.stop).toBe("complete");
  });

  it("the depth, and then claims no orphans", async () => {
    const site = await serveSite(tree());
    site.routes["/sitemap.xml"] = sitemap(`${site.origin}/c`);
    const graph = await graphOf(site.url, { maxDepth: 1 });
    expect([paths(graph.nodes), graph.graph.stop, graph.graph.findings]).toEqual([
      ["/", "/a", "/b"],
      "depth",
      [],
    ]);
  });

  it("the request budget, in which redirects count", async () => {
    const site = await serveSite({
      "/": page("Home", "/old", "/b"),
      "/old": redirect("/a"),
      "/a": page("A", "/c"),
      "*": page("Other"),
    });
    const graph = await graphOf(site.url, {}, { limits: { requests: 5 } });
    expect([paths(graph.nodes), graph.graph.stop, site.requests.length]).toEqual([
      ["/", "/a", "/b"],
      "requests",
      5,
    ]);
  });

  it("the deadline, which calls no page broken", async () => {
    const clock = skippingClock();
    const site = await serveSite({ ...tree(), "/c": () => clock.skip(20_000) });
    const graph = await graphOf(site.url, { concurrency: 1 }, { clock, limits: { deadlineMs: 20_000 } });
    expect([paths(graph.nodes), graph.graph.stop, graph.graph.findings]).toEqual([
      ["/", "/a", "/b"],
      "deadline",
      [],
    ]);
  });

  it("a cancellation", async () => {
    const aborter = new AbortController();
    const site = await serveSite({ ...tree(), "/c": () => aborter.abort() });
    const { nodes, graph } = await graphOf(site.url, { concurrency: 1 }, { signal: aborter.signal });
    expect([paths(nodes), graph.stop]).toEqual([["/", "/a", "/b"], "cancelled"]);
  });
});

it("checks the nearest resources within their own budget, and is still complete", async () => {
  const site = await serveSite({
    "/": '<a href="/a">a</a><img src="/1.png">',
    "/a": '<img src="/2.png">',
    "*": file("image/png"),
  });
  const { graph } = await graphOf(site.url, { sitemap: false }, { limits: { resources: () => 2 } });
  expect(graph.stop).toBe("complete");
  expect(graph.resources).toMatchObject([
    { verdict: "ok", bytes: 1 },
    { verdict: "unchecked", why: "budget" },
  ]);
});

describe("a body that is cut off keeps its status and links, and has no anchors called missing", () => {
  const start = page("Big", "/seen");
  const cutOff = {
    "by the size cap": start + " ".repeat(20_000),
    "as it is unpacked": {
      headers: { "content-encoding": "gzip" },
      body: gzipSync(start + " ".repeat(50_000_000)),
    },
    "by the timeout": (_, response) =>
      void response.writeHead(200, { "content-type": "text/html" }).write(start),
    "by a lost connection": (request, response) => {
      response.writeHead(200, { "content-type": "text/html", "content-length": 5000 });
      response.write(start, () => setTimeout(() => request.socket.destroy(), 100));
    },
  };
  it.each(Object.keys(cutOff))("%s", async (how) => {
    const site = await serveSite({
      "/": page("Home", "/big#end"),
      "/big": cutOff[how],
      "/seen": page("Seen"),
    });
    const graph = await graphOf(site.url, { timeout: 2 }, { limits: { bodyBytes: 10_000 } });
    expect(at(graph.nodes, "/big")).toMatchObject({
      status: 200,
      verdict: "ok",
      truncated: true,
      title: "Big",
    });
    expect(at(graph.nodes, "/big").bytes).toBeLessThanOrEqual(10_000);
    expect([at(graph.nodes, "/seen").depth, graph.graph.findings.map(({ kind }) => kind)]).toEqual([
      2,
      ["truncated"],
    ]);
  });
});

it.each([
  [50_000, undefined],
  [50_001, true],
])("reads 50,000 links of a page that has %i", async (count, truncated) => {
  const site = await serveSite({ "/": range(count, (n) => `<a href=/${n}></a>`).join("") });
  const { nodes } = await graphOf(site.url, { maxPages: 1 });
  expect([nodes[0].resources.length, nodes[0].truncated]).toEqual([50_000, truncated]);
});

it("finds a link under 200,000 open elements", async () => {
  const site = await serveSite({
    "/": `${"<div><b>".repeat(100_000)}<a href="/deep">deep</a>`,
    "/deep": page("Deep"),
  });
  expect(paths((await graphOf(site.url)).nodes)).toEqual(["/", "/deep"]);
});

it("calls a link of over 8,192 characters broken, without asking for it", async () => {
  const site = await serveSite({ "*": file("image/png") });
  const [fits, tooLong] = [8192, 8193].map((length) => `${site.origin}/`.padEnd(length, "x"));
  site.routes["/"] = `<img src="${fits}"><img src="${tooLong}">`;
  const graph = await graphOf(site.url);
  expect(graph.graph.resources.map(({ verdict }) => verdict)).toEqual(["ok", "broken"]);
  expect(findingsOf(graph, "broken")[0].message).toBe("Not a valid URL");
});

it("takes a download's size from its header, and does not read it", async () => {
  const iso = (_, response) =>
    void response
      .writeHead(200, { "content-type": "application/octet-stream", "content-length": 5e9 })
      .write("x");
  const site = await serveSite({ "/": page("Home", "/disk.iso"), "/disk.iso": iso });
  const { graph } = await graphOf(site.url, { timeout: 300 });
  expect(graph.resources).toEqual([
    { url: `${site.origin}/disk.iso`, kind: "file", verdict: "ok", status: 200, bytes: 5e9 },
  ]);
});
