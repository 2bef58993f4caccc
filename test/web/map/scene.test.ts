import { expect, test } from "vitest";
import { sourceOf } from "../../../web/layout/source.ts";
import { titleOf } from "../../../web/map/export/caption.ts";
import { buildScene } from "../../../web/map/scene/build-scene.ts";
import { emphasise, NO_SELECTION } from "../../../web/map/scene/emphasis.ts";
import { legendOf } from "../../../web/map/scene/legend.ts";
import { rotateScene } from "../../../web/map/scene/scene.ts";
import { rotationToMatch } from "../../../web/map/scene/transition.ts";
import { laidOut } from "../../support/graphs/map-faults.ts";
import { graphOf, manual } from "../../support/graphs/site-shapes.ts";

const graph = graphOf({
  "/": { links: ["/docs/", "/about", "/login"], ms: 20 },
  "/docs/": { links: ["/docs/a", "/docs/gone"], ms: 150 },
  "/about": { links: ["/docs/a"], ms: 2000, aliases: ["https://site.test/old"] },
  "/login": { verdict: "unverified", status: 401 },
  "/docs/a": { links: ["/about"], ms: 20 },
  "/lost": { ms: 20 },
});
const pathOf = ({ key }) => key.replace("https://site.test", "");
const idOf = (path) => graph.nodes.findIndex(({ url }) => url === `https://site.test${path}`);
const built = (options) => buildScene(graph, { sizeBy: "bytes", ...options });

test("a page's state has a shape, and orphans lie apart", () => {
  const { markOf } = built();
  expect(["/", "/login", "/docs/gone"].map((path) => markOf.get(idOf(path)).shape)).toEqual([
    "dot",
    "diamond",
    "cross",
  ]);
  expect(markOf.get(idOf("/lost")).parent).toMatchObject({ label: "Orphans", detached: true });
});

test("a focus draws one section", () => {
  expect(built({ focus: idOf("/docs/") }).marks.map(pathOf)).toEqual(["/docs/", "/docs/a", "/docs/gone"]);
});

test("a picture made under a focus says so", () => {
  expect(titleOf(built())).toBe("site.test · 7 pages");
  expect(titleOf(built({ focus: idOf("/docs/") }))).toBe(
    "site.test · Only the section “Docs” · 3 of 7 pages",
  );
});

test("a folded section stands for its pages and their faults", () => {
  const { markOf, marks } = built({ folded: new Set([idOf("/docs/")]) });
  expect(markOf.get(idOf("/docs/a"))).toMatchObject({
    id: idOf("/docs/"),
    hidden: { count: 2, faults: 1 },
  });
  expect(marks.map(pathOf)).not.toContain("/docs/a");
});

const noindex = { noindex: true, indexable: false };
const tools = Array.from({ length: 200 }, (_, n) => `/tools/${n}`);
const shop = graphOf({
  "/": { links: ["/hat", "/hat?from=ad", "/cap", "/cap?colour=red", ...tools] },
  "/hat": { indexable: true, bytes: 16_384 },
  "/hat?from=ad": { copyOf: 1, indexable: false },
  "/cap": { title: "Cap", indexable: true },
  "/cap?colour=red": { title: "Cap", indexable: true },
  ...Object.fromEntries(tools.map((path) => [path, noindex])),
});

test("copies and variants are satellites that follow their page, and tool pages are small", () => {
  const { markOf } = laidOut(shop);
  const [hat, copy, cap, variant, tool] = [1, 2, 3, 4, 5].map((id) => markOf.get(id));
  expect(hat).toMatchObject({ children: [], satellites: [copy], disc: { r: 0 } });
  expect(variant).toMatchObject({ label: "Cap (red)", parent: cap });
  hat.x += 500;
  expect(Math.hypot(copy.x - hat.x, copy.y - hat.y) + copy.r).toBeCloseTo(hat.r);
  expect(Math.max(copy.r, tool.r)).toBeLessThan(0.4 * hat.r * hat.core);
  const { entries } = legendOf(shop, { theme: "dark", colourBy: "indexable", sizeBy: "rank" }).colours;
  expect(counts(entries)).toEqual({ Indexable: 3, Copy: 1, Noindex: 200, Unknown: 1 });
});

