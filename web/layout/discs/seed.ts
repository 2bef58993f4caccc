import { length, TAU, turned } from "../geometry.ts";
import { tuck } from "./compact.ts";
import type { Spray } from "./hub.ts";
import { DISC_GAP, type Hub } from "./hub.ts";

/** How much of the circle a hub's sections may take; the rest is kept for its own stem. */
const WIDEST_FAN = 4.6;
const WIDEST_SLACK = 0.3;
const SEARCH_STEPS = 5;

interface Wedge {
  spray: Spray;
  reach: number;
  from: number;
  to: number;
}

/**
 * Joins sections to their hub, each in a wedge of its own that is narrower than a half plane.
 * Such wedges are convex and apart, so nothing overlaps or crosses, whatever the tree.
 */
export function seed(hub: Hub, sprays: Spray[]): Spray {
  const fan = hub.parent ? WIDEST_FAN : TAU;
  const wedges = tightest(hub, sprays, fan);
  const spare = (fan - widthOf(wedges)) / Math.max(1, wedges.length);
  const slack = hub.parent ? Math.min(spare, WIDEST_SLACK) : spare;
  let edge = -(widthOf(wedges) + slack * wedges.length) / 2;
  for (const { spray, reach, from, to } of wedges) {
    const angle = edge + slack / 2 - from;
    for (const each of spray) Object.assign(each, turned({ x: each.x + reach, y: each.y }, angle));
    edge += to - from + slack;
  }
  tuck(hub, sprays);
  return [hub, ...sprays.flat()];
}

/** Moves the sections outwards until their wedges fit in the fan. */
function tightest(hub: Hub, sprays: Spray[], fan: number): Wedge[] {
  const starts = sprays.map((spray) => {
    const behind = spray.reduce((most, { x, r }) => Math.max(most, r - x), 0);
    return { spray, nearest: hub.r + DISC_GAP + behind };
  });
  const wedgesAt = (reach: number): Wedge[] =>
    starts.map(({ spray, nearest }) => wedgeOf(spray, Math.max(nearest, reach)));

  let near = 0;
  let far = hub.r;
  while (widthOf(wedgesAt(far)) > fan) [near, far] = [far, 2 * far];
  for (let step = 0; near > 0 && step < SEARCH_STEPS; step++) {
    const middle = (near + far) / 2;
    if (widthOf(wedgesAt(middle)) > fan) near = middle;
    else far = middle;
  }
  return wedgesAt(far);
}

function wedgeOf(spray: Spray, reach: number): Wedge {
  let from = 0;
  let to = 0;
  for (const { x, y, r } of spray) {
    const angle = Math.atan2(y, x + reach);
    const half = Math.asin((r + DISC_GAP / 2) / length(x + reach, y));
    from = Math.min(from, angle - half);
    to = Math.max(to, angle + half);
  }
  return { spray, reach, from, to };
}

function widthOf(wedges: Wedge[]): number {
  return wedges.reduce((sum, { from, to }) => sum + to - from, 0);
}
