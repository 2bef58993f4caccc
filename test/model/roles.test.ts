import { expect, test } from "vitest";
import { changeOfTerms } from "../../worker/durable/scans/terms.ts";
import { isInTemplate, isOnMostPages } from "../../worker/model/content/template.ts";
import { HEALTH_PROFILES } from "../../worker/model/grades/profiles.ts";
import { toGraph } from "../../worker/model/graph/graph.ts";
import { projectCrawl } from "../../worker/model/graph/project.ts";
import { GRADE_VERSION } from "../../worker/model/rules/version.ts";
import { sectionsOfGraph } from "../../worker/model/sections/of-graph.ts";
import { sectionNamesOf } from "../../worker/model/sections/sections.ts";
import { pathOf } from "../support/crawl.ts";
import { graded, linksTo, soundPage } from "../support/health.ts";
import { sitemap } from "../support/site.ts";

const NOINDEX = '<meta name="robots" content="noindex">';
const LONG_TEXT = "Descale the kettle once a month, and rinse it well. ".repeat(30);
const hidden = (title, body = "") => soundPage(title, body, NOINDEX);
const menu = (...paths) => `<nav>${linksTo(...paths)}</nav>`;
const numbered = (count, stem) => Array.from({ length: count }, (_, n) => stem + "abcdefghijkl"[n]);
const pagesAt = (paths, make) => Object.fromEntries(paths.map((path) => [path, make(path)]));
const graphOf = ({ site }) => toGraph(projectCrawl(site));
const rolesIn = (result) =>
  Object.fromEntries(graphOf(result).nodes.map(({ url, role }) => [pathOf(url), role]));

test("each page has one role, by what it declares, what the site shows, and its address last", async () => {
  const chapters = numbered(10, "/guide/");
  const routes = {
    "/404.html": soundPage("Lost"),
    "/issues/404": soundPage("The lid sticks"),
    "/2024/03/": soundPage("March", linksTo("/guide/a")),
    "/kategorie/tee": soundPage("Tee", linksTo("/guide/a")),
    "/guide/": soundPage("Guide", linksTo(...chapters)),
    "/guide/a?action=edit": hidden("Editing"),
    "/guide/draft": hidden("Draft"),
    "/admin/users": hidden("Users"),
    "/warenkorb": soundPage("Warenkorb"),
    "/account": soundPage("Accounts that we offer"),
    "/help/checkout": soundPage("How to pay", LONG_TEXT),
    "/labels/care": soundPage("Care labels", LONG_TEXT),
  };
  const result = await graded((origin) => ({
    "/": soundPage("Home", menu(...Object.keys(routes))),
    "/sitemap.xml": sitemap(`${origin}/account`),
    ...pagesAt(chapters, soundPage),
    ...routes,
  }));
  expect(rolesIn(result)).toMatchObject({
    "/": "content",
    "/404.html": "service",
    "/issues/404": "content",
    "/2024/03/": "archive",
    "/kategorie/tee": "listing",
    "/guide/": "listing",
    "/guide/a?action=edit": "tool",
    "/guide/draft": "hidden",
    "/admin/users": "tool",
    "/warenkorb": "tool",
    "/account": "content",
    "/help/checkout": "content",
    "/labels/care": "content",
  });
  expect(result.failing("unlisted")).toEqual([
    "/",
    "/issues/404",
    "/help/checkout",
    "/labels/care",
    ...chapters,
  ]);
});

test("what only frames show is not judged for search, and a proof of ownership on nothing", async () => {
  const token = "/google1a2b3c4d5e6f7a8b.html";
  const frames = ["/demo", "/both", "/listed"].map((src) => `<iframe title="A" src="${src}"></iframe>`);
  const result = await graded((origin) => ({
    "/": soundPage("Home", frames.join("") + linksTo("/both", token)),
    ...pagesAt(["/demo", "/both", "/listed"], () => "<input>"),
    [token]: "google-site-verification: 1a2b",
    "/sitemap.xml": sitemap(`${origin}/listed`),
  }));
  expect(rolesIn(result)).toMatchObject({ "/demo": "embed", "/both": "content", [token]: "service" });
  for (const id of ["title", "description"]) expect(result.failing(id), id).toEqual(["/both", "/listed"]);
  expect(result.failing("form-label")).toEqual(["/demo", "/both", "/listed"]);
  expect(result.findings.filter(({ url }) => url.endsWith(token))).toEqual([]);
});

