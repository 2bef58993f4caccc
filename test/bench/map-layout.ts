// node test/run-ts.mjs test/bench/map-layout.ts [GRAPH.json ...]
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Graph } from "../../worker/model/graph/graph.ts";
import { crossings, laidOut, overlaps } from "../support/graphs/map-faults.ts";
import { graphOf, SHAPES } from "../support/graphs/site-shapes.ts";

/** The first runs in a process include compiling the code; a streaming crawl lays out dozens of times. */
const RUNS = { small: 25, large: 5 };
const BUDGETS_MS = new Map([
  [300, 50],
  [3000, 500],
  [10_000, 1500],
]);

function cpuMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

/** From the graph to positions: parents, groups, names, packing and simulation. */
function measure(name: string, graph: Graph) {
  const runs = graph.nodes.length <= 300 ? RUNS.small : RUNS.large;
  // A copy each time, since what is derived from a graph is remembered.
  const times = Array.from({ length: runs }, () => cpuMs(() => laidOut({ ...graph })));
  const median = times.toSorted((a, b) => a - b)[Math.floor(runs / 2)];
  const budget = [...BUDGETS_MS].find(([pages]) => graph.nodes.length <= pages)?.[1] ?? Infinity;
  const scene = laidOut(graph);
  const faults = { overlaps: overlaps(scene), crossings: crossings(scene) };
  const met = median <= budget && faults.overlaps + faults.crossings === 0;
  if (!met) process.exitCode = 1;
  return { name, pages: graph.nodes.length, ...faults, "first ms": times[0], "median ms": median, met };
}

const files = process.argv.slice(2);
const rows = files.map((file) => measure(basename(file), JSON.parse(readFileSync(file, "utf8"))));
for (const pages of files.length > 0 ? [] : BUDGETS_MS.keys()) {
  for (const [name, shape] of Object.entries(SHAPES)) rows.push(measure(name, graphOf(shape(pages), pages)));
}
console.table(rows);
