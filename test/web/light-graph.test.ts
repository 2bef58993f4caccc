import { expect, test } from "vitest";
import { causesOf } from "../../web/explorer/graph/causes.ts";
import { FILTERS, passing } from "../../web/explorer/graph/filters.ts";
import { lookupOf } from "../../web/explorer/graph/lookup.ts";
import { describeStop } from "../../web/explorer/graph/summary.ts";
import { pageColumns } from "../../web/explorer/page-columns.ts";
import { errorCountsOf } from "../../web/layout/holders.ts";
import { sourceOf } from "../../web/layout/source.ts";
import { sectionsOf } from "../../web/layout/tree/sections.ts";
import { diff } from "../../worker/model/changes/diff.ts";
import { toGraph } from "../../worker/model/graph/graph.ts";
import { projectRun } from "../../worker/model/graph/project.ts";
import { readLightGraph } from "../../worker/model/light/read.ts";
import { findingColumns, writeLightGraph } from "../../worker/model/light/write.ts";
import { runRules } from "../../worker/model/rules/run.ts";
import { indexCrawl } from "../../worker/model/store/crawl-index.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { atOnce } from "../../worker/model/work.ts";
import { crawlInto } from "../support/crawl.ts";
import { page, redirect, serveSite } from "../support/site.ts";

const STYLED = '<link rel="stylesheet" href="/style.css">';
const UNWEIGHED = '<img src="/left-out.png" alt="">';

async function bothGraphs(most?: number, text = "Short") {
  const site = await serveSite({
    "/": page("Home", "/docs/a", "/docs/b", "/docs/c", "/old", "/gone", "/left-out"),
    "/docs/a": STYLED + page("Café", "/docs/b#nowhere", "/gone"),
    "/docs/b": STYLED + page("B", "/gone") + UNWEIGHED,
    "/docs/c": `${page("C", "/left-out")}<p>${text}</p>`,
    "/old": redirect("/new"),
    "/new": page("New", "/"),
    "/style.css": { headers: { "content-type": "text/css" }, body: "p { background: url(/gone.png) }" },
    "*": { status: 404 },
  });
  const store = new MemoryStore();
  await crawlInto(store, site.url, { exclude: ["left-out"], field: ["links=a@href", "long=p"] });
  const index = atOnce(indexCrawl(store));
  const view = atOnce(projectRun(atOnce(runRules(index)), "complete"));
  let json = "";
  atOnce(writeLightGraph({ index, view }, { text: (piece) => (json += piece), links: () => {} }, most));
  return { whole: toGraph(view), light: readLightGraph(JSON.parse(json)) };
}

/** Everything that the explorer says of a graph without a page being chosen. */
function shownOf(graph) {
  const { parents, names, roles, orphans } = sectionsOf(graph);
  return {
    sections: { parents, names, roles, orphans },
    table: pageColumns(graph).map(({ key, value }) => [key, graph.nodes.map(value)]),
    filters: Object.keys(FILTERS).map((name) => [name, passing(graph, name, 0)]),
    causes: causesOf(graph),
    errors: errorCountsOf(graph),
    users: graph.graph.resources.map(({ url }, at) => [url, sourceOf(graph).countUsers(at)]),
    partial: graph.nodes.filter(sourceOf(graph).isWeightPartial).map(({ id }) => id),
    links: sourceOf(graph).linkCount,
  };
}

test("a light graph shows the same as the whole one, and compares as unchanged", async () => {
  const { whole, light } = await bothGraphs();
  expect(light).not.toHaveProperty("edges");
  expect(shownOf(light)).toEqual(shownOf(whole));
  expect(shownOf(light).partial).toEqual([2]);
  expect(passing(light, "dead-end", 0)).toEqual([2]);
  expect(errorCountsOf(light).get(2)).toBe(2);
  expect(Object.values(diff(whole, light)).flat().filter(Boolean)).toEqual([]);
});

test("a light graph's table has a column for each field, with the start of a long value", async () => {
  const { light } = await bothGraphs(undefined, "x".repeat(5000));
  const { value } = pageColumns(light).find(({ key }) => key === "fields.long");
  expect(value(lookupOf(light).page("/docs/c"))).toBe(`${"x".repeat(199)}…`);
});

test("a light graph has a page's links once they are added, less those to what it does not hold", async () => {
  const { whole, light } = await bothGraphs(3);
  const source = sourceOf(light);
  const [sheet] = whole.nodes[1].resources;
  expect([source.linksOf(1), source.usersOf(sheet)]).toEqual([undefined, undefined]);

  const { from, into } = sourceOf(whole).linksOf(1);
  expect(from.length).toBe(2);
  source.addLinks(1, { out: [...from], in: [...into], resources: [source.idOf(sheet), 999] });
  source.addUsers(sheet, [1, 2, 5]);
  expect(source.linksOf(1)).toEqual({ from: Int32Array.of(2), into: Int32Array.of(0), resources: [sheet] });
  expect(source.usersOf(sheet)).toEqual(sourceOf(whole).usersOf(sheet));
});

test("a crawl with more pages than a map holds keeps its first pages and all its findings, and says so", async () => {
  const { whole, light } = await bothGraphs(3);
  const { names, pages, parents } = sectionsOf(light);
  expect(pages(0)).toEqual([0, 1, 2]);
  expect(names[parents[1]]).toBe(sectionsOf(whole).names[sectionsOf(whole).parents[1]]);
  expect(light.graph.findings).toEqual(whole.graph.findings);
  expect(describeStop(light)).toBe("The crawl is complete. Only the first 3 of its 6 pages are shown.");
});

test("a place in rendered markup keeps its selector", () => {
  const from = [{ url: "http://a.test/", line: 0, text: "More", selector: "#app > a" }];
  const finding = { kind: "broken", severity: "error", url: "http://a.test/gone", message: "404", from };
  const findings = [findingColumns([finding], { pageAt: new Map(), broken: new Set() }, new Set())];
  expect(readLightGraph({ pages: [], resources: [], sections: [], findings }).graph.findings).toEqual([
    finding,
  ]);
});
