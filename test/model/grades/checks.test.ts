import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { SYSTEM_CLOCK } from "../../../worker/crawl/http/clock.ts";
import { listSource } from "../../../worker/crawl/sources/list/source.ts";
import { run } from "../../../worker/crawl/sources/source.ts";
import { relatedSites } from "../../../worker/model/catalogue/related-sites.ts";
import { grade, pageHealth } from "../../../worker/model/grades/grade.ts";
import { gradedPages } from "../../../worker/model/grades/measure.ts";
import { HEALTH_PROFILES, healthProfileSchema } from "../../../worker/model/grades/profiles.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { crawlInto, graphOf, paths, setupFor } from "../../support/crawl.ts";
import { ALL_RULES, fullPage, graded, judged, linksTo, soundPage } from "../../support/health.ts";
import { delayed, file, redirect, serveSite, sitemap } from "../../support/site.ts";

const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (href) => `<link rel="canonical" href="${href}">`;
const alternate = (hreflang, href) => `<link rel="alternate" hreflang="${hreflang}" href="${href}">`;
const sheet = (href) => `<link rel="stylesheet" href="${href}">`;
const failedIn = ({ checks }) => checks.filter(({ failed }) => failed > 0).map(({ id }) => id);

test("a sound site scores 100, and freshness is left out without dates", async () => {
  const health = await graded((origin) => ({
    "/": fullPage("Home of the firm", linksTo("/a", "/private")),
    "/a": fullPage("About the firm"),
    "/private": { status: 403 },
    "/sitemap.xml": sitemap(`${origin}/`, `${origin}/a`),
  }));
  expect(health.grades).toEqual({
    links: 100,
    accessibility: 100,
    discoverability: 100,
    performance: 100,
    freshness: null,
  });
  expect([health.score, health.normalised]).toEqual([100, 100]);
});

test("faults of links are charged to the pages that hold them, through stylesheets too", async () => {
  const { failing } = await graded({
    "/": soundPage("Home", linksTo("/a", "/b", "/c", "/gone")),
    "/a": soundPage("A", linksTo("/b#nope", "/lost"), sheet("/s.css")),
    "/b": soundPage("B", linksTo("/1"), '<link rev="made" href="author@site.test">'),
    "/c": soundPage("C", linksTo("/2")),
    "/lost": soundPage("Page not found"),
    "/1": redirect("/2"),
    "/2": redirect("/a"),
    "/s.css": file("text/css", "p { background: url(gone.png) }"),
  });
  expect(failing("broken")).toEqual(["/", "/a"]);
  expect(failing("broken-metadata")).toEqual(["/b"]);
  expect(failing("missing-anchor")).toEqual(["/a"]);
  expect(failing("soft-404")).toEqual(["/a"]);
  expect(failing("redirect-chain")).toEqual(["/b"]);
});

test("titles may be shared by one page's addresses and by its locale versions", async () => {
  const versions = alternate("en", "/en") + alternate("de", "/de");
  const { failing } = await graded({
    "/": soundPage("Home", linksTo("/index.html", "/a", "/b", "/c", "/c?print", "/en", "/de", "/bare")),
    "/index.html": soundPage("Home"),
    "/a": soundPage("Twin"),
    "/b": soundPage("Twin"),
    "/c": soundPage("C"),
    "/c?print": soundPage("C", "", canonical("/c")),
    "/en": soundPage("Hotel", "", versions),
    "/de": soundPage("Hotel", "", versions),
    "/bare": "<p>Bare</p>",
  });
  expect(failing("duplicate-title")).toEqual(["/a", "/b"]);
  expect(failing("duplicate-description")).toEqual(["/a", "/b"]);
  expect([failing("title"), failing("description"), failing("hreflang")]).toEqual([["/bare"], ["/bare"], []]);
});

test("canonical and hreflang links must lead somewhere, and hreflang back", async () => {
  const { failing } = await graded({
    "/": soundPage("Home", linksTo("/a", "/b", "/c", "/d", "/e", "/f"), canonical("/")),
    "/a": soundPage("A", "", canonical("/gone")),
    "/b": soundPage("B", "", canonical("/moved")),
    "/c": soundPage("C", "", canonical("/c") + canonical("/")),
    "/d": soundPage("D", "", alternate("de", "/a")),
    "/e": soundPage("E", "", alternate("en_GB", "/e")),
    "/f": soundPage("F", "", alternate("fr", "/gone")),
    "/moved": redirect("/"),
  });
  expect(failing("canonical")).toEqual(["/a", "/b", "/c"]);
  expect(failing("hreflang")).toEqual(["/d", "/e", "/f"]);
});

