import { describe, expect, it } from "vitest";
import { readHtml } from "../../worker/crawl/parse/html/html.ts";
import { sitemap as sitemapExport } from "../../worker/model/exports/sitemap.ts";
import { viewOf } from "../../worker/model/graph/graph.ts";
import { groupByCause } from "../../worker/model/rules/cause-groups.ts";
import { at, findingsOf, graphOf, pathOf, paths } from "../support/crawl.ts";
import { page, redirect, serveSite } from "../support/site.ts";

const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (href) => `<link rel="canonical" href="${href}">`;
const prose = (topic, words = 120) =>
  Array.from({ length: words }, (_, index) => `${topic}${index}`).join(" ");
const article = (title, text = prose(title), more = "") =>
  `<title>${title}</title>${more}<main>${text}</main>`;
const read = (text, headers = {}) =>
  readHtml({ text, encoding: "UTF-8" }, "https://site.test/", (name) => headers[name]);
const crawl = async (routes, options) => graphOf((await serveSite(routes)).url, options);
const exported = (graph) =>
  Array.from([...sitemapExport(viewOf(graph))].join("").matchAll(/<loc>(.*?)</g), ([, url]) => pathOf(url));
const copiesIn = ({ nodes }) =>
  Object.fromEntries(
    nodes.flatMap(({ url, copyOf }) =>
      copyOf === undefined ? [] : [[pathOf(url), pathOf(nodes[copyOf].url)]],
    ),
  );
const skipped = ({ graph }, reason) => paths(graph.resources.filter(({ why }) => why === reason));

describe("a page's main text", () => {
  it.each([
    ["<header><a href=/m>m</a></header><p>one two <a href=/c>three</a><footer><a href=/f>f</a></footer>"],
    ["<div><a href=/m>m</a></div><main><header>one</header>two <a href=/c>three</a></main><a href=/f>f</a>"],
    [
      '<ul class="menu"><li><a href=/m>m</a></ul><p>one<p>t<b>wo</b> – <a href=/c>three</a><div id=footer><a href=/f>f',
    ],
    ["<nav><a href=/m>m</a><div role=main>one two <a href=/c>three</a></div><a href=/f>f</a>"],
  ])("leaves out the template of %s", (html) => {
    const { content, links } = read(html);
    expect(content).toMatchObject({ words: 3, sketch: read("one two three").content.sketch });
    expect(links.map(({ region }) => region)).toEqual(["menu", "content", "footer"]);
  });

  it("counts each ideograph as a word", () => {
    expect(read("<p>東京 is open").content.words).toBe(3);
  });

  it("has its canonical from a header, unless an element names one", () => {
    const headers = { link: '</a.css>; rel=preload, </a,b>; title="x, y"; rel="Canonical"' };
    expect(read("", headers).content.canonical).toBe("https://site.test/a,b");
    expect(read(canonical("/own"), headers).content.canonical).toBe("https://site.test/own");
  });
});

