import { type Circle, length, polar, TAU } from "./geometry.ts";
import { DISC_GAP, type Hub } from "./hub.ts";

/** How much of the circle a hub's sections may take; the rest is kept for its own stem. */
const WIDEST_FAN = 4.6;
const WIDEST_SLACK = 0.3;
const SEARCH_STEPS = 7;

/** A section laid out by itself: its hub at the origin, its stem arriving from the left. */
interface Spray {
  hub: Hub;
  discs: Circle[];
  arms: Arm[];
}

interface Arm {
  spray: Spray;
  angle: number;
  reach: number;
}

/**
 * Gives every section a wedge of its own, narrower than a half plane. Such wedges are convex and
 * apart, so nothing overlaps or crosses, whatever the tree.
 */
export function seed(root: Hub): void {
  place(sprayOf(root), 0);
}

function place({ hub, arms }: Spray, heading: number): void {
  for (const { spray, angle, reach } of arms) {
    Object.assign(spray.hub, polar(hub, heading + angle, reach));
    place(spray, heading + angle);
  }
}

function sprayOf(hub: Hub): Spray {
  const discs = [{ x: 0, y: 0, r: hub.r + DISC_GAP / 2 }];
  const arms = hub.hubs.length > 0 ? fanOut(hub, hub.hubs.map(sprayOf)) : [];
  for (const { spray, angle, reach } of arms) {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    for (const { x, y, r } of spray.discs) {
      discs.push({ x: (x + reach) * cos - y * sin, y: (x + reach) * sin + y * cos, r });
    }
  }
  return { hub, discs, arms };
}

interface Wedge {
  spray: Spray;
  reach: number;
  from: number;
  to: number;
}

function fanOut(hub: Hub, sprays: Spray[]): Arm[] {
  const fan = hub.parent ? WIDEST_FAN : TAU;
  const wedges = tightest(hub, sprays, fan);
  const spare = (fan - widthOf(wedges)) / wedges.length;
  const slack = hub.parent ? Math.min(spare, WIDEST_SLACK) : spare;
  let edge = -(widthOf(wedges) + slack * wedges.length) / 2;
  return wedges.map(({ spray, reach, from, to }) => {
    const angle = edge + slack / 2 - from;
    edge += to - from + slack;
    return { spray, angle, reach };
  });
}

/** Moves the sections outwards until their wedges fit in the fan. */
function tightest(hub: Hub, sprays: Spray[], fan: number): Wedge[] {
  const starts = sprays.map((spray) => {
    const behind = spray.discs.reduce((most, { x, r }) => Math.max(most, r - x), 0);
    const breadth = spray.discs.reduce((most, { y, r }) => Math.max(most, Math.abs(y) + r), 0);
    // Distances in proportion to the root of the breadth give the least stem in all.
    return { spray, nearest: hub.r + DISC_GAP / 2 + behind, pace: Math.sqrt(breadth) };
  });
  const wedgesAt = (push: number): Wedge[] =>
    starts.map(({ spray, nearest, pace }) => wedgeOf(spray, Math.max(nearest, push * pace)));

  let near = 0;
  let far = 4;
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
  for (const { x, y, r } of spray.discs) {
    const angle = Math.atan2(y, x + reach);
    const half = Math.asin(r / length(x + reach, y));
    from = Math.min(from, angle - half);
    to = Math.max(to, angle + half);
  }
  return { spray, reach, from, to };
}

function widthOf(wedges: Wedge[]): number {
  return wedges.reduce((sum, { from, to }) => sum + to - from, 0);
}