test("the sitemap is held against the pages, and excuses a noindex that it leaves out", async () => {
  const { failing } = await graded((origin) => ({
    "/": soundPage("Home", linksTo("/login", "/hidden", "/new")),
    "/login": soundPage("Login", "", NOINDEX),
    "/hidden": soundPage("Hidden", "", NOINDEX),
    "/new": soundPage("New"),
    "/alone": soundPage("Alone"),
    "/sitemap.xml": sitemap(...["/", "/hidden", "/alone", "/gone"].map((path) => origin + path)),
  }));
  expect(["noindex", "unlisted", "orphan", "sitemap"].map(failing)).toEqual([
    ["/hidden"],
    ["/new"],
    ["/alone"],
    ["/"],
  ]);
});

test("a crawl that was cut short does not miss the sitemap", async () => {
  const routes = { "/": fullPage("Home of the firm", linksTo("/a")), "/a": fullPage("About the firm") };
  expect(failedIn(await graded(routes))).toEqual(["unlisted"]);
  expect(failedIn(await graded(routes, { options: { maxPages: 1 } }))).toEqual([]);
});

test("delivery is judged by the headers of pages and of their resources", async () => {
  const long = "word ".repeat(1000);
  const kept = { "content-type": "text/css", "content-encoding": "gzip", "cache-control": "max-age=86400" };
  const { failing } = await graded({
    "/": soundPage("Home", linksTo("/a", "/b", "/c"), sheet("/good.css")),
    "/a": soundPage("A", long),
    "/b": soundPage("B", "", sheet("/bad.css")),
    "/c": { headers: { "content-encoding": "gzip" }, body: gzipSync(soundPage("C", long)) },
    "/good.css": { headers: kept, body: gzipSync(long) },
    "/bad.css": file("text/css", long),
  });
  expect([failing("compression"), failing("caching")]).toEqual([["/a", "/b"], ["/b"]]);
});

test("an image's other sizes do not make a page heavy", async () => {
  const { failing } = await graded({
    "/": soundPage("Home", `<img alt="" src="/1.png" srcset="/2.png 2x, /3.png 3x">${linksTo("/a")}`),
    "/a": soundPage("A", '<img alt="" src="/1.png"><img alt="" src="/2.png">'),
    ...Object.fromEntries([1, 2, 3].map((n) => [`/${n}.png`, file("image/png", Buffer.alloc(2_000_000))])),
  });
  expect(failing("weight")).toEqual(["/a"]);
});

test("stored measurements are rescored under other thresholds, and the normalised score stays", async () => {
  const { measurements, score } = await graded({
    "/": soundPage("Home", linksTo("/a"), sheet("/a.css")),
    "/a": delayed(60, soundPage("A", linksTo("/b"))),
    "/b": soundPage("B"),
  });
  const strict = healthProfileSchema.parse({
    thresholds: { responseMs: 50, clicks: 1, blockingResources: 0 },
  });
  const health = grade(JSON.parse(JSON.stringify(measurements)), strict);
  expect(failedIn(health)).toEqual(expect.arrayContaining(["response-time", "depth", "blocking"]));
  expect(paths(health.checks.find(({ id }) => id === "depth").pages)).toEqual(["/b"]);
  expect(health.score).toBeLessThan(score);
  expect(health.normalised).toBe(score);
});

test("the time spent inspecting one page is not put down to another's server", async () => {
  let skipped = 0;
  const clock = { ...SYSTEM_CLOCK, now: () => SYSTEM_CLOCK.now() + skipped };
  const aWeek = 7 * 86_400_000;
  async function dawdle() {
    skipped += aWeek;
  }
  const { url } = await serveSite({ "/": linksTo("/a", "/b"), "/a": "A", "/b": delayed(50, "B") });
  const { nodes } = await graphOf(
    url,
    {},
    { clock, analysers: [{ id: "slow", stored: "artifact", run: dawdle }] },
  );
  expect(nodes.map(({ ms }) => ms < aWeek)).toEqual([true, true, true]);
});