describe("copies", () => {
  it("have the same main text, or nearly that of their canonical, which is visited though nothing links there", async () => {
    const graph = await crawl({
      "/": page("Home", "/a?sort=1", "/a", "/lamp?from=sale", "/other"),
      "/a?sort=1": `<nav>Sorted</nav>${article("A")}`,
      "/a": article("A"),
      "/lamp?from=sale": article("Lamp", `On sale. ${prose("Lamp")}`, canonical("/lamp")),
      "/lamp": article("Lamp"),
      "/other": article("Other", undefined, canonical("/")),
    });
    expect(copiesIn(graph)).toEqual({ "/a?sort=1": "/a", "/lamp?from=sale": "/lamp" });
    expect(exported(graph)).toEqual(["/", "/a", "/lamp"]);
    expect(paths(findingsOf(graph, "duplicate"))).toEqual(["/a?sort=1"]);
    expect(findingsOf(graph, "orphan")).toEqual([]);
  });

  it("end at an original, though canonicals run in a chain or a circle", async () => {
    const named = (href) => article("T", prose("T"), canonical(href));
    const graph = await crawl({
      "/": page("Home", "/a"),
      "/a": named("/b"),
      "/b": named("/c"),
      "/c": named("/b"),
    });
    expect(copiesIn(graph)).toEqual({ "/a": "/c", "/b": "/c" });
  });

  it.each([
    ["a file", (path) => `file:///build${path}`],
    ["another origin", (path) => `https://live.test${path}`],
    ["another origin, under a prefix", (path) => `https://live.test/repo${path.replace(".html", "/")}`],
  ])("are told by their paths where canonicals name %s", async (_, publish) => {
    const named = (title, path) => article(title, undefined, canonical(publish(path)));
    const graph = await crawl({
      "/": page("Home", "/a.html", "/b.html", "/b.html?ref=1") + canonical(publish("/")),
      "/a.html": named("A", "/a.html"),
      "/b.html": named("B", "/b.html"),
      "/b.html?ref=1": named("B", "/b.html"),
    });
    expect(exported(graph)).toEqual(["/", "/a.html", "/b.html"]);
    expect(copiesIn(graph)).toEqual({ "/b.html?ref=1": "/b.html" });
  });

  it("do not include an article that was first published elsewhere, which is not indexable", async () => {
    const guest = article("Guest", undefined, canonical("https://first.test/guest"));
    const graph = await crawl({
      "/": page("Home", "/guest", "/own"),
      "/guest": guest,
      "/own": article("Own"),
    });
    expect(exported(graph)).toEqual(["/", "/own"]);
  });
});

it("rank is PageRank with a mean of 1", async () => {
  const { nodes } = await crawl({
    "/": page("Home", "/a", "/b"),
    "/a": page("A", "/b", "/b"),
    "/b": page("B"),
  });
  // Solved by hand: r0 = 0.15 + 0.85 r2/3, r1 = r0 + 0.85 r0/2, r2 = r1 + 0.85 r1.
  expect(nodes.map(({ rank }) => rank)).toEqual([0.593, 0.845, 1.563]);
});

describe("the links of a variant", () => {
  const listing =
    (head, hrefOf, numberOf) =>
    ({ url }) => {
      if (url.startsWith("/post")) return article(url);
      const query = new URL(url, "http://s").searchParams;
      const number = numberOf(query);
      const filters = ["x", "y", "z"].map((name) => `${url}${url.includes("?") ? "&" : "?"}${name}=1`);
      const next = number < 30 ? `<a href="${hrefOf(number + 1)}">Older</a>` : "";
      // Only the last page leads to a post that no other does.
      return `${page("Blog", number === 30 ? "/post-last" : "/post", ...filters)}${next}${url === "/" ? "" : head}`;
    };

  it.each([
    [
      "page 1 as their canonical",
      canonical("/"),
      (number) => `/?page=${number}`,
      (query) => +(query.get("page") ?? 1),
    ],
    ["a noindex", NOINDEX, (number) => `/?page=${number}`, (query) => +(query.get("page") ?? 1)],
    [
      "a cursor",
      canonical("/"),
      (number) => `/?after=c${number}`,
      (query) => +(query.get("after")?.slice(1) ?? 1),
    ],
  ])("are followed to the last of pages with %s, and no further", async (_, ...shape) => {
    const graph = await crawl({ "*": listing(...shape) }, { maxPages: 500, sitemap: false });
    expect(graph.graph.stop).toBe("complete");
    expect(at(graph.nodes, "/post-last")).toBeDefined();
    expect(graph.nodes.length).toBeLessThan(130);
  });

  it("are all followed on a site that routes by query and hides every page", async () => {
    const step = (number) =>
      page(`Page ${"abc"[number]}`, `/?lang=en&id=${"abc"[number + 1] ?? "a"}`) + NOINDEX;
    const graph = await crawl({
      "/": step(0),
      "/?lang=en&id=b": step(1),
      "/?lang=en&id=c": step(2),
      "/?lang=en&id=a": step(0),
    });
    expect(graph.nodes).toHaveLength(4);
  });
});

