import { forceSimulation, forceX, forceY } from "d3-force";
import type { Spray } from "../discs/hub.ts";
import { DISC_GAP, type Hub } from "../discs/hub.ts";
import { boundsOf, type Circle, clamp, length, type Point } from "../geometry.ts";
import type { Body } from "./body.ts";
import { isTangled } from "./contacts.ts";
import { forceClearance } from "./force-clearance.ts";
import { forceReel } from "./force-stem.ts";

/** The width of a usual window, in heights. */
export const LANDSCAPE = 1.4;
const ALPHA = { first: 0.6, last: 0.03 };
/** At this many ticks; a shorter run pulls harder. */
const REEL = { strength: 0.2, ticks: 60 };
const GRAVITY = { section: 0.01, map: 0.02, reshaping: 0.12, mostSkew: 0.4 };
/** In map units a tick. A whole run may carry a disc over `shareOfReach` of the spray. */
const SPEED = { least: 12, most: 30, shareOfReach: 0.7 };
/** A stem is longer by this much of the radius that the sections at its end would fill. */
const STEM = { least: 20, aRadius: 1.35 };

/** Draws a spray's wedges together with d3-force. If that should tangle it, the seed stands. */
export function relax(spray: Spray, ticks: number, room: number): void {
  const reach = spray.reduce((most, { x, y, r }) => Math.max(most, length(x, y) + r), 0);
  const bodies = bodiesOf(spray, reach, room);
  const all = [...bodies.values()];
  const gravity = gravityFor(spray);
  const topSpeed = clamp((SPEED.shareOfReach * reach) / ticks, SPEED.least, SPEED.most);
  forceSimulation(all)
    .stop()
    .alpha(ALPHA.first)
    .alphaDecay(1 - (ALPHA.last / ALPHA.first) ** (1 / ticks))
    .force("reel", forceReel(all, REEL.strength * Math.sqrt(REEL.ticks / ticks)))
    .force("x", forceX().strength(gravity.x))
    .force("y", forceY().strength(gravity.y))
    .force("clearance", forceClearance(all, room, topSpeed))
    .tick(ticks);

  if (isTangled(all)) return;
  for (const [hub, { x, y }] of bodies) Object.assign(hub, { x, y });
}

/** A section is drawn into a ball; the whole map is pressed towards the shape of a screen. */
function gravityFor(spray: Spray): Point {
  if (spray[0]?.parent) return { x: GRAVITY.section, y: GRAVITY.section };
  const { left, top, right, bottom } = boundsOf(spray);
  const skew = clamp(
    Math.log((right - left) / (bottom - top) / LANDSCAPE),
    -GRAVITY.mostSkew,
    GRAVITY.mostSkew,
  );
  return { x: GRAVITY.map + GRAVITY.reshaping * skew, y: GRAVITY.map - GRAVITY.reshaping * skew };
}

/** The spray's own hub is pinned, and so is a stand-in for its parent, whose stem keeps the way in clear. */
function bodiesOf(spray: Spray, reach: number, room: number): Map<Hub, Body> {
  const bodies = new Map<Hub, Body>();
  function add(hub: Hub, { x, y, r }: Circle, parent: Body | null, isPinned: boolean): Body {
    const rest = (parent?.r ?? 0) + r + STEM.least * room + STEM.aRadius * Math.sqrt(areaBelow(hub));
    const [fx, fy] = isPinned ? [x, y] : [null, null];
    const body = { index: bodies.size, x, y, r, vx: 0, vy: 0, fx, fy, parent, rest };
    bodies.set(hub, body);
    return body;
  }
  const [own, ...others] = spray;
  const standIn = own?.parent ? add({ ...own, hubs: [] }, { x: -2 * reach, y: 0, r: 0 }, null, true) : null;
  if (own) add(own, own, standIn, true);
  for (const hub of others) add(hub, hub, (hub.parent && bodies.get(hub.parent)) ?? null, false);
  return bodies;
}

function areaBelow({ hubs }: Hub): number {
  return hubs.reduce((sum, hub) => sum + (hub.r + DISC_GAP) ** 2 + areaBelow(hub), 0);
}
