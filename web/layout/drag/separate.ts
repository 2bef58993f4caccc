import { boxAround, clamp, distance, length } from "../geometry.ts";
import { Grid } from "../grid.ts";
import type { Particle } from "./cluster.ts";

const CELL = 64;
/** The room that is kept between two discs, and around a page, in map units. */
const GAP = { discs: 6, page: 1.5 };
/** Pairs that are this near to touching are watched too, since a push may bring them together. */
const MARGIN = 6;
/** A push that is smaller than this is not worth another pass. */
const NEGLIGIBLE = 0.1;

interface Pair {
  a: Particle;
  b: Particle;
  least: number;
}

/**
 * Moves overlapping particles apart, in at most so many passes. Returns whether they were clear already.
 *
 * d3's own collision force cannot let a page lie on its own disc, and it leaves overlaps where springs press.
 */
export function separate(solids: Particle[], passes: number): boolean {
  const pairs = nearPairs(solids);
  for (let pass = 0; pass < passes; pass++) {
    let deepest = 0;
    for (const pair of pairs) deepest = Math.max(deepest, pushApart(pair));
    if (deepest < NEGLIGIBLE) return pass === 0;
  }
  return false;
}

function nearPairs(solids: Particle[]): Pair[] {
  const grid = new Grid<Particle>(CELL);
  const pairs: Pair[] = [];
  for (const a of solids) {
    const near = new Set<Particle>();
    grid.some(boxAround(a, a.r + GAP.discs + MARGIN), (b) => {
      if (distance(a, b) < a.r + b.r + GAP.discs + MARGIN && a.disc !== b && b.disc !== a) near.add(b);
      return false;
    });
    grid.add(a, boxAround(a, a.r));
    for (const b of near) {
      if (a.fx !== undefined && b.fx !== undefined) continue;
      // Two that the layout put closer than the gap may stay so, or a touch would ripple through the map.
      const gap = clamp(
        distance(a.home, b.home) - a.r - b.r,
        2 * NEGLIGIBLE,
        a.disc || b.disc ? GAP.page : GAP.discs,
      );
      pairs.push({ a, b, least: a.r + b.r + gap });
    }
  }
  return pairs;
}

/** Returns how deep the overlap was. */
function pushApart({ a, b, least }: Pair): number {
  // Two particles at the very same point still need a direction.
  const dx = b.x - a.x || 1e-6;
  const dy = b.y - a.y;
  const apart = length(dx, dy);
  if (apart >= least) return 0;
  const push = (least - apart) / apart;
  const shareOfA = a.fx !== undefined ? 0 : b.fx !== undefined ? 1 : b.mass / (a.mass + b.mass);
  a.x -= dx * push * shareOfA;
  a.y -= dy * push * shareOfA;
  b.x += dx * push * (1 - shareOfA);
  b.y += dy * push * (1 - shareOfA);
  return least - apart;
}
