import { length, rotated, TAU } from "../geometry.ts";
import { compact } from "./compact.ts";
import { DISC_GAP, type Hub, type Subtree } from "./hub.ts";

/** The angle, in radians, that a hub's subtrees may fill. The rest is kept free for the hub's own stem. */
const WIDEST_FAN = 4.6;
/** The widest angle between neighbouring wedges, except at the root, where they fill the whole circle. */
const WIDEST_SLACK = 0.3;
const SEARCH_STEPS = 5;

/** The sector that a subtree covers, seen from the hub, when the subtree lies `reach` to the hub's right. */
interface Wedge {
  subtree: Subtree;
  reach: number;
  /** The angles of the sector's two edges. */
  from: number;
  to: number;
}

/**
 * Gives a hub's subtrees their first positions, fanned out around it, and joins them into one subtree.
 *
 * Each subtree is moved to the right of the hub, and then rotated into a wedge of its own. It lay wholly on
 * one side of the hub, so its wedge is narrower than half a turn and therefore convex: every line between its
 * discs stays inside. Wedges do not overlap, so nothing overlaps or crosses, whatever the tree.
 */
export function seed(hub: Hub, subtrees: Subtree[]): Subtree {
  const fan = hub.parent ? WIDEST_FAN : TAU;
  const wedges = tightest(hub, subtrees, fan);
  const spare = (fan - widthOf(wedges)) / Math.max(1, wedges.length);
  const slack = hub.parent ? Math.min(spare, WIDEST_SLACK) : spare;
  // The fan is centred on the x axis, and so points away from the hub's own stem.
  let edge = -(widthOf(wedges) + slack * wedges.length) / 2;
  for (const { subtree, reach, from, to } of wedges) {
    const angle = edge + slack / 2 - from;
    for (const each of subtree) Object.assign(each, rotated({ x: each.x + reach, y: each.y }, angle));
    edge += to - from + slack;
  }
  compact(hub, subtrees);
  return [hub, ...subtrees.flat()];
}

/**
 * Finds about the least distance at which all the wedges fit in the fan. A subtree that is further away
 * covers a narrower angle, so this doubles the distance until they fit, and then bisects.
 */
function tightest(hub: Hub, subtrees: Subtree[], fan: number): Wedge[] {
  const starts = subtrees.map((subtree) => {
    // How far the subtree extends back towards the hub. It must be at least that far out to clear the hub.
    const behind = subtree.reduce((most, { x, r }) => Math.max(most, r - x), 0);
    return { subtree, nearest: hub.r + DISC_GAP + behind };
  });
  const wedgesAt = (reach: number): Wedge[] =>
    starts.map(({ subtree, nearest }) => wedgeOf(subtree, Math.max(nearest, reach)));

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

function wedgeOf(subtree: Subtree, reach: number): Wedge {
  let from = 0;
  let to = 0;
  for (const { x, y, r } of subtree) {
    const angle = Math.atan2(y, x + reach);
    // A circle of radius r at a distance d covers the angle asin(r / d) on each side of its centre.
    const half = Math.asin((r + DISC_GAP / 2) / length(x + reach, y));
    from = Math.min(from, angle - half);
    to = Math.max(to, angle + half);
  }
  return { subtree, reach, from, to };
}

function widthOf(wedges: Wedge[]): number {
  return wedges.reduce((sum, { from, to }) => sum + to - from, 0);
}
