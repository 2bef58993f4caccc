import { Readable } from "node:stream";
import { instance } from "@viz-js/viz";
import { parse as parseCsv } from "csv-parse/sync";
import fc from "fast-check";
import Graphology from "graphology";
import { parse as parseGraphml } from "graphology-graphml";
import { SaxesParser } from "saxes";
import { parseSitemap } from "sitemap";
import { expect, test } from "vitest";
import { csvRow } from "../../worker/model/csv/write.ts";
import { FORMATS } from "../../worker/model/exports/formats.ts";
import { viewOf } from "../../worker/model/graph/graph.ts";
import { SITE, sampleFinding, sampleGraph } from "../support/graphs/sample-graph.ts";

const HOSTILE = `=1+1, "a" \\N <b>&amp;</b> ]]> é😀 \\`;
const graph = sampleGraph(
  {
    "/": { title: HOSTILE },
    "/a?x=1&y=2": { aliases: [`${SITE}/old`, `${SITE}/older`] },
    "/gone": { title: "", status: 404, verdict: "broken", bytes: null },
    "/lost": { depth: null, parent: null },
  },
  {
    findings: [sampleFinding("/gone")],
    resources: [{ url: `${SITE}/a.png`, kind: "image", verdict: "ok", status: 200, bytes: 5 }],
  },
);
graph.edges.push({ source: 1, target: 0 });

const written = (format, from = graph, warn = undefined) =>
  [...FORMATS[format].write(viewOf(from), warn)].join("");
const listedIn = async (xml) => (await parseSitemap(Readable.from([xml]))).map(({ url }) => url);
const viz = await instance();

test("NDJSON holds the whole graph between a start and an end", () => {
  const records = written("ndjson")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const all = (wanted) => records.filter(({ type }) => type === wanted).map(({ type, ...rest }) => rest);
  expect(records[0]).toMatchObject({ type: "start", version: 1 });
  expect(records.at(-1)).toEqual({ type: "end", stop: "complete", pending: 0, ms: 100 });
  const header = { ...all("start")[0], ...all("end")[0] };
  expect({ ...header, resources: all("resource"), findings: all("finding") }).toEqual(graph.graph);
  expect([all("node"), all("edge")]).toEqual([graph.nodes, graph.edges]);
});

test("CSV has a row for each page, and no formula", () => {
  const rows = parseCsv(written("csv"), { columns: true });
  expect(rows.map(({ url }) => url)).toEqual(graph.nodes.map(({ url }) => url));
  expect(rows[0]).toMatchObject({ title: `'${HOSTILE}`, parent: "", linksIn: "1", linksOut: "2" });
  expect(rows[1].aliases).toBe(`${SITE}/old\n${SITE}/older`);
  expect(rows[2]).toMatchObject({ status: "404", verdict: "broken", bytes: "", depth: "1" });
});

test("any text survives a CSV cell, and negative numbers stay numbers", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a=+-@,;"\r\n\t é') });
  fc.assert(
    fc.property(text, (cell) => {
      const [[read, number]] = parseCsv(csvRow([cell, -1]));
      expect([read.replace(/^'/, ""), number]).toEqual([cell, "-1"]);
      expect(read).not.toMatch(/^\s*[=+@-]/);
    }),
  );
});

test("Graphviz draws every page and link, with titles as they were written", () => {
  const { objects, edges } = viz.renderJSON(written("dot"));
  const drawn = [];
  const svg = new SaxesParser();
  svg.on("text", (text) => drawn.push(text));
  svg.write(viz.renderString(written("dot"), { format: "svg" })).close();
  expect(drawn).toEqual(expect.arrayContaining([HOSTILE, "Page /a?x=1&y=2", `${SITE}/gone`, "Page /lost"]));
  expect(objects[2]).toMatchObject({ URL: `${SITE}/gone`, color: "red", status: "404" });
  expect(edges.map(({ tail, head }) => ({ source: tail, target: head }))).toEqual(graph.edges);
});

test("graphology reads GraphML with typed attributes", () => {
  const read = parseGraphml(Graphology, written("graphml"));
  expect([read.type, read.order, read.size]).toEqual(["directed", 4, 3]);
  expect(read.getNodeAttributes("0")).toMatchObject({ title: HOSTILE, depth: 0, bytes: 10_000 });
  expect(read.getNodeAttributes("3")).not.toHaveProperty("depth");
  expect(read.hasDirectedEdge("1", "0")).toBe(true);
});

test("no title can break GraphML or DOT", () => {
  const title = fc.string({ unit: fc.constantFrom(...'a<>&"\\\0\x1b\n\uffff];', "\ud800") });
  fc.assert(
    fc.property(title, (title) => {
      const one = sampleGraph({ "/": { title } });
      expect(() => new SaxesParser().write(written("graphml", one)).close()).not.toThrow();
      expect(viz.renderJSON(written("dot", one)).objects).toHaveLength(1);
    }),
  );
});

test("a sitemap lists only the pages that are fine", async () => {
  expect(await listedIn(written("sitemap"))).toEqual([`${SITE}/`, `${SITE}/a?x=1&y=2`, `${SITE}/lost`]);
  const findings = [
    sampleFinding("/twin", [], { kind: "duplicate" }),
    sampleFinding("/soft", [], { kind: "soft-404" }),
  ];
  const unfit = sampleGraph(
    { "/": {}, "/twin": {}, "/soft": {}, "/accepted": { status: 403 } },
    { findings },
  );
  expect(await listedIn(written("sitemap", unfit))).toEqual([`${SITE}/`]);
});

test("a sitemap stops at 50,000 pages and says how many it left out", () => {
  const large = sampleGraph(Object.fromEntries(Array.from({ length: 50_003 }, (_, n) => [`/${n}`, {}])));
  const warnings = [];
  const xml = written("sitemap", large, (warning) => warnings.push(warning));
  expect(xml.match(/<loc>/g)).toHaveLength(50_000);
  expect(warnings).toEqual([expect.stringContaining("Pages left out: 3,")]);
  expect(xml).toContain(`<!-- ${warnings[0]} -->`);
});
