import type { Work } from "../../work.ts";
import { HEAVY_STEP } from "../../work.ts";
import type { CrawlData } from "../crawl-data.ts";

const DAMPING = 0.85;
/** The rank of a page that no link leads to. */
export const LEAST_RANK = 1 - DAMPING;
const MOST_ROUNDS = 100;
/** The rounds end when the ranks, whose mean is 1, change by less than this on average. */
const TOLERANCE = 0.0001;

/**
 * Each node's PageRank over the graph's edges, scaled to a mean of 1. `nodeOf` gives the node that a link to
 * an entry means, and a negative number for none.
 */
export function* rankPages(data: CrawlData, nodeOf: Int32Array): Work<Float64Array> {
  const count = data.nodeCount;
  const targets: Targets = { runs: [], ends: new Int32Array(count), counts: new Int32Array(count) };
  for (const { id } of data.nodes()) {
    const clicked = data.links(id).map(({ to, kind }) => (kind === "page" ? (nodeOf[to] ?? -1) : -1));
    addTargets(targets, nodeOf[id] ?? 0, Int32Array.from(clicked).sort());
    yield;
  }

  const rank = new Float64Array(count).fill(1);
  for (let round = 0; round < MOST_ROUNDS && passOn(rank, targets) > TOLERANCE * count; round++) {
    yield HEAVY_STEP + targets.runs.length / 1000;
  }
  return rank;
}

/**
 * The pages that each page links to, as runs of consecutive ids. A menu's pages are found together and get
 * such ids, so a menu of any length costs a page two numbers.
 */
interface Targets {
  /** The first id of each run, and the one after its last. */
  runs: number[];
  /** By page: where its runs end, and how many pages they hold. */
  ends: Int32Array;
  counts: Int32Array;
}

function addTargets({ runs, ends, counts }: Targets, source: number, sorted: Int32Array): void {
  let last = -2;
  let count = 0;
  for (const target of sorted) {
    if (target < 0 || target === source || target === last) continue;
    if (target === last + 1) runs[runs.length - 1] = target + 1;
    else runs.push(target, target + 1);
    last = target;
    count++;
  }
  ends[source] = runs.length;
  counts[source] = count;
}

/** One round, in which each page shares out its rank. Returns by how much the ranks changed in all. */
function passOn(rank: Float64Array, { runs, ends, counts }: Targets): number {
  // A share is added where a run begins and taken off where it ends, so a running sum gives what each page gets.
  const steps = new Float64Array(rank.length + 1);
  let unshared = 0;
  let at = 0;
  rank.forEach((own, page) => {
    if (!counts[page]) unshared += own;
    const share = own / (counts[page] || 1);
    for (const end = ends[page] ?? 0; at < end; at++) {
      const edge = runs[at] ?? 0;
      steps[edge] = (steps[edge] ?? 0) + (at % 2 === 0 ? share : -share);
    }
  });

  let received = unshared / rank.length;
  let change = 0;
  rank.forEach((before, page) => {
    received += steps[page] ?? 0;
    const after = LEAST_RANK + DAMPING * received;
    change += Math.abs(after - before);
    rank[page] = after;
  });
  return change;
}
