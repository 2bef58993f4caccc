import type { Work } from "../../work.ts";
import type { PageLinks } from "./page-links.ts";

const DAMPING = 0.85;
/** The rank of a page that no link leads to. */
export const LEAST_RANK = 1 - DAMPING;
const MOST_ROUNDS = 100;
/** The rounds end when the ranks, whose mean is 1, change by less than this on average. */
const TOLERANCE = 0.0001;
/** A round over this many pages is about as much work as one step elsewhere. */
const PAGES_PER_STEP = 100;

/** Each page's PageRank, scaled to a mean of 1. */
export function* rankPages(links: PageLinks): Work<Float64Array> {
  const rank = new Float64Array(links.count).fill(1);
  for (let round = 0; round < MOST_ROUNDS && passOn(rank, links) > TOLERANCE * links.count; round++) {
    yield 1 + links.count / PAGES_PER_STEP;
  }
  return rank;
}

/** One round, in which each page shares out its rank. Returns by how much the ranks changed in all. */
function passOn(rank: Float64Array, links: PageLinks): number {
  const received = links.received((page) => (rank[page] ?? 0) / (links.countFrom(page) || 1));
  // A page without links shares its rank among all.
  const unshared = rank.reduce((sum, own, page) => (links.countFrom(page) === 0 ? sum + own : sum), 0);
  let change = 0;
  rank.forEach((before, page) => {
    const after = LEAST_RANK + DAMPING * ((received[page] ?? 0) + unshared / rank.length);
    change += Math.abs(after - before);
    rank[page] = after;
  });
  return change;
}
