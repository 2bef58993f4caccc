import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { at, findingsOf, graphOf, paths, setupFor } from "../support/crawl.ts";
import { file, page, redirect, serveSite, sitemap } from "../support/site.ts";

const text = (body) => file("text/plain", body);

describe("robots.txt", () => {
  it.each([
    [
      "our own group, not *",
      text("User-agent: *\nDisallow: /\n\nUser-agent: SiteLume/2\nDisallow: /a"),
      false,
    ],
    [
      "a group that Crawl-delay and Sitemap do not end",
      text("User-agent: sitelume\nCrawl-delay: 0\nSitemap: /s\nUser-agent: b\nDisallow: /a"),
      false,
    ],
    ["the longest rule", text("User-agent: *\nDisallow: /a\nAllow: /a$"), true],
    ["a redirect", redirect("/rules"), false],
    [
      "the start of a huge file",
      text(`User-agent: *\nDisallow: /a\n${"# padding\n".repeat(100_000)}`),
      false,
    ],
    [
      "no half of a rule that the size limit cuts",
      text(`${"User-agent: *\n#".padEnd(511_988)}\nDisallow: /private`),
      true,
    ],
    ["nothing on a 403", { status: 403 }, true],
  ])("obeys %s", async (_, robots, allowed) => {
    const routes = { "/robots.txt": robots, "/rules": text("User-agent: *\nDisallow: /a") };
    const site = await serveSite({ ...routes, "/": page("Home", "/a"), "/a": page("A") });
    const { graph } = await graphOf(site.url);
    expect([site.count("/a"), at(graph.resources, "/a")?.why]).toEqual(
      allowed ? [1, undefined] : [0, "robots"],
    );
  });

  it.each([
    [text("User-agent: *\nDisallow: /"), /robots.txt forbids/],
    [{ status: 503 }, /site is down: its robots.txt answers 503 Service Unavailable. Try again later/],
  ])("%#: refuses the start, unless it is turned off", async (robots, message) => {
    const site = await serveSite({ "/robots.txt": robots, "/": page("Home") });
    await expect(graphOf(site.url, { retries: 0 })).rejects.toThrow(message);
    expect(site.count("/")).toBe(0);
    expect((await graphOf(site.url, { robots: false })).nodes).toHaveLength(1);
  });

  it.each([
    ["/*?filter[", "/s?filter[colour]=red"],
    ["/*?filter[", "/s?filter%5bcolour%5d=red"],
    ["/*?filter%5B", "/s?filter[colour]=red"],
    ["/*|", "/s?f=a|b"],
    ["/*?q={^`", "/s?q={^`"],
    ["/*?q='", "/s?q='"],
    ["/~joe", "/%7Ejoe/"],
    ["/%7ejoe", "/~joe/"],
  ])("takes the rule %s to forbid %s", async (rule, path) => {
    const site = await serveSite({
      "/robots.txt": text(`User-agent: *\nDisallow: ${rule}`),
      "/": page("Home", path, "/s?filter=joe"),
      "*": page("Other"),
    });
    const { nodes, graph } = await graphOf(site.url, { sitemap: false });
    expect([paths(nodes), graph.resources[0].why]).toEqual([["/", "/s?filter=joe"], "robots"]);
  });

  it("leaves URLs unverified, not broken, on a second origin where it cannot be fetched", async () => {
    const site = await serveSite();
    site.routes["/"] = page("Home", `https://${site.host}/a`);
    const direct = setupFor().transport;
    const transport = async (request) =>
      request.url.startsWith("https:") ? { kind: "failure", cause: "connection" } : direct(request);
    const { graph } = await graphOf(site.url, { retries: 0 }, { transport });
    expect(graph.findings.map(({ kind, message }) => [kind, message])).toEqual([
      ["unverified", "No connection, when asked for robots.txt"],
    ]);
  });

  it("holds at every hop", async () => {
    const site = await serveSite({
      "/robots.txt": text("User-agent: *\nDisallow: /a"),
      "/": page("Home", "/go"),
      "/go": redirect("/a"),
    });
    expect([(await graphOf(site.url)).graph.resources[0].why, site.count("/a")]).toEqual(["robots", 0]);
  });
});

