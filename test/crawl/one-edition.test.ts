import { expect, it } from "vitest";
import { a, manual } from "../model/editions/sites.ts";
import { at, graphOf, paths } from "../support/crawl.ts";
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
