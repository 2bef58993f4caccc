import { expect, it } from "vitest";
import { askedEdition } from "../../worker/model/graph/one-edition.ts";
import { a, crawled, manual } from "../model/editions/sites.ts";
import { at, graphOf, pathOf, paths } from "../support/crawl.ts";
import { redirect, serveSite, sitemap } from "../support/site.ts";

const docsIn = (folder) => ["", "about", "prices", "contact"].map((name) => folder + name);

async function serveManual(more) {
  const routes = manual(more);
  const site = await serveSite(routes);
  routes["/sitemap.xml"] = sitemap(...Object.keys(routes).map((path) => site.origin + path));
  return site;
}

it.each([
  ["start", ["/", ...docsIn("/docs/")]],
  ["2.0", ["/", ...docsIn("/docs/2.0/")]],
  ["de", ["/", "/de/", ...docsIn("/de/docs/")]],
  ["de/1.0", ["/", "/de/", ...docsIn("/de/docs/1.0/")]],
])(
  "with the edition %s, requests no page of another, though the sitemap lists all",
  async (edition, pages) => {
    const site = await serveManual();
    const graph = await graphOf(site.url, { edition });
    expect(paths(graph.nodes)).toEqual(pages);
    expect(site.requests.filter(({ path }) => path.includes("docs"))).toHaveLength(4);
    expect(graph.graph.findings).toEqual([]);
  },
);

it("takes 2.0 for 2.0.3, unless there is a 2.0.4 too", async () => {
  const renamed = (routes, from, to) => JSON.parse(JSON.stringify(routes).replaceAll(from, to));
  const routes = renamed(manual(), "2.0", "2.0.3");
  const { graph, nodes } = await crawled(routes, { edition: "de/2.0" });
  expect(paths(nodes)).toEqual(["/", "/de/", ...docsIn("/de/docs/2.0.3/")]);
  expect(askedEdition(graph).id).toBe("de/2.0.3");

  const ambiguous = await crawled(renamed(routes, "1.0", "2.0.4"), { edition: "2.0" });
  expect(() => askedEdition(ambiguous.graph)).toThrow('no edition "2.0"');
});

it("asks for the sitemap of a language that the site's own lacks, and says once that nothing names it", async () => {
  const site = await serveSite(manual());
  const urls = Object.keys(site.routes).map((path) => site.origin + path);
  const all = sitemap(...urls);
  site.routes["/sitemap.xml"] = sitemap(...urls.filter((url) => !url.includes("/de/")));
  site.routes["/de/sitemap.xml"] = sitemap(...urls.filter((url) => url.includes("/de/")));
  async function findings(edition) {
    const { graph } = await graphOf(site.url, { rules: ["unlisted", "sitemap"], edition });
    return graph.findings.map(({ kind, url }) => `${kind} ${pathOf(url)}`);
  }
  expect(await findings()).toEqual(["sitemap /de/sitemap.xml"]);
  expect(await findings("start")).toEqual([]);
  site.routes["/sitemap.xml"] = all;
  expect([await findings(), site.count("/de/sitemap.xml")]).toEqual([[], 1]);
});

it("says what it left out, also behind a redirect, and still checks a download there", async () => {
  const site = await serveManual(() => ({ body: a("/de/gone") + a("/de/manual.pdf") + a("/german") }));
  site.routes["/german"] = redirect("/de/");
  const { graph } = await graphOf(site.url, { edition: "start" });
  expect(at(graph.resources, "/de/gone")).toMatchObject({ verdict: "unchecked", why: "edition" });
  expect(paths(graph.findings)).toEqual(["/de/manual.pdf"]);
  expect(site.count("/de/")).toBe(0);
});

it("passes over a sitemap's old versions though the start page has no switcher", async () => {
  const site = await serveManual();
  site.routes["/"] = `<html lang=en>${a("/docs/about")}`;
  site.routes["/sitemap.xml"] = sitemap(`${site.url}docs/1.0/retired`);
  await graphOf(site.url, { edition: "start" });
  expect(["/docs/prices", "/sitemap.xml", "/docs/1.0/retired"].map(site.count)).toEqual([1, 1, 0]);
});
