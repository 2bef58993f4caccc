import { expect, test } from "vitest";
import { graphToSvg } from "../../../web/map/export/svg.ts";
import { buildScene } from "../../../web/map/scene/build-scene.ts";
import { colouringOf } from "../../../web/map/scene/encodings.ts";
import type { Mark } from "../../../web/map/scene/scene.ts";
import { crawled, manual } from "../../model/editions/sites.ts";
import { bilingualSite } from "../../support/bilingual-site.ts";
import { at, pathOf } from "../../support/crawl.ts";

const built = (graph, options = {}) => buildScene(graph, { sizeBy: "bytes", ...options });
const pathsOf = (marks: Mark[]) => marks.filter(({ id }) => id !== null).map(({ key }) => pathOf(key));

test("another edition is quiet, but for its front and what is broken in it", async () => {
  const { marks } = built(await crawled(bilingualSite()));
  const loud = pathsOf(marks.filter(({ isQuiet }) => !isQuiet));
  expect(loud.filter((path) => path.startsWith("/ar/"))).toEqual(["/ar/", "/ar/prices"]);
  expect(loud).toHaveLength(11 + 2);
});

test("the ring of a page that holds an error is not faint in another edition", async () => {
  const svg = graphToSvg(await crawled(bilingualSite()));
  expect(svg).toMatch(/<g fill="none" stroke="#ff5d6c"[^>]* stroke-opacity="1">\n<ellipse/);
});

test("each edition's branch has its name, also within another edition", async () => {
  const graph = await crawled(manual());
  const fronts = built(graph).marks.filter(({ isFront }) => isFront);
  expect(fronts.map(({ label }) => label).sort()).toEqual(["1.0", "1.0", "2.0", "2.0", "Deutsch"]);
  expect(graphToSvg(graph).match(/font-weight="700"[^>]*>(Deutsch|[12]\.0)</g)).toHaveLength(5);
});

test("a chosen edition is drawn in full, with only the way to it", async () => {
  const { marks } = built(await crawled(manual()), { onlyEdition: "de/2.0" });
  const paths = pathsOf(marks);
  expect(paths.filter((path) => !path.startsWith("/de/docs/2.0/"))).toEqual(["/", "/de/"]);
  expect([paths.length, marks[0].size]).toEqual([6, 6]);
  expect(marks.filter(({ isQuiet }) => isQuiet)).toEqual([]);
});

test("a focus on an edition puts it in full view", async () => {
  const graph = await crawled(bilingualSite());
  const { marks } = built(graph, { focus: at(graph.nodes, "/ar/").id });
  expect(marks.map(({ isQuiet }) => isQuiet)).toEqual(Array(10).fill(false));
});

test("by section, a page has the colour of its twin", async () => {
  const graph = await crawled(bilingualSite());
  const { classes, classOf } = colouringOf(graph, "section");
  const sectionOf = (path) => classes[classOf(at(graph.nodes, path).id)].label;
  expect(["/ar/services/eyes", "/ar/news/", "/ar/contact"].map(sectionOf)).toEqual([
    "Services",
    "News",
    "Other",
  ]);
});

test("the one edition that was crawled is in full view, though it is not the start page's", async () => {
  const { marks } = built(await crawled(bilingualSite(), { edition: "ar" }));
  expect(marks.map(({ isQuiet }) => isQuiet)).toEqual(Array(11).fill(false));
});
