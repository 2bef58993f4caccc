import fc from "fast-check";
import { expect, test } from "vitest";
import { boxAround, boxesOverlap, distance, nearestIn } from "../../../web/layout/geometry.ts";
import { sectionsOf } from "../../../web/layout/tree/sections.ts";
import { directionOf } from "../../../web/layout/writing.ts";
import { sceneToSvg } from "../../../web/map/export/svg.ts";
import { boxOf, wrap } from "../../../web/map/labels/label.ts";
import { placeLabels } from "../../../web/map/labels/labels.ts";
import { emphasise, NO_SELECTION } from "../../../web/map/scene/emphasis.ts";
import { DEFAULT_ENCODING } from "../../../web/map/scene/legend.ts";
import { detailOf, Overview } from "../../../web/map/scene/overview.ts";
import { boundsOfMarks } from "../../../web/map/scene/scene.ts";
import { project, projectDot, transformFitting } from "../../../web/map/transform.ts";
import { anySite } from "../../support/graphs/any-site.ts";
import { laidOut } from "../../support/graphs/map-faults.ts";
import { flat, graphOf, manual } from "../../support/graphs/site-shapes.ts";

const FRAME = { left: 0, top: 0, right: 1280, bottom: 800 };
const measure = (text, { size }) => 0.55 * size * text.length;
const zoomed = ({ x, y, scale }, zoom) => ({
  x: 640 + (x - 640) * zoom,
  y: 400 + (y - 400) * zoom,
  scale: scale * zoom,
});

function labelled(graph, zoom = 1, selection = NO_SELECTION) {
  const scene = laidOut(graph);
  const transform = zoomed(transformFitting(boundsOfMarks(scene.marks), FRAME), zoom);
  return {
    scene,
    transform,
    labels: placeLabels(scene, emphasise(scene, selection), transform, FRAME, measure),
  };
}

test("labels cover no page and no other label, also after zooming in a little", () => {
  const zoom = fc.double({ min: 0.4, max: 6, noNaN: true });
  fc.assert(
    fc.property(
      anySite,
      zoom,
      fc.option(fc.nat(20)),
      fc.constantFrom(1, 1.2),
      (graph, zoom, selected, later) => {
        const { scene, transform, labels } = labelled(graph, zoom, { ...NO_SELECTION, selected });
        const seen = zoomed(transform, later);
        const boxes = labels.map((label) => boxOf(label, project(label.anchor, seen)));
        const dots = scene.marks.map((mark) => projectDot(mark, seen));
        expect(boxes.filter((box) => dots.some((dot) => distance(nearestIn(box, dot), dot) < dot.r))).toEqual(
          [],
        );
        expect(
          boxes.filter((box) => boxes.some((other) => other !== box && boxesOverlap(box, other))),
        ).toEqual([]);
      },
    ),
  );
});

test("every page of a small site is labelled", () => {
  expect(labelled(graphOf(flat(24))).labels).toHaveLength(24);
});

test("a large site's labels go to sections, and to pages on zooming in", () => {
  const graph = graphOf(manual(1500));
  const pagesNamed = (zoom) => labelled(graph, zoom).labels.filter(({ mark }) => mark.size === 1).length;
  expect(labelled(graph).labels.length).toBeGreaterThan(15);
  expect(pagesNamed(1)).toBe(0);
  expect(pagesNamed(5)).toBeGreaterThan(10);
});

test("from afar a large map is sections with their counts and faults, and zooming in resolves them into pages", () => {
  const graph = graphOf(manual(6000));
  for (const node of graph.nodes) if (/^https:..site.test.amber.*\d$/.test(node.url)) node.verdict = "broken";
  const everywhere = graph.nodes.map(({ url }) => ({ url, line: 1, text: "Terms" }));
  graph.graph.findings.push({
    kind: "broken",
    severity: "error",
    url: "https://site.test/terms",
    from: everywhere,
  });
  const scene = laidOut(graph);
  const overview = new Overview(scene);
  const whole = boundsOfMarks(scene.marks);
  const fit = zoomed(transformFitting(whole, FRAME), 0.6);
  const far = detailOf(scene, overview, whole, fit.scale);
  expect(far.marks.length).toBe(0);
  expect(far.shapes.length).toBeGreaterThan(3);
  const labels = placeLabels(scene, emphasise(scene, NO_SELECTION), fit, FRAME, measure, overview);
  const broken = graph.nodes.filter(({ verdict }) => verdict === "broken").length;
  expect(labels[0].note).toBe(`6,000 pages · ${Math.floor(broken / 60)}% faulty`);
  expect(labels.some(({ note }) => /^[\d,]+ pages$/.test(note))).toBe(true);

  const page = scene.markOf.get(5000);
  const area = boxAround(page, 200);
  const near = new Set(detailOf(scene, overview, area, 1).marks);
  expect(
    scene.marks.filter((mark) => boxesOverlap(boxAround(mark, mark.r), area) && !near.has(mark)),
  ).toEqual([]);
  expect(near.size).toBeLessThan(1500);

  page.x += 50_000;
  overview.marksMoved();
  expect(detailOf(scene, overview, boxAround(page, 1), 1).marks).toContain(page);
  expect(sceneToSvg(scene, DEFAULT_ENCODING, NO_SELECTION, null).match(/data-url/g)).toHaveLength(6000);
});

