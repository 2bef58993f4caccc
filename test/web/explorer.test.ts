import { describe, expect, test } from "vitest";
import { parseFilters, passing, withFilter } from "../../web/explorer/graph/filters.ts";
import { lookupOf, search } from "../../web/explorer/graph/lookup.ts";
import { depthBars } from "../../web/explorer/graph/summary.ts";
import { breakDown } from "../../web/explorer/graph/weight.ts";
import { errorCountsOf } from "../../web/layout/holders.ts";
import { sourceOf } from "../../web/layout/source.ts";
import { formatBytes, formatMs } from "../../web/ui/format.ts";
import { sortRows } from "../../web/ui/lists/columns.ts";
import { stopMessageOf } from "../../web/visual/crawl/stop-notice.ts";
import { SITE, sampleFinding, sampleGraph } from "../support/graphs/sample-graph.ts";

const resource = (path, kind, bytes, verdict = "ok") => ({
  url: SITE + path,
  kind,
  verdict,
  status: 200,
  bytes,
});

describe("search", () => {
  const graph = sampleGraph({
    "/": { title: "Home" },
    "/guide/indexes": { title: "How to create an index" },
    "/sql/create-index": { title: "CREATE\u00a0INDEX", aliases: [`${SITE}/old-name`] },
    "/caf%C3%A9": { title: "Opening hours" },
  });

  test.each([
    ["create index", [2, 1]],
    ["  Cafe ", [3]],
    ["old-name", [2]],
    [`${SITE}/caf%C3%A9#menu`, [3]],
    ["site.test/guide", [1]],
    ["site", []],
    ["(100%", []],
  ])("%j finds the pages %j, in that order", (query, ids) => {
    expect(search(graph, query)).toEqual(ids);
  });
});

describe("filters", () => {
  test("survive the address, whatever else it holds", () => {
    const chosen = parseFilters("slow:250 constructor deep:x orphan");
    expect(withFilter(chosen, "orphan", null)).toBe("slow:250 deep:3");
  });

  test("a page whose links were not followed is no dead end, and one that links only to a broken page is", () => {
    const graph = sampleGraph(
      {
        "/": {},
        "/capped": { resources: [0] },
        "/end": {},
        "/gone": { verdict: "broken", depth: 2, parent: 2 },
      },
      {
        resources: [resource("/next", "page", null, "unchecked")],
        findings: [sampleFinding("/gone", ["/end"])],
      },
    );
    expect(passing(graph, "dead-end", 0)).toEqual([2]);
    expect(passing(graph, "faulty", 0)).toEqual([2]);
  });
});

test("a page's weight is broken down largest first, and adds up without what it only links to", () => {
  const resources = [
    resource("/a.js", "script", 50),
    resource("/a.png", "image", 30),
    resource("/b.png", "image", 40),
    resource("/a.pdf", "file", 900),
  ];
  const graph = sampleGraph({ "/": { bytes: 60, resources: [0, 1, 2, 3] } }, { resources });
  const { loaded, linked } = breakDown(graph.nodes[0], graph.nodes[0].resources, graph);
  expect(loaded.map(({ label, bytes }) => `${label} ${bytes}`)).toEqual([
    "Images 70",
    "The page itself 60",
    "Scripts 50",
  ]);
  expect(sourceOf(graph).weightOf(graph.nodes[0])).toBe(180);
  expect(linked.map(({ label }) => label)).toEqual(["Files"]);
});

test("an orphan has no click path, and the histogram gives it and very deep pages a bar each", () => {
  const graph = sampleGraph({
    "/": {},
    "/lost": { depth: null, parent: null },
    "/a": { depth: 9 },
    "/b": { depth: 200 },
  });
  expect(lookupOf(graph).clickPath(graph.nodes[1])).toEqual([]);
  const bars = depthBars(graph).map(({ label, count, filter }) => [label, count, filter]);
  expect(bars).toEqual([
    ["Start", 1, "depth:0"],
    ["8+ clicks", 2, "deep:7"],
    ["No path", 1, "orphan"],
  ]);
});

test("a capped crawl is offered more pages up to the server's ceiling, and advice at it", () => {
  const graph = sampleGraph({ "/": {}, "/a": {} }, { stop: "pages", pending: 5000 });
  expect(stopMessageOf(graph, { ceiling: 1000 }).offer.options).toEqual({ maxPages: "1000" });
  expect(stopMessageOf(graph, { ceiling: 2 })).toMatchObject({
    advice: expect.stringContaining("sitelume map"),
  });
  expect(stopMessageOf(sampleGraph({ "/": {} }), { ceiling: 1000 })).toBeUndefined();
});

test("rows sort by the numbers in their text, and those without a value come last either way", () => {
  const columns = [{ key: "name", label: "Name", value: (row) => row }];
  expect(sortRows(["p10", null, "p9"], columns, "name")).toEqual(["p9", "p10", null]);
  expect(sortRows(["p9", null, "p10"], columns, "-name")).toEqual(["p10", "p9", null]);
});

test("sizes and times change their unit where they would round up to a thousand", () => {
  expect([0, 999, 999_600, 1_234_567].map(formatBytes)).toEqual(["0 B", "999 B", "1 MB", "1.23 MB"]);
  expect([999.4, 999.6, 600_000].map(formatMs)).toEqual(["999 ms", "1 s", "10 min"]);
});

test("a page is marked for the errors in its links and its stylesheets, and not for those of the tools", () => {
  const graph = sampleGraph(
    { "/": {}, "/styled": { resources: [0] }, "/target": {}, "/tool": { noindex: true } },
    {
      resources: [{ ...resource("/old.css", "stylesheet", 1), redirectsTo: `${SITE}/site.css` }],
      findings: [
        { ...sampleFinding("/target#gone", ["/"]), kind: "missing-anchor" },
        sampleFinding("/gone.png", ["/", "/site.css"]),
        { ...sampleFinding("/talk", ["/target", "/tool"]), inTools: true },
        { ...sampleFinding("/slow", ["/target"]), severity: "warning" },
      ],
    },
  );
  expect(Object.fromEntries(errorCountsOf(graph))).toEqual({ 0: 2, 1: 1, 3: 1 });
  expect(lookupOf(graph).findingsOn(1)).toMatchObject([{ url: `${SITE}/gone.png` }]);
});