test("a hidden cart that a sitemap lists is the sitemap's fault alone", async () => {
  const { findings } = await graded((origin) => ({
    "/": soundPage("Home", menu("/cart")),
    "/cart": hidden("Cart"),
    "/sitemap.xml": sitemap(`${origin}/cart`),
  }));
  const kinds = findings.filter(({ url }) => url.endsWith("/cart")).map(({ kind }) => kind);
  expect(kinds).toEqual(["sitemap-non-indexable"]);
});

test("posts that are hidden by mistake are no tools: their noindex and their dead links count", async () => {
  const posts = numbered(8, "/blog/");
  const result = await graded({
    "/": soundPage("Home", linksTo(...posts)),
    ...pagesAt(posts, (path) => hidden(path, linksTo("/gone"))),
  });
  expect(result.failing("noindex")).toEqual(posts);
  expect(result.findings.find(({ kind }) => kind === "broken")).not.toHaveProperty("inTools");
  expect(graphOf(result).nodes[1].section).toEqual(["Blog"]);
});

test("only a tool that the site hides excuses a dead link", async () => {
  const { findings } = await graded({
    "/": soundPage("Home", menu("/cart", "/login")),
    "/cart": soundPage("Cart", linksTo("/terms")),
    "/login": hidden("Log in", linksTo("/forgotten")),
  });
  const broken = findings.filter(({ kind }) => kind === "broken");
  expect(broken.map(({ url, inTools }) => [pathOf(url), inTools])).toEqual([
    ["/terms", undefined],
    ["/forgotten", true],
  ]);
});

test("a graph has its crawl's sections, and one that was saved without roles still sets tools apart", async () => {
  const [editors, posts] = [numbered(6, "/w?edit="), numbered(6, "/blog/")];
  const graph = graphOf(
    await graded({
      "/": soundPage("Home", linksTo(...editors, ...posts)),
      ...pagesAt([...editors, ...posts], hidden),
    }),
  );
  const sections = sectionsOfGraph(graph);
  expect(graph.nodes.map(({ id }) => sectionNamesOf(sections, id))).toEqual(
    graph.nodes.map(({ section }) => section),
  );
  const nodes = graph.nodes.map(({ role, ...node }) => node);
  expect(sectionNamesOf(sectionsOfGraph({ ...graph, nodes }), 1)).toEqual(["Tool pages"]);
});

test("a page that is kept for the record may be old, but is content like any other", async () => {
  const old = soundPage("Setup", "", '<meta name="date" content="2001-01-01">');
  const paths = ["/archive/v1/setup", "/docs/setup"];
  const { failing } = await graded({
    "/": soundPage("Home", LONG_TEXT + linksTo(...paths)),
    ...pagesAt(paths, () => old),
  });
  expect([failing("stale-page"), failing("thin-content")]).toEqual([["/docs/setup"], paths]);
});

test.each([
  [2, 2, false, false],
  [3, 4, true, true],
  [4, 100, false, false],
  [5, 100, true, false],
  [51, 100, true, true],
])("what %i of %i pages share is a template's: %s, and the whole site's: %s", (pages, all, ...expected) => {
  expect([isInTemplate(pages, all), isOnMostPages(pages, all)]).toEqual(expected);
});

test("a finding that goes with a release's other roles is not mended, though a dead link is", () => {
  const now = { options: {}, profile: HEALTH_PROFILES.default };
  const mayHide = (version) =>
    ["thin-content", "broken"].map(changeOfTerms({ ...now, measurements: { version } }, now).mayHide);
  expect([mayHide(GRADE_VERSION - 1), mayHide(GRADE_VERSION)]).toEqual([
    [true, false],
    [false, false],
  ]);
});