test("a selected page is labelled even deep inside its section", () => {
  const graph = graphOf(flat(200));
  const smallest = graph.nodes.reduce((a, b) => (b.bytes < a.bytes && b.id > 0 ? b : a), graph.nodes[1]);
  const { labels } = labelled(graph, 1, { ...NO_SELECTION, selected: smallest.id });
  expect(labels[0]).toMatchObject({ mark: { id: smallest.id }, hasLeader: true });
});

function namesOf(titles) {
  const paths = titles.map((_, index) => `/p${index}`);
  const graph = graphOf(
    Object.fromEntries(titles.map((title, index) => [paths[index], { title, links: paths }])),
  );
  return sectionsOf(graph).names;
}

test.each([
  [
    ["Acme", "Shop | Acme", "Jobs - UK | Acme", "Help | Acme"],
    ["Acme", "Shop", "Jobs - UK", "Help"],
  ],
  [
    ["Acme: Shop", "Acme: Jobs", "Acme: Help"],
    ["Acme", "Jobs", "Help"],
  ],
  [
    ["Part I. Use", "1.2. Types", "Chapter 3. Types", "A.1. Notes"],
    ["Use", "Types", "Chapter 3. Types", "Notes"],
  ],
  [
    ["Acme", "Acme", "Acme", ""],
    ["Acme", "/p1", "/p2", "/p3"],
  ],
  [
    ["People", "John F. Kennedy", "J. Smith"],
    ["People", "John F. Kennedy", "J. Smith"],
  ],
])("names lose what titles share: %j", (titles, names) => {
  expect(namesOf(titles)).toEqual(names);
});

test("any text wraps to at most two short lines of whole characters", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 400, size: "max" }), (text) => {
      const byLetter = (line) => 6 * [...line].length;
      const lines = wrap(text, { size: 11, weight: 400 }, 120, byLetter);
      expect(lines.length).toBeLessThanOrEqual(2);
      expect(lines.filter((line) => byLetter(line) > 160 || !line.isWellFormed())).toEqual([]);
    }),
  );
});

const FONT = { size: 11, weight: 400 };
const graphemesOf = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
const byGrapheme = (text) => 10 * graphemesOf(text).length;

test.each([
  ["在物理机环境中模拟网络故障", ["在物理机环境中", "模拟网络故障"]],
  ["設定ファイルの書き方と、よくある質問", ["設定ファイルの", "書き方と、よくある質問"]],
  ["新しい機能の紹介「検索」を使う", ["新しい機能の紹介", "「検索」を使う"]],
  ["วิธีติดตั้งโปรแกรม", ["วิธีติดตั้ง", "โปรแกรม"]],
])("a label without spaces wraps between its words: %s", (text, lines) => {
  expect(wrap(text, FONT, 120, byGrapheme)).toEqual(lines);
});

test.each(["น้ำที่", "कि", "👩‍👩‍👧", "🇯🇵", "e\u0301", "بِّ"])("a cut never falls inside %s", (unit) => {
  const whole = new Set([...graphemesOf(unit), "…"]);
  for (let widest = 30; widest < 60; widest++) {
    const lines = wrap(unit.repeat(40), FONT, widest, (text) => 3 * text.length);
    expect(lines.at(-1)).toMatch(/…$/);
    expect(lines.flatMap(graphemesOf).filter((grapheme) => !whole.has(grapheme))).toEqual([]);
  }
});

test("a cut label fits, also if its widest letters come first", () => {
  const byWidth = (text) => [...text].reduce((sum, letter) => sum + (letter === "W" ? 12 : 3), 0);
  const [, last] = wrap(`The long first line ${"W".repeat(12)}${"i".repeat(40)}`, FONT, 100, byWidth);
  expect(last).toBe(`${"W".repeat(last.length - 1)}…`);
  expect(byWidth(last)).toBeLessThanOrEqual(100);
});

test.each([
  ["دليل Kubernetes Operator API", "rtl"],
  ["Kubernetes: دليل التثبيت", "rtl"],
  ["2. מדריך", "rtl"],
  ["What שלום means in English", "ltr"],
  ["安装", "ltr"],
  ["2.7", "ltr"],
])("%s reads %s", (text, direction) => {
  expect(directionOf(text)).toBe(direction);
});

test("a long path loses its first folders, and keeps its end", () => {
  const path = "/issues/2/strangers-in-the-landscape/figures/section-02.html";
  expect(wrap(path, FONT, 120, measure).join("")).toBe("…/figures/section-02.html");
  expect(wrap("/issues/2/", FONT, 120, measure)).toEqual(["/issues/2/"]);
});

test("in a crowded book, chapters are labelled, and pages with a dead link are not taken for sections", () => {
  const chapters = Array.from({ length: 20 }, (_, at) => `/chapter${at}/`);
  const site = manual(400);
  site["/"].links.push(...chapters);
  for (const path of chapters) {
    site[path] = { links: [`${path}a`, `${path}b`] };
    site[`${path}a`] = { links: [`${path}gone`] };
    site[`${path}b`] = {};
  }
  const named = labelled(graphOf(site)).labels.map(
    ({ mark }) => new URL(mark.key, "https://site.test").pathname,
  );
  expect(named.filter((path) => path.startsWith("/chapter")).sort()).toEqual(chapters.sort());
});
