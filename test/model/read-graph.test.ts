import { expect, test } from "vitest";
import { readGraph, refuseIfTooLarge } from "../../worker/model/graph/read-graph.ts";
import { sampleFinding, sampleGraph } from "../support/graphs/sample-graph.ts";

const graph = sampleGraph({ "/": {}, "/a": {} }, { findings: [sampleFinding("/b")] });
const saved = JSON.stringify(graph);

function edited(edit) {
  const copy = structuredClone(graph);
  edit(copy);
  return JSON.stringify(copy);
}

test("a graph reads the same after an editor has indented it and added a BOM and CRLF", () => {
  expect(readGraph(saved)).toEqual(graph);
  expect(readGraph(`\uFEFF${JSON.stringify(graph, null, 2).replaceAll("\n", "\r\n")}\r\n`)).toEqual(graph);
});

test.each([
  ["is empty", " \n"],
  ["is not JSON", "url,title\n"],
  ["cut short", saved.slice(0, -9)],
  ["NDJSON", '{"type":"start"}\n{"type":"end"}\n'],
  ["not a sitelume graph", '{"name":"a package"}'],
  ["has version 2", edited((copy) => Object.assign(copy.graph, { version: 2 }))],
  ["edges[0].target must be the index of one of the 2 nodes", edited((copy) => copy.edges[0].target++)],
  ["nodes[1].resources[0]", edited((copy) => copy.nodes[1].resources.push(0))],
  ["nodes[0].id must be 0", edited((copy) => copy.nodes.reverse())],
  ["nodes[1].parent", edited((copy) => copy.nodes[1].parent++)],
  ["nodes[1].url must be a web address", saved.replace("https://site.test/a", "javascript:void 0")],
  ["graph.findings[0].from must be a list", edited((copy) => delete copy.graph.findings[0].from)],
])("a wrong file is refused with its flaw: %s", (flaw, text) => {
  expect(() => readGraph(text)).toThrow(flaw);
});

test("a file past the limit is refused by its size", () => {
  expect(() => refuseIfTooLarge(600e6)).toThrow("at most 500 MB");
});
