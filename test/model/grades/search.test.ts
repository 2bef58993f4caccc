import { expect, test } from "vitest";
import { SimilarTexts } from "../../../worker/model/store/pages/sketch.ts";
import { pathOf } from "../../support/crawl.ts";
import { fullPage, graded, linksTo, soundPage } from "../../support/health.ts";
import { file, sitemap } from "../../support/site.ts";

const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (href) => `<link rel="canonical" href="${href}">`;
const linkedData = (json) =>
  `<script type="application/ld+json">${typeof json === "string" ? json : JSON.stringify(json)}</script>`;
const words = (stem, length) => Array.from({ length }, (_, n) => stem + n).join(" ");
const found = ({ findings }, id) => findings.filter(({ kind }) => kind === id);
const details = (result, id) =>
  found(result, id).flatMap(({ url, from }) => from.map(({ text }) => `${pathOf(url)} ${text}`));
const withHome = (routes) => ({
  "/": fullPage("Home of the firm", linksTo(...Object.keys(routes))),
  ...routes,
});

test("canonical links that lead astray are faults, and those of a list's later pages one hint", async () => {
  const naming = (title, href) => fullPage(`${title} and more`, "", canonical(href));
  const result = await graded(
    withHome({
      "/home": naming("Ants", "/"),
      "/away": naming("Bees", "https://other.test/bees"),
      "/hidden": fullPage("Cats and more", "", NOINDEX),
      "/to-hidden": naming("Dogs", "/hidden"),
      "/chain": naming("Eels", "/home"),
      "/list": naming("Figs", "/list"),
      "/list?page=2": naming("Gnus", "/list"),
      "/list?page=3": naming("Hens", "/list"),
      "/copy": naming("Figs", "/list"),
    }),
  );
  expect(details(result, "canonical").map((text) => text.replace(/ http\S+/g, ""))).toEqual([
    "/home It is the home page",
    "/away It is on another host",
    "/to-hidden It says noindex",
    "/chain It names another canonical address in turn,",
  ]);
  expect(result.failing("canonical-mismatch")).toEqual(["/home", "/to-hidden", "/chain"]);
  const hints = found(result, "canonical-mismatch").filter(({ severity }) => severity === "info");
  expect(hints.map(({ url }) => pathOf(url))).toEqual(["/list?page=2"]);
});

test.each([
  ["file:///home/site", "canonical-ignored"],
  ["https://live.test", "canonical-origin"],
])("canonical links under %s are one warning by default", async (base, kind) => {
  const routes = {
    "/": fullPage("Home of the firm", linksTo("/a"), canonical(`${base}/`)),
    "/a": fullPage("About the firm", "", canonical(`${base}/a`)),
  };
  const { findings } = await graded(routes, { options: { rules: undefined } });
  expect(findings).toMatchObject([{ kind, severity: "warning" }]);
  expect((await graded(routes)).failing("canonical")).toEqual([]);
});

test("what search results show is asked only of the pages that are meant to be found", async () => {
  const bare = "<title>Bare</title>Bare";
  const spared = { "/404.html": bare, "/google0123456789abcdef.html": "proof", "/cart": bare + NOINDEX };
  const { failing } = await graded((origin) => ({
    ...withHome({
      "/bare": bare,
      "/long": fullPage("Long ".repeat(30)),
      "/thai": soundPage("ภาษาไทยไม่มีช่องว่าง", `<h1><img alt="ไทย"></h1>${"ภาษาไทย".repeat(50)}`),
      "/tag/old": fullPage("Tagged as old", "", '<meta name="date" content="2001-01-01">'),
      "/listed": fullPage("Listed but hidden", "", NOINDEX),
      ...spared,
    }),
    "/sitemap.xml": sitemap(...["/", "/long", "/thai", "/listed"].map((path) => origin + path)),
  }));
  for (const id of ["h1", "description", "thin-content", "unlisted"])
    expect(failing(id), id).toEqual(["/bare"]);
  for (const id of ["title", "duplicate-title", "stale-page"]) expect(failing(id), id).toEqual([]);
  expect(["title-length", "description-length", "open-graph", "sitemap-non-indexable"].map(failing)).toEqual([
    ["/bare", "/long"],
    ["/long", "/thai"],
    ["/bare", "/thai"],
    ["/listed"],
  ]);
});

