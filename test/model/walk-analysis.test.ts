import fc from "fast-check";
import { expect, test } from "vitest";
import { pathName } from "../../worker/model/sections/names.ts";
import { compare } from "../../worker/model/walk/comparison.ts";
import { FIELD_NAMES } from "../../worker/model/walk/fields.ts";
import { matcherOf, writeFilter } from "../../worker/model/walk/filter.ts";
import { overviewOf } from "../../worker/model/walk/overview.ts";
import { walkReportOf } from "../../worker/model/walk/report.ts";
import { summarise } from "../../worker/model/walk/summary.ts";
import { walkGraph } from "../../worker/model/walk/walk-graph.ts";
import { hits } from "../support/walk.ts";

const WALK = hits([
  { path: "/", dur: 0.01 },
  { path: "/shop/item?id=1", prevpath: "/", dur: 0.2 },
  { path: "/shop/item?id=9", prevpath: "/", dur: 0.4, result_cd: 404, html_valid: null },
  { path: "/old", redirect: "/older;/shop/", prevpath: "/", dur: 0.05 },
  { path: "/shop/cart", prevpath: "/shop/", dur: 2, result_cd: -12, html_valid: null },
  { path: "/shop/cart", prevpath: "/shop/", dur: 1, html_valid: 0 },
  { path: "/shop/item?id=9", prevpath: "/shop/cart", dur: 0.3, result_cd: 404, html_valid: null },
  { path: "/gone", prevpath: "/", dur: 0, result_cd: 410, html_valid: null },
]);

const passing = (...filters) => WALK.filter(matcherOf(filters)).map(({ seq }) => seq);

test("the summary groups by path without its query, the slowest first", () => {
  expect(summarise(WALK, "page").slice(0, 2)).toEqual([
    { group: "/shop/cart", hits: 2, errors: 1, mean: 1.5, p50: 1.5, p95: 1.95, max: 2 },
    { group: "/shop/item", hits: 3, errors: 2, mean: 0.3, p50: 0.3, p95: 0.39, max: 0.4 },
  ]);
});

test("hits can be grouped on a prefix, a column or time", () => {
  const groupsOf = (...view) => summarise(WALK, ...view).map(({ group, hits }) => `${group} ${hits}`);
  expect(groupsOf("prefix", "hits")).toEqual(["/shop 5", "/ 1", "/gone 1", "/old 1"]);
  expect(groupsOf("result_cd", "group")).toEqual(["-12 1", "200 4", "404 2", "410 1"]);
  expect(groupsOf("minute")).toEqual(["2026-12-25 10:00 8"]);
});

test.each(FIELD_NAMES)("each group of %s holds the hits that its filter gives", (field) => {
  const groups = summarise(WALK, field);
  expect(groups.reduce((sum, { hits }) => sum + hits, 0)).toBe(WALK.length);
  for (const { group, hits } of groups)
    expect(passing(writeFilter({ field, operator: "=", value: group }))).toHaveLength(hits);
});

test("filters compare numbers as numbers, and times as far as they are given", () => {
  expect(passing("dur > 300ms")).toEqual([3, 5, 6]);
  expect(passing("path^=/shop", "failed=0")).toEqual([2, 6]);
  expect(passing("PATH~CART", "html_valid<1")).toEqual([6]);
  expect(passing("redirect!=")).toEqual([4]);
  expect(passing("timestamp>=2026-12-25T10:00:06Z")).toEqual([7, 8]);
  expect(passing("timestamp<=2026-12-25")).toHaveLength(8);
  expect(passing("path='; DROP TABLE chunks; --")).toEqual([]);
});

test.each([
  ["path~CAFÉ", [1]],
  ["path~мир", [2]],
  ["path~my file", [3]],
  ["path~%c3%a9", [1]],
  ["path!~café", [2, 3]],
  ["path=/café", [1]],
  ["path!=/café", [2, 3]],
  ["path^=/My F", [3]],
])("the filter %s reads a path as it is shown", (filter, expected) => {
  const walk = hits(["/café", "/Мир", "/My File"].map((path) => ({ path: encodeURI(path) })));
  expect(walk.filter(matcherOf([filter])).map(({ seq }) => seq)).toEqual(expected);
});

