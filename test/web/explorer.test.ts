import { describe, expect, test } from "vitest";
import { causeKeysOf, causeNamed } from "../../web/explorer/graph/causes.ts";
import { parseFilters, passing, withFilter } from "../../web/explorer/graph/filters.ts";
import { lookupOf } from "../../web/explorer/graph/lookup.ts";
import { placesOn } from "../../web/explorer/graph/places.ts";
import { search, whyNoMatch } from "../../web/explorer/graph/search.ts";
import { depthBars, weightFigures, weightText } from "../../web/explorer/graph/summary.ts";
import { breakDown } from "../../web/explorer/graph/weight.ts";
import { errorCountsOf } from "../../web/layout/holders.ts";
import { sourceOf } from "../../web/layout/source.ts";
import { formatBytes, formatMs, formatSum } from "../../web/ui/format.ts";
import { sortRows } from "../../web/ui/lists/columns.ts";
import { remediesFor } from "../../web/visual/crawl/remedies.ts";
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

  const paths = ["/", "/docs/", "/about", "/list", "/list?page=2", "/#/p/3", "/docs/a", "/help/index.html"];
  const site = sampleGraph(Object.fromEntries(paths.map((path) => [path, { title: "Page" }])));

  test.each([
    [SITE, "/"],
    ["www.site.test", "/"],
    [`${SITE}?utm_source=x`, "/"],
    [`${SITE}/docs`, "/docs/"],
    [`${SITE}/docs?utm_source=x#top`, "/docs/"],
    [`${SITE}/docs/index.html`, "/docs/"],
    ["http://site.test/about/", "/about"],
    ["/about?fbclid=1", "/about"],
    [`${SITE}/list?utm_source=x&page=2`, "/list?page=2"],
    [`${SITE}/?utm_source=x#/p/3`, "/#/p/3"],
    [`${SITE}/help/`, "/help/index.html"],
    [`${SITE}.example/about`, undefined],
  ])("the pasted address %s finds %s first", (query, path) => {
    expect(paths[search(site, query)[0]]).toBe(path);
  });

  test("says that the site has no such page only if all of it was crawled", () => {
    const resources = [{ ...resource("/far/away", "page", null, "unchecked"), why: "pages" }];
    const capped = sampleGraph({ "/": { title: "Home" } }, { stop: "pages", resources });
    expect(whyNoMatch(capped, `${SITE}/far/away/`)).toBe(
      "/far/away is not on the map: “Most pages” was reached.",
    );
    expect(whyNoMatch(capped, "tea")).toBe("No match among the 1 page on the map. The site may have more.");
    expect(whyNoMatch(capped, "home")).toBe("1 page matches, but not within the filters and section.");
    expect(whyNoMatch(graph, "tea")).toBe("No page matches.");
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

test("a sum with parts of unknown size says so, and a broken part is known to weigh nothing", () => {
  const resources = [
    resource("/a.png", "image", null, "unchecked"),
    resource("/a.js", "script", 1000),
    resource("/b.js", "script", null, "unchecked"),
    resource("/gone.css", "stylesheet", null, "broken"),
  ];
  const graph = sampleGraph(
    { "/": { resources: [0, 1, 2] }, "/whole": { resources: [1, 3] }, "/cut": { truncated: true } },
    { resources },
  );
  const plain = (texts) => texts.map((text) => text.replace("\u00a0", " "));
  expect(plain(graph.nodes.map((node) => weightText(graph, node)))).toEqual(["≥ 11 kB", "11 kB", "≥ 10 kB"]);
  expect(plain(weightFigures(graph).map(({ value }) => value))).toEqual(["≥ 11 kB", "20 ms", "≥ 30 kB"]);
  const { loaded } = breakDown(graph.nodes[0], [0, 1, 2, 3], graph);
  expect(
    plain(loaded.map(({ label, bytes, isPartial }) => `${label} ${formatSum(bytes, isPartial)}`)),
  ).toEqual(["The page itself 10 kB", "Scripts ≥ 1 kB", "Images Unknown", "Stylesheets 0 B"]);
});

describe("findings", () => {
  const dead = sampleFinding("/gone", ["/", "/", "/", "/a"]);
  for (const [at, place] of dead.from.entries()) place.line = at + 1;
  const misspelt = (word) => sampleFinding("/a", ["/a"], { kind: "spelling", severity: "warning", word });
  const graph = sampleGraph(
    { "/": {}, "/a": {}, "/gone": { verdict: "broken", status: 404 } },
    { findings: [dead, misspelt("teh"), misspelt("recieve")] },
  );

  test("a dead page counts the pages that link to it, and each of those lists all its links", () => {
    expect(placesOn(graph.nodes[2], dead, graph)).toEqual(["/gone, linked from 2 pages"]);
    expect(placesOn(graph.nodes[0], dead, graph)).toEqual(
      [1, 2, 3].map((line) => `On line ${line}, “Link” → /gone`),
    );
  });

  test("each cause has a key of its own, which picks the pages on which it is mended", () => {
    const named = [...causeKeysOf(graph).values()].map((key) => [key, causeNamed(graph, key)]);
    expect(named.map(([key, { cause, pages }]) => [key, cause.findings[0].word, pages])).toEqual([
      ["broken:/gone", undefined, [0, 1]],
      ["spelling:/a", "teh", [1]],
      ["spelling:/a recieve", "recieve", [1]],
    ]);
  });
});

test.each([
  [{ status: 403, code: "robots" }, {}, ["sign-in"]],
  [{ status: 403, code: "robots" }, { maySignIn: false }, []],
  [{ status: 403, code: "robots" }, { isOwner: true }, ["ignore-robots"]],
  [{ status: 403, code: "private-address" }, {}, []],
  [{ status: 401 }, { hasOptions: true }, ["no-options", "sign-in"]],
  [{ status: 429, retryAfter: 9 }, {}, ["wait", "sign-in"]],
  [{ status: 429 }, {}, ["retry"]],
  [{ status: 502 }, {}, ["retry"]],
  [null, {}, ["retry"]],
])("the problem %j of %j is offered %j", (problem, asker, remedies) => {
  expect(remediesFor(problem, { isOwner: false, maySignIn: true, hasOptions: false, ...asker })).toEqual(
    remedies,
  );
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