test("a page's own date counts before the sitemap's, and that before Last-Modified", async () => {
  const deployed = (body) => ({ headers: { "last-modified": "Fri, 01 May 2026 00:00:00 GMT" }, body });
  const dated = (day) => `<meta property="article:modified_time" content="${day}">`;
  const { failing, measurements, grades } = await graded((origin) => ({
    "/": deployed(soundPage("Home", linksTo("/a", "/b", "/c", "/d"))),
    "/a": deployed(soundPage("A", "", dated("2015-01-01"))),
    "/b": deployed(soundPage("B")),
    "/c": soundPage("C", "", dated("2026-01-01")),
    "/d": soundPage("D", "", dated("2099-01-01")),
    "/sitemap.xml": file(
      "application/xml",
      `<urlset><url><lastmod>2016-01-01</lastmod><loc>${origin}/b</loc></url>
      <url><loc>${origin}/c</loc><lastmod>2016-01-01</lastmod></url><url><loc>${origin}/</loc></url></urlset>`,
    ),
  }));
  expect([failing("stale-page"), failing("stale-site")]).toEqual([["/a", "/b"], []]);
  expect(grades.freshness).toBe(60);
  expect(grade(measurements, HEALTH_PROFILES.archive).grades.freshness).toBeNull();
});

test("a page that is empty without scripts gets no grade for accessibility", async () => {
  const { grades } = await graded({ "/": soundPage("App", "<div></div><script>run()</script>") });
  expect(grades.accessibility).toBeNull();
});

test("samples are bounded, while every failing page is a finding and has its own health", async () => {
  const hrefs = Array.from({ length: 30 }, (_, n) => `/${n}`);
  const { run, findings, checks } = await graded({
    "/": soundPage("Home", linksTo(...hrefs)),
    ...Object.fromEntries(
      hrefs.map((href) => [href, soundPage(href, "<img>".repeat(href === "/29" ? 3 : 1))]),
    ),
  });
  const { failed, of, pages } = checks.find(({ id }) => id === "image-alt");
  expect([failed, of, pages.length, paths(pages)[0]]).toEqual([30, 31, 10, "/29"]);
  expect(paths(findings.filter(({ kind }) => kind === "image-alt"))).toEqual(hrefs);

  const [home, first, ...rest] = Array.from(gradedPages(run), (page) =>
    pageHealth(page, HEALTH_PROFILES.default),
  );
  expect(home.grades.accessibility).toBe(100);
  expect(first.faults[0]).toEqual({ check: "image-alt", detail: "<img>" });
  expect(rest.at(-1).score).toBeLessThan(first.score);
});

test("a list of URLs is graded on its links alone", async () => {
  const { origin } = await serveSite({ "/a": soundPage("A"), "/private": { status: 403 } });
  const links = ["/a", "/gone", "/private"].map((path, line) => ({
    url: origin + path,
    fragment: "",
    kind: "listed",
    line,
    text: "",
  }));
  const site = new MemoryStore();
  for await (const _ of run(site, listSource("watched", links), setupFor({ verify: "all", ...ALL_RULES })));

  const { score, grades, checks } = judged(site);
  expect(grades).toEqual({
    links: score,
    accessibility: null,
    discoverability: null,
    performance: null,
    freshness: null,
  });
  expect([checks[0].failed, checks[0].of, paths(checks[0].pages)]).toEqual([1, 2, ["/gone"]]);
});

/** A site at an https address of its own, answered by a server on loopback. */
async function crawlAt(address, routes) {
  const { origin } = await serveSite(routes);
  const { transport } = setupFor();
  const local = (request) => transport({ ...request, url: origin + new URL(request.url).pathname });
  const site = new MemoryStore();
  await crawlInto(site, address, ALL_RULES, { transport: local });
  return site;
}

test("an https page is charged for what it loads over http, not for what it links to", async () => {
  const site = await crawlAt("https://shop.test/", {
    "/": soundPage("Home", linksTo("/a", "http://cdn.test/a.png")),
    "/a": soundPage("A", '<img alt="" src="http://cdn.test/a.png">'),
  });
  expect(judged(site).failing("mixed-content")).toEqual(["https://shop.test/a"]);
});

test("locale versions and linked subdomains are offered as sites", async () => {
  const head = alternate("en", "/") + alternate("de", "https://de.shop.test/") + alternate("x-default", "/x");
  const hrefs = [
    "https://blog.shop.test/a",
    "https://blog.shop.test/b",
    "https://de.shop.test/a",
    "https://myshop.test/",
    "/a",
  ];
  const site = await crawlAt("https://www.shop.test/", {
    "/": soundPage("Home", `${linksTo(...hrefs)}<img alt="" src="https://cdn.shop.test/a.png">`, head),
    "/a": soundPage("A", "", alternate("en", "/a") + alternate("de", "https://de.shop.test/a")),
  });
  expect(atOnce(relatedSites(site))).toEqual([
    { url: "https://de.shop.test/", via: "hreflang", locale: "de" },
    { url: "https://blog.shop.test/", via: "subdomain" },
  ]);
});