test.each([
  ["slow", "is no filter"],
  ["constructor=1", 'no field "constructor"'],
  ["dur>fast", "dur is a number"],
  ["hour=noon", "hour is a time"],
])("the filter %s is refused", (filter, message) => expect(() => matcherOf([filter])).toThrow(message));

test("a report tells a page that fails sometimes from a query that is always missing", () => {
  const { failures, flaky, redirects, invalid } = walkReportOf(WALK, "page");
  expect(flaky).toEqual([{ path: "/shop/cart", hits: 2, errors: 1 }]);
  const search = hits([{ path: "/search?q=a" }, { path: "/search?q=b", result_cd: 503 }]);
  expect(walkReportOf(search, "page").flaky).toEqual([{ path: "/search", hits: 2, errors: 1 }]);
  expect(failures[0]).toMatchObject({
    path: "/shop/item?id=9",
    result_cd: 404,
    hits: 2,
    from: ["/", "/shop/cart"],
  });
  expect(redirects).toEqual([{ path: "/old", redirect: "/older;/shop/", hits: 1 }]);
  expect(invalid).toMatchObject([{ path: "/shop/cart" }]);
});

test("every hit is in the one bin and the one period that cover it", () => {
  const time = fc.date({ min: new Date("1999"), max: new Date("2030"), noInvalidDate: true });
  const part = fc.record({
    dur: fc.oneof(fc.constantFrom(0, 0.001, 0.15, 0.7, 86_400), fc.double({ min: 0, max: 100, noNaN: true })),
    timestamp: time.map((date) => date.toISOString().slice(0, 19).replace("T", " ")),
  });
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const { histogram, timeline } = overviewOf(() => hits(parts));
      for (const [bins, column] of [
        [histogram, "dur"],
        [timeline, "timestamp"],
      ]) {
        expect(bins.reduce((sum, bin) => sum + bin.hits, 0)).toBe(parts.length);
        for (const { from, to, hits } of bins)
          expect(parts.filter((each) => each[column] >= from && each[column] < to)).toHaveLength(hits);
      }
    }),
  );
});

test("a comparison has the largest change first, and keeps what only one walk has", () => {
  const later = hits([{ path: "/", dur: 0.02 }, { path: "/shop/cart", dur: 0.5 }, { path: "/new" }]);
  const rows = compare(summarise(WALK, "page"), summarise(later, "page"));
  expect(rows.slice(0, 2)).toMatchObject([
    { group: "/shop/cart", change: -1 },
    { group: "/", change: 0.01 },
  ]);
  expect(rows.at(-1)).toMatchObject({ group: "/new", a: null, b: { hits: 1 }, change: null });
});

test("a walk's graph has a node for each page that hits ended at, broken only if all of them failed", () => {
  const { nodes, edges } = walkGraph(WALK, "https://site.test");
  expect(nodes.map(({ url, depth, ms, verdict }) => [new URL(url).pathname, depth, ms, verdict])).toEqual([
    ["/", 0, 10, "ok"],
    ["/shop/item", 1, 300, "ok"],
    ["/shop/", 1, 50, "ok"],
    ["/shop/cart", 2, 1500, "ok"],
    ["/gone", 1, 0, "broken"],
  ]);
  expect(nodes[2].aliases).toEqual(["https://site.test/old"]);
  expect(edges.map(({ source, target }) => `${source}${target}`)).toEqual(["01", "02", "04", "23", "31"]);
});

test("a walk's graph reports a page that fails sometimes, and a host that is unknown names no page", () => {
  const [home] = WALK;
  const { graph, nodes } = walkGraph([home, { ...home, result_cd: 503 }, home], "walk.invalid");
  expect(graph.findings).toMatchObject([{ url: nodes[0].url, message: "1 of 3 hits failed" }]);
  expect(pathName(nodes[0].url)).toBe("/");
});