describe("links that are left alone", () => {
  const ACTING = [
    "/?add-to-cart=7",
    "/cart/add?id=7",
    "/post/7/delete",
    "/x?action=delete",
    "/x?_wpnonce=ab",
    "/logout",
  ];
  const READING = ["/blog/add-to-cart-buttons", "/docs/cart/add", "/docs/auth/logout", "/x?action=edit"];

  it("are those that act", async () => {
    const site = await serveSite({ "/": page("Home", ...ACTING, ...READING), "*": page("Page") });
    const graph = await graphOf(site.url);
    expect(skipped(graph, "action")).toEqual(ACTING);
    expect(ACTING.filter(site.count)).toEqual([]);
    expect(paths(graph.nodes)).toEqual(["/", ...READING]);
  });

  it.each([{ cookie: "sid=1" }, { header: "Cookie: sid=1" }])(
    "include any way out of the session %j",
    async (options) => {
      const home = '<a href="/bye"><img alt=""></a><a href="/bye">Sign out</a><a href="/app/me/logout">x</a>';
      const site = await serveSite({ "/": home });
      expect(skipped(await graphOf(site.url, options), "action")).toEqual(["/bye", "/app/me/logout"]);
      expect(site.count("/bye")).toBe(0);
    },
  );

  it("include what is marked nofollow, if asked, unless another link leads there", async () => {
    const routes = {
      "/": '<a href="/a" rel="ugc NoFollow">a</a><a href="/b" rel="nofollow">b</a><a href="/b">b</a>',
      "/b": `<meta name="robots" content="nofollow">${page("B", "/c")}`,
      "*": page("Page"),
    };
    expect(skipped(await crawl(routes, { nofollow: true }), "nofollow")).toEqual(["/a", "/c"]);
    expect((await crawl(routes)).nodes).toHaveLength(4);
  });

  it("lose the parameters that are ignored, though a redirect may put them back", async () => {
    const routes = {
      "/": page("Home", "/a?Ref=1&id=2&utm_source=x", "/a?id=2", "/b?ref=3"),
      "/b": redirect("/b?ref=0"),
      "*": page("Page"),
    };
    expect(paths((await crawl(routes, { ignoreParams: "ref, utm_*" })).nodes)).toEqual([
      "/",
      "/a?id=2",
      "/b?ref=0",
    ]);
  });
});

it("the errors of a wiki's tools are one cause, after those of its content", async () => {
  const names = ["a", "b", "c"];
  const menu = (name) => `<nav><a href="/edit/${name}">Edit</a><a href="/report/${name}">Report</a></nav>`;
  const routes = { "/": page("Home", ...names.map((name) => `/${name}`), "/typo") };
  for (const name of names) {
    routes[`/${name}`] = menu(name) + article(name);
    routes[`/edit/${name}`] = NOINDEX + page(`Edit ${name}`, `/talk/${name}`, "/typo");
  }
  const graph = await crawl(routes);
  const causes = groupByCause(findingsOf(graph, "broken"), graph.graph.url);
  expect(causes.map(({ shape, findings }) => [shape, findings.length])).toEqual([
    ["single", 1],
    ["tools", 6],
  ]);
});

it("neither a home route nor a shortlink is a finding", async () => {
  const home = `${page("Shop", "/index.php?route=common/home", "/index.php?route=gone")}<link rel="shortlink" href="/?p=1">`;
  const graph = await crawl(
    { "/?p=1": redirect("/"), "/robots.txt": { status: 404 }, "*": home },
    { sitemap: false },
  );
  expect(paths(findingsOf(graph, "soft-404"))).toEqual(["/sitelume-soft-404-probe", "/index.php?route=gone"]);
  expect(findingsOf(graph, "moved")).toEqual([]);
});