describe("a sitemap", () => {
  async function crawlWith(sitemaps, setup) {
    const site = await serveSite({
      "/": page("Home"),
      "/lost": page("Lost", "/beyond"),
      "/beyond": page("Beyond"),
    });
    Object.assign(site.routes, sitemaps(`${site.origin}/lost`, site.origin));
    return graphOf(site.url, {}, setup);
  }
  const xml = (body) => ({ "/sitemap.xml": file("text/xml", body) });

  it.each([
    [
      "with prefixes and blank lines",
      (lost) =>
        xml(
          `\n\n<?xml version="1.0"?><s:urlset><s:url><s:loc> ${lost} </s:loc><image:image><image:loc>/i.png</image:loc></image:image></s:url></s:urlset>`,
        ),
    ],
    ["gzipped under any name", (lost) => xml(gzipSync(sitemap(lost).body))],
    ["as text", (lost) => xml(`\ufeff${lost}\r\n\r\n`)],
    [
      "as RSS",
      (lost) => xml(`<rss><channel><link>/feed-home</link><item><link>${lost}</link></item></channel></rss>`),
    ],
    [
      "as Atom",
      (lost) => xml(`<feed><entry><link rel="edit" href="/edit"/><link href="${lost}"/></entry></feed>`),
    ],
    [
      "in an index that lists itself",
      (lost, origin) => ({
        ...xml(
          `<sitemapindex><sitemap><loc>${origin}/sitemap.xml</loc></sitemap><sitemap><loc>${origin}/1.xml</loc></sitemap></sitemapindex>`,
        ),
        "/1.xml": sitemap(lost),
      }),
    ],
    ["behind a redirect", (lost) => ({ "/sitemap.xml": redirect("/1.xml"), "/1.xml": sitemap(lost) })],
    [
      "that a page links to",
      (lost) => ({ "/": page("Home", "/sitemap.xml"), "/sitemap.xml": sitemap(lost) }),
    ],
  ])("shows an orphan %s", async (_, sitemaps) => {
    const graph = await crawlWith(sitemaps);
    expect(graph.graph.findings.map((finding) => [finding.kind, ...paths([finding])])).toEqual([
      ["orphan", "/lost"],
    ]);
    expect(graph.nodes.slice(1)).toMatchObject([
      { title: "Lost", depth: null, parent: null },
      { title: "Beyond", depth: null },
    ]);
  });

  it.each([
    [
      "is named and missing",
      (_, origin) => ({ "/robots.txt": text(`Sitemap: ${origin}/s.xml`) }),
      /could not be read: 404/,
    ],
    ["is really HTML", () => ({ "/sitemap.xml": page("Map", "/lost") }), /really a web page/],
    ["names localhost", () => ({ "/sitemap.xml": sitemap("http://localhost:1/a") }), /on another host/],
    ["unpacks past its limit", () => xml(gzipSync(" ".repeat(30_000_000))), /only up to its limit/],
    ["is a damaged archive", () => xml(Buffer.from([0x1f, 0x8b, 1, 2, 3])), /lists no URLs/],
  ])("is reported if it %s", async (_, sitemaps, message) => {
    const { nodes, graph } = await crawlWith(sitemaps, { limits: { sitemapBytes: 100_000 } });
    expect(graph.findings).toMatchObject([{ kind: "sitemap", message: expect.stringMatching(message) }]);
    expect(nodes).toHaveLength(1);
  });

  it("is read if only the start page names it, which is reported", async () => {
    const { graph } = await crawlWith((lost) => ({
      "/": '<title>Home</title><link rel="sitemap" href="/maps/all.xml">',
      "/maps/all.xml": sitemap(lost),
    }));
    expect(graph.findings.map((finding) => [finding.kind, ...paths([finding])]).sort()).toEqual([
      ["orphan", "/lost"],
      ["sitemap", "/maps/all.xml"],
    ]);
  });

  it("is a broken link if the start page names it and it is missing", async () => {
    const { graph } = await crawlWith(() => ({
      "/": '<title>Home</title><link rel="sitemap" href="/all.xml">',
    }));
    expect(graph.findings.map((finding) => [finding.kind, ...paths([finding])])).toEqual([
      ["broken", "/all.xml"],
    ]);
  });

  it("is the referrer of a dead URL in it", async () => {
    const graph = await crawlWith((_, origin) => ({
      "/sitemap.xml": sitemap(`${origin}/`, `${origin}/gone`),
    }));
    expect(findingsOf(graph, "broken")).toMatchObject([
      { from: [{ url: expect.stringMatching(/sitemap.xml$/), line: 3 }] },
    ]);
  });
});

describe("a sitemap that pages link to", () => {
  it("is still read, once", async () => {
    const site = await serveSite({
      "/": page("Home", "/a", "/sitemap.xml"),
      "/a": page("A", "/sitemap.xml"),
      "/lost": page("Lost"),
    });
    site.routes["/sitemap.xml"] = sitemap(`${site.origin}/lost`);
    expect(paths(findingsOf(await graphOf(site.url), "orphan"))).toEqual(["/lost"]);
    expect(site.count("/sitemap.xml")).toBe(1);
  });

  it("is crawled if it is a page for people", async () => {
    const site = await serveSite({
      "/robots.txt": text("Sitemap: /contents.html"),
      "/": page("Home", "/contents.html"),
      "/contents.html": page("Contents", "/a"),
      "/a": page("A"),
    });
    expect(paths((await graphOf(site.url)).nodes)).toEqual(["/", "/contents.html", "/a"]);
  });
});

it("reads the first 1,000 sitemaps that robots.txt names", async () => {
  const lines = Array.from({ length: 1001 }, (_, n) => `Sitemap: /${n + 1}.xml`);
  const site = await serveSite({
    "/robots.txt": text(lines.join("\n")),
    "/": page("Home"),
    "*": { status: 410 },
  });
  await graphOf(site.url);
  expect([site.count("/1000.xml"), site.count("/1001.xml")]).toEqual([1, 0]);
});

it("starts from an index of sitemaps, wherever it lies, and calls no page an orphan", async () => {
  const xml = (body) => file("application/xml", body);
  const site = await serveSite({
    "/sitemap.xml": redirect("/maps/index.xml"),
    "/maps/index.xml": xml("<sitemapindex><sitemap><loc>/maps/posts.xml</loc></sitemap></sitemapindex>"),
    "/maps/posts.xml": xml("<urlset><url><loc>/a</loc></url><url><loc>/gone</loc></url></urlset>"),
    "/a": page("A", "/lost"),
  });
  for (const start of ["/sitemap.xml", "/maps/posts.xml"]) {
    const graph = await graphOf(site.origin + start);
    expect(paths(graph.nodes)).toEqual([start, "/a", "/gone", "/lost"]);
    expect(paths(graph.graph.findings)).toEqual(["/gone", "/lost"]);
  }
});
