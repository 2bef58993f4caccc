import { describe, expect, it } from "vitest";
import { at, findingsOf, graphOf, paths } from "../../support/crawl.ts";
import { file, page, redirect, serveSite } from "../../support/site.ts";

const refresh = (to) => `<meta http-equiv="refresh" content="0; url=${to}">`;
const withCookie = (otherwise) => (request) =>
  request.headers.cookie?.includes("seen=1") ? page("In") : otherwise;
const SET = { "set-cookie": "seen=1; Expires=Fri, 01 Jan 2100 00:00:00 GMT" };

async function crawlLinkTo(routes, href = "/a", options = {}) {
  const site = await serveSite({ "/": page("Home", href), ...routes });
  return { site, graph: await graphOf(site.url, options) };
}

describe("a redirect costs no click and is no node", () => {
  it.each([
    ["by header", { "/a": redirect("in", 307), "/in": page("In") }, ["/a"]],
    ["to itself, to set a cookie", { "/a": withCookie(redirect("/a", 302, SET)) }, []],
    [
      "by way of a page that sets a cookie",
      { "/a": withCookie(redirect("/set", 302)), "/set": redirect("/a", 302, SET) },
      [],
    ],
    ["by meta refresh", { "/a": refresh("/in"), "/in": page("In") }, ["/a"]],
    ["by the Refresh header", { "/a": { headers: { refresh: "1;/in" } }, "/in": page("In") }, ["/a"]],
    ["by a refresh of itself", { "/a": withCookie({ headers: SET, body: refresh("/a") }) }, []],
    [
      "by a series of refreshes",
      { "/a": refresh("/b"), "/b": refresh("/in"), "/in": page("In") },
      ["/a", "/b"],
    ],
    ["with raw UTF-8 in its Location", { "/a": redirect("/\xc3\xa9"), "/%C3%A9": page("In") }, ["/a"]],
  ])("%s", async (_, routes, aliases) => {
    const { site, graph } = await crawlLinkTo(routes);
    expect(graph.nodes.slice(1)).toMatchObject([
      { title: "In", depth: 1, aliases: aliases.map((path) => site.origin + path) },
    ]);
    expect([graph.edges, graph.graph.resources]).toEqual([[{ source: 0, target: 1 }], []]);
  });
});

describe("a redirect that leads nowhere is broken", () => {
  it.each([
    ["a loop of headers", { "/a": redirect("/b"), "/b": redirect("/a") }, "A redirect loop"],
    ["a loop of both kinds", { "/a": redirect("/b"), "/b": refresh("/a") }, "A redirect loop"],
    ["a loop that sets the same cookie", { "/a": redirect("/a", 302, SET) }, "A redirect loop"],
    [
      "a loop that sets ever new cookies",
      { "/a": (_, __, nth) => redirect("/a", 302, { "set-cookie": `n=${nth}` }) },
      "A redirect loop",
    ],
    [
      "an endless chain",
      { "*": ({ url }) => (url.startsWith("/a") ? redirect(`${url}a`) : { status: 404 }) },
      "A redirect loop",
    ],
    ["no Location", { "/a": { status: 302 } }, "A redirect without a Location"],
    ["a Location that is no URL", { "/a": redirect("http://") }, "A redirect to something that is not a URL"],
  ])("%s", async (_, routes, message) => {
    const { site, graph } = await crawlLinkTo(routes);
    expect(graph.graph.findings).toMatchObject([{ kind: "broken", url: `${site.origin}/a`, message }]);
    expect(graph.nodes.slice(1)).toMatchObject([{ url: `${site.origin}/a`, verdict: "broken" }]);
  });

  it("and is reported as it was linked", async () => {
    const { site, graph } = await crawlLinkTo({ "/a": redirect("/gone") });
    expect(graph.graph.findings).toMatchObject([
      { url: `${site.origin}/a`, message: `404 Not Found, after a redirect to ${site.origin}/gone` },
    ]);
  });
});

it("keeps a page that refreshes itself, even with a new cookie each time", async () => {
  const { graph } = await crawlLinkTo({
    "/a": (_, __, nth) => ({ headers: { "set-cookie": `n=${nth}` }, body: refresh("") }),
  });
  expect([at(graph.nodes, "/a").verdict, graph.graph.findings]).toEqual(["ok", []]);
});

it("carries a link's fragment through a redirect, unless that names its own", async () => {
  const routes = { "/a": redirect("/in", 302), "/b": redirect("/in#here", 302), "/in": "<p id=here>" };
  const { graph } = await crawlLinkTo({ ...routes, "/": page("Home", "/a#here", "/a#gone", "/b#gone") });
  expect([paths(findingsOf(graph, "missing-anchor")), at(graph.nodes, "/in").anchors]).toEqual([
    ["/a#gone"],
    ["here"],
  ]);
});

it("offers the target of permanent redirects as the fix, and warns of chains", async () => {
  const routes = {
    "/a": redirect("/in"),
    "/b": redirect("/a", 308),
    "/c": redirect("/a", 302),
    "/d": redirect("/in", 302),
    "/in": page("In"),
  };
  const { site, graph } = await crawlLinkTo({ ...routes, "/": page("Home", "/a", "/b", "/c", "/d") });
  const fix = `${site.origin}/in`;
  expect(graph.graph.findings.map((finding) => [finding.kind, ...paths([finding]), finding.fix])).toEqual([
    ["redirect-chain", "/b", fix],
    ["redirect-chain", "/c", undefined],
    ["moved", "/a", fix],
  ]);
});

it("sends credentials to the start's origin only, and keeps them out of the graph", async () => {
  const other = await serveSite({ "*": file("image/png") });
  const site = await serveSite({
    "/": `<img src="/out"><img src="${other.origin}/direct">`,
    "/out": redirect(`${other.origin}/hop`),
  });
  const graph = await graphOf(`http://me:secret@${site.host}`, {
    verify: "all",
    header: "X-Key: secret",
    cookie: "id=secret",
  });
  expect(site.requests.at(-1).headers).toMatchObject({
    authorization: `Basic ${btoa("me:secret")}`,
    "x-key": "secret",
    cookie: "id=secret",
  });
  expect(other.requests).toHaveLength(2);
  expect(JSON.stringify([other.requests, graph])).not.toMatch(/secret|authorization/);
});

it("keeps a site's own cookies from another port of its host", async () => {
  const other = await serveSite({ "*": page("Other") });
  const site = await serveSite({
    "/": { headers: SET, body: page("Home", other.url, "/a") },
    "/a": withCookie(""),
  });
  const graph = await graphOf(site.url, { verify: "all" });
  expect([at(graph.nodes, "/a").title, other.requests.map(({ headers }) => headers.cookie)]).toEqual([
    "In",
    [undefined],
  ]);
});

describe("where a click is sent on", () => {
  it.each([null, "text/plain"])("a Refresh header redirects an answer of type %s", async (type) => {
    const headers = { refresh: "0; url=/b", "content-type": type };
    const { graph } = await crawlLinkTo({ "/a": { headers }, "/b": page("B") });
    expect(at(graph.nodes, "/b")?.depth).toBe(1);
  });

  it("another site's anchors are checked though the link to them is found later", async () => {
    const other = await serveSite({ "/x": page("X") });
    const site = await serveSite({
      "/": page("Home", "/out", "/a"),
      "/out": redirect(`${other.origin}/x`),
      "/a": page("A", `${other.origin}/x#gone`),
    });
    const graph = await graphOf(site.url, { verify: "all" });
    expect(paths(findingsOf(graph, "missing-anchor"))).toEqual(["/x#gone"]);
  });
});