test("without a sitemap, noindex is a fault on what an indexable page's text links to", async () => {
  const hidden = soundPage("Hidden", "", NOINDEX);
  const { failing } = await graded({
    "/": soundPage(
      "Home",
      `<nav>${linksTo("/tools")}</nav>${linksTo("/post", "/login", "/post?action=edit")}`,
    ),
    ...Object.fromEntries(["/tools", "/post", "/login", "/post?action=edit"].map((path) => [path, hidden])),
  });
  expect(failing("noindex")).toEqual(["/post"]);
});

test("structured data must parse and be whole, unless it only mentions an item", async () => {
  const teaser = (url) => ({ "@type": "Product", name: "Lamp", url });
  const steps = [
    { position: 1, name: "Shop" },
    { position: 2, name: "Lamp" },
  ];
  const blocks = {
    "/syntax": '{"@type" "Article"}',
    "/product": teaser("https://live.test/product/"),
    "/article": { "@graph": [{ "@type": "BlogPosting" }] },
    "/crumbs": { "@type": "BreadcrumbList", itemListElement: steps },
    "/list": [teaser("/1"), teaser("/2")],
    "/short-list": teaser("/1"),
    "/review": { "@type": "Review", itemReviewed: { "@type": "Product" } },
    "/parts": [
      { "@type": "Product", "@id": "#a", offers: { price: 1 } },
      { "@type": "Product", "@id": "#a", name: "Lamp" },
    ],
  };
  const pages = Object.entries(blocks).map(([path, json]) => [path, soundPage(path, "", linkedData(json))]);
  expect(details(await graded(withHome(Object.fromEntries(pages))), "structured-data")).toEqual([
    "/syntax The JSON-LD is not valid JSON",
    "/product Product has no offers, review or aggregateRating",
    "/crumbs BreadcrumbList has no item in step 1",
  ]);
});

test("hreflang links count in sitemaps and headers too", async () => {
  const versions =
    '<xhtml:link rel="alternate" hreflang="en" href="/en"/><xhtml:link rel="alternate" hreflang="de" href="/de"/>';
  const { failing } = await graded((origin) => ({
    ...withHome({
      "/en": soundPage("Hotel", "Welcome"),
      "/de": soundPage("Hotel", "Willkommen"),
      "/fr": { headers: { link: '</en>; rel="alternate"; hreflang="en"' }, body: soundPage("Hôtel") },
    }),
    "/sitemap.xml": file(
      "application/xml",
      `<urlset>${["/en", "/de"].map((path) => `<url><loc>${origin}${path}</loc>${versions}</url>`).join("")}</urlset>`,
    ),
  }));
  expect([failing("duplicate-title"), failing("hreflang")]).toEqual([[], ["/fr"]]);
});

test("near-duplicates are found, also when very many are alike", async () => {
  const town = (name) => soundPage(name, `${name} ${words("plumber", 300)}`);
  const routes = {
    "/york": town("York"),
    "/bath": town("Bath"),
    "/own": soundPage("Own", words("own", 300)),
  };
  expect((await graded(withHome(routes))).failing("near-duplicate")).toEqual(["/york", "/bath"]);

  const ids = Array.from({ length: 50_000 }, (_, id) => id);
  const texts = new SimilarTexts(ids.length);
  for (const id of ids) texts.add(id, id.toString(36).padStart(64, "x"));
  expect(ids.filter((id) => texts.similarTo(id) === undefined)).toEqual([]);
});

test("a missing icon on every page costs less than twelve dead links, and a page with one link to it ranks low", async () => {
  const paths = Array.from({ length: 30 }, (_, n) => `/${n || ""}`);
  const siteWith = (more) => ({
    ...Object.fromEntries(
      paths.map((path, n) => [path, soundPage(path, `<nav>${linksTo(...paths)}</nav>${more(n)}`)]),
    ),
    "/rare": soundPage("Rare"),
  });
  const icon = await graded(
    siteWith((n) => `<img alt="" src="/icon.png">${n === 1 ? linksTo("/rare") : ""}`),
  );
  const dead = await graded(siteWith((n) => (n < 12 ? linksTo(`/gone${n}`) : "")));
  expect(icon.failing("broken")).toEqual(paths);
  expect(icon.grades.links).toBeGreaterThan(dead.grades.links);
  expect(icon.failing("low-rank")).toEqual(["/rare"]);
});