test("the legend explains the faint dots, and counts those that are drawn so", () => {
  const faint = buildScene(shop, { sizeBy: "bytes" }).marks.flatMap((mark) =>
    mark.shape === "dot" && mark.isQuiet ? [mark, ...mark.satellites] : mark.satellites,
  );
  expect(legendOf(shop, { theme: "dark", colourBy: "depth", sizeBy: "bytes" }).shapes[0]).toMatchObject({
    label: "Archive, tool, copy or noindex",
    isFaint: true,
    count: faint.length,
  });
});

test("a heading is folded and focused by its key", () => {
  const { section } = buildScene(shop, { sizeBy: "bytes" }).marks.find(({ label }) => label === "Tool pages");
  expect(section).toBe("~Tool_pages");
  const folded = buildScene(shop, { sizeBy: "bytes", folded: new Set([section]) });
  expect(folded.markOf.get(5)).toMatchObject({ section, hidden: { count: 200 } });
  expect(buildScene(shop, { sizeBy: "bytes", focus: section }).markOf.size).toBe(200);
});

test("a removed page is drawn in its old section", () => {
  const { marks } = built({ removed: [{ url: "https://site.test/docs/b", title: "B" }] });
  expect(marks.at(-1)).toMatchObject({ shape: "dashed-ring", label: "B", parent: { id: idOf("/docs/") } });
});

test("a selection shows the click path and links both ways", () => {
  const { path, out, into } = emphasise(built(), { ...NO_SELECTION, selected: idOf("/docs/a") });
  expect([path, out, into].map((marks) => marks.map(pathOf))).toEqual([
    ["/", "/docs/", "/docs/a"],
    ["/about"],
    ["/docs/", "/about"],
  ]);
});

test("site-wide navigation is left out of a selection", () => {
  const scene = laidOut(graphOf(manual(300)));
  const linksAt = (selected) => emphasise(scene, { ...NO_SELECTION, selected });
  expect(linksAt(299).out.filter(({ id }) => id < 5)).toEqual([]);
  expect(linksAt(1).into).toEqual([]);
  expect(linksAt(0).out.map(({ id }) => id)).toContain(1);
});

const legend = (colourBy) => legendOf(graph, { theme: "dark", colourBy, sizeBy: "bytes" });
const counts = (entries) => Object.fromEntries(entries.map(({ label, count }) => [label, count]));
const HEALTH = {
  title: "Health",
  classes: [{ label: "Good", dark: "green", light: "green" }],
  classOf: () => 0,
};

test.each([
  ["depth", { 0: 1, 1: 2, 2: 1, "No path": 1 }],
  ["section", { Docs: 2, Other: 3 }],
  ["status", { OK: 4, "Reached by a redirect": 1 }],
  ["time", { "Under 100 ms": 3, "100 to 300 ms": 1, "Over 1 s": 1 }],
  [HEALTH, { Good: 5 }],
])("the legend counts the colours in use: %s", (colourBy, expected) => {
  expect(counts(legend(colourBy).colours.entries)).toEqual(expected);
  expect(counts(legend(colourBy).shapes)).toEqual({ Broken: 1, Unverified: 1 });
});

test("total weight counts what a page loads, not what it links to", () => {
  const resources = [
    { kind: "image", bytes: 20 },
    { kind: "file", bytes: 300 },
    { kind: "font", bytes: null },
  ];
  expect(sourceOf({ ...graph, graph: { resources } }).weightOf({ bytes: 1, resources: [0, 1, 2] })).toBe(21);
});

test("a new layout is rotated to match the one on screen", () => {
  const shown = laidOut(graph);
  rotateScene(shown, 1);
  expect(rotationToMatch(laidOut(graph), shown)).toBeCloseTo(1);
});
