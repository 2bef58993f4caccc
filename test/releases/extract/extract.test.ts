// What a release stored with the option `extract` opens as a field.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { toGraph } from "../../../worker/model/graph/graph.ts";
import { projectCrawl } from "../../../worker/model/graph/project.ts";
import { readGraph } from "../../../worker/model/graph/read-graph.ts";
import { readLightGraph } from "../../../worker/model/light/read.ts";
import { parseEvent, replay } from "../../../worker/model/store/events.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { cli, folder } from "../../support/cli.ts";
import { startServer } from "../../support/server.ts";
import { ORIGIN, startPriceList } from "./site.ts";

const pathOf = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const read = (name: string): string => readFileSync(pathOf(name), "utf8");

const PRICES = [["1", "2"], Array(1000).fill("3"), ["4"]];
const TITLES = [["Home"], ["Long"], ["Late"]];

function expectPrices({ graph, nodes }, name = "extracted"): void {
  expect(graph.options.field[0]).toBe(`${name}=b`);
  expect(nodes.map(({ fields }) => fields[name])).toEqual(PRICES);
  expect(nodes.map(({ cut }) => cut)).toEqual([undefined, [`fields.${name}`], undefined]);
  expect([graph.options.extract, ...nodes.map(({ extracted }) => extracted)].filter(Boolean)).toEqual([]);
}

it("opens a saved graph, and leaves a field that had the name as it is", async () => {
  const graph = readGraph(read("graph.saved"));
  expectPrices(graph, "extracted_");
  expect(graph.nodes.map(({ fields }) => fields.extracted)).toEqual(TITLES);
  const { stdout } = await cli(["map", pathOf("graph.saved"), "--format", "csv"]);
  expect(stdout).toMatch(/,fields.extracted_,fields.extracted,cut\r?\n.*,"1\n2",Home,/s);
});

it.each([
  ['"extracted":\\s*\\[', '"extracted":[7,', /nodes\[0\].extracted\[0\] must be text/],
  ['"field":\\s*\\[', '"field":[7,', /field\[0\] must be text/],
])("refuses a saved graph with a damaged %s", (sound, damaged, message) => {
  expect(() => readGraph(read("graph.saved").replace(new RegExp(sound), damaged))).toThrow(message);
});

it("replays a stream of events", () => {
  const store = new MemoryStore();
  for (const line of read("events.ndjson").trim().split("\n")) replay(store, parseEvent(line));
  expectPrices(toGraph(projectCrawl(store)));
});

it("opens a finished job, and resumes a paused one with the same selector", async () => {
  const site = await startPriceList();
  onTestFinished(site.close);
  const data = folder();
  execFileSync("tar", ["xzf", pathOf("data.tar.gz"), "-C", data]);
  const server = await startServer({ data });
  onTestFinished(server.stop);
  const { items } = await server.json("/api/crawls");
  const [paused, done] = items.map(({ id }) => `/api/crawls/${id}`);
  expect(items.map(({ options }) => options.field)).toEqual([["extracted=b"], ["extracted=b", "name=title"]]);

  expectPrices(await server.json(`${done}/graph`));
  const { fields } = await server.json(`${done}/text?url=${ORIGIN}/`);
  expect(fields).toEqual({ extracted: PRICES[0], name: TITLES[0] });
  const [start] = readLightGraph(await server.json(`${done}/tree`)).nodes;
  expect(["extracted" in start, Object.keys(start.fields)]).toEqual([false, ["extracted", "name"]]);

  await server.json(`${paused}/resume`, { method: "POST" });
  await expect.poll(() => server.json(paused), { timeout: 40_000 }).toMatchObject({ state: "done" });
  expectPrices(await server.json(`${paused}/graph`));
  expect(site.count("/long")).toBe(0);
});
