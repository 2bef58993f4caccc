import { describe, expect, it } from "vitest";
import { certificate } from "../support/certificate.ts";
import { cli, folder } from "../support/cli.ts";
import { at, findingsOf, graphOf, paths } from "../support/crawl.ts";
import { file, page, redirect, serveSite } from "../support/site.ts";

const PROSE =
  "<p>Tides are the rise and fall of the sea, caused by the pull of the Moon and the Sun and by the turning of the Earth beneath them both.";
const summary = ({ graph }) => graph.findings.map((finding) => `${finding.kind} ${paths([finding])}`);

it("gives one finding for a dead URL, with each referrer's line, text and href", async () => {
  const site = await serveSite({
    "/": page("Home", "/a", "/gone", "/gone#x"),
    "/a": '\n\n\n<img src="/gone" alt="Logo">',
  });
  const { graph } = await graphOf(site.url);
  const from = [
    { url: site.url, line: 3, text: "to /gone", href: "/gone" },
    { url: site.url, line: 4, text: "to /gone#x", href: "/gone#x" },
    { url: `${site.origin}/a`, line: 4, text: "Logo", href: "/gone" },
  ];
  expect(graph.findings).toEqual([
    { kind: "broken", severity: "error", url: `${site.origin}/gone`, message: "404 Not Found", from },
  ]);
});

it("suggests a fix only where it is sure", async () => {
  const hrefs = [
    "www.shop.test/x",
    "help@shop.org",
    "/ABOUT",
    "/about#Team",
    "/files/www.shop.test",
    "node.js",
  ];
  const site = await serveSite({ "/": page("Home", ...hrefs), "/about": "<p id=team>" });
  const { graph } = await graphOf(site.url);
  const about = `${site.origin}/about`;
  expect(graph.findings.map(({ fix }) => fix)).toEqual([
    "https://www.shop.test/x",
    "mailto:help@shop.org",
    about,
    undefined,
    undefined,
    `${about}#team`,
  ]);
});

it("counts what stylesheets load, through imports that loop, among a page's resources", async () => {
  const site = await serveSite({
    "/": '<link rel="stylesheet" href="/css/a.css">',
    "/css/a.css": file("text/css", '@import "b.css";'),
    "/css/b.css": file("text/css", '@import "a.css";\n@font-face { src: url(f.woff2) }'),
  });
  const { nodes, graph } = await graphOf(site.url);
  expect(nodes[0].resources.map((index) => graph.resources[index].kind)).toEqual([
    "stylesheet",
    "stylesheet",
    "font",
  ]);
  expect(graph.findings).toMatchObject([{ from: [{ url: `${site.origin}/css/b.css`, line: 2 }] }]);
});

it("checks anchors on other sites, but not those that scripts or other formats handle", async () => {
  const other = await serveSite({
    "/doc": `<h2 id="user-content-usage">Usage</h2>${PROSE}`,
    "/app": "<div id=root></div><script src=/app.js></script>",
    "/a.pdf": file("application/pdf"),
  });
  const hrefs = ["/doc#usage", "/doc#!/x", "/doc#L10-L12", "/doc#gone", "/app#pricing", "/a.pdf#intro"];
  const site = await serveSite({ "/": page("Home", ...hrefs.map((href) => other.origin + href)) });
  expect(summary(await graphOf(site.url, { verify: "all" }))).toEqual(["missing-anchor /doc#gone"]);
});

describe("soft 404s", () => {
  const probe = "soft-404 /sitelume-soft-404-probe";
  it.each([
    [
      "a site that answers every path",
      { "*": "<title>Shop</title>Nothing like that here" },
      [probe, "soft-404 /gone"],
    ],
    [
      "a site that redirects to its error page",
      { "*": redirect("/oops", 302), "/oops": page("Oops! Page not found") },
      [probe, "soft-404 /oops"],
    ],
    ["a site that sends everything home", { "*": redirect("/", 302) }, [probe]],
    ["one page whose title gives it away", { "/gone": page("404 – Shop") }, ["soft-404 /gone"]],
    [
      "one whose heading does",
      { "/gone": "<title>Shop</title><h1>Sorry, this page could not be found.</h1>" },
      ["soft-404 /gone"],
    ],
    ["no article about errors", { "/gone": page("How to fix 404 Not Found errors") }, []],
  ])("are told for %s", async (_, routes, expected) => {
    const site = await serveSite({
      "/": page("Home", "/real", "/gone"),
      "/real": page("Real"),
      "/robots.txt": { status: 404 },
      ...routes,
    });
    expect(summary(await graphOf(site.url, { sitemap: false }))).toEqual(expected);
  });
});

it("warns of a page that is empty until scripts run", async () => {
  const shell =
    "<div id=app>Loading…</div><noscript>You need to enable JavaScript to run this app.</noscript><script>start()</script>";
  const site = await serveSite({
    "/": page("Home", "/app", "/text"),
    "/app": shell,
    "/text": `${PROSE}<script>count()</script>`,
  });
  expect(summary(await graphOf(site.url))).toEqual(["needs-scripts /app"]);
});

it("keeps twins apart, and reports those that no canonical link explains", async () => {
  const twins = { "/a": PROSE, "/a/": PROSE, "/a?print": `<link rel=canonical href=/a>${PROSE}` };
  const site = await serveSite({ "/": page("Home", ...Object.keys(twins)), ...twins });
  const graph = await graphOf(site.url);
  expect([graph.nodes.length, summary(graph)]).toEqual([4, ["duplicate /a/"]]);
});

it("warns of what an https page loads over http, not of what it links to", async () => {
  const tls = await certificate();
  const plain = await serveSite({ "*": file("image/png") });
  const site = await serveSite(
    { "/": `<img src="${plain.origin}/a.png"><a href="${plain.origin}/b">b</a>` },
    { tls },
  );
  const env = { NODE_EXTRA_CA_CERTS: `${folder({ "ca.pem": tls.cert })}/ca.pem` };
  const graph = JSON.parse((await cli(["map", site.host], { env })).stdout);
  expect([paths(findingsOf(graph, "mixed-content")), at(graph.nodes, "/").url]).toEqual([
    ["/a.png"],
    site.url,
  ]);
});

it("says why nobody can follow a link, and what was meant", async () => {
  const hrefs = [
    "htps://a.test/",
    "hhttp://a.test/",
    "mialto:me@a.test",
    "file:///home/me/a.pdf",
    "file:///share/a",
  ];
  const site = await serveSite({ "/": page("Home", ...hrefs) });
  const { graph } = await graphOf(site.url, { exclude: "^file:///share" });
  expect(graph.findings.map(({ kind, message, fix }) => [kind, message, fix])).toEqual([
    ["broken", 'Not a valid URL: the scheme "htps" is mistyped', "https://a.test/"],
    ["broken", 'Not a valid URL: the scheme "hhttp" is mistyped', "http://a.test/"],
    ["broken", 'Not a valid URL: the scheme "mialto" is mistyped', "mailto:me@a.test"],
    ["broken", "A path on the author's disk, which no visitor can open", undefined],
  ]);
});

it("misses no anchor for a range of lines whose ends exist, or for an excluded fragment", async () => {
  const hrefs = ["/src#1-2", "/src#1-3", "/src#part-1-2", "/src#tag-pets"];
  const site = await serveSite({
    "/": page("Home", ...hrefs),
    "/src": "<p id=1><p id=2><p id=part-1><p id=part-2>",
  });
  expect(summary(await graphOf(site.url, { exclude: "^/src#tag" }))).toEqual([
    "missing-anchor /src#1-3",
    "missing-anchor /src#part-1-2",
  ]);
});
