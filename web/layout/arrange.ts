import { DISC_GAP, type Hub, type Subtree } from "./discs/hub.ts";
import { seed } from "./discs/seed.ts";
import { type Body, contactsOf, isTangled } from "./forces/contacts.ts";
import { LANDSCAPE, relax } from "./forces/relax.ts";
import { clamp, rotated } from "./geometry.ts";

/** A map with more hubs than this has each subtree relaxed by itself, before it is joined to its parent. */
const MOST_HUBS_AT_ONCE = 160;
/** A smaller subtree gains little from a simulation, and a larger one would take too long. */
const SIMULATED_HUBS = { least: 5, most: 2500 };
/**
 * The budget for all simulations, where one unit is one tick of one hub. A budget of time would draw a
 * different picture on a slower machine.
 */
const WORK = { least: 3000, perDot: 15 };
const TICKS = { least: 16, most: 60 };
/** A map that needs more keeps its starting positions. Relaxing only some of its subtrees would gain little. */
const MOST_HUBS_PER_TICK = 12_000;
const MOST_HUBS_DRAWN_IN = 300;
const ROTATIONS = 24;

/**
 * Places every hub, with the root at the origin. It works from the leaves up: `seed` joins a hub's finished
 * subtrees without overlaps, and `relax` then pulls them closer together. `room` scales the gaps between
 * discs.
 */
export function arrange(root: Hub, dotCount: number, room: number): void {
  const simulated = subtreesToSimulate(root);
  const hubsPerTick = [...simulated.values()].reduce((sum, count) => sum + count, 0);
  const ticks = Math.floor(
    clamp(Math.max(WORK.least, WORK.perDot * dotCount) / hubsPerTick, TICKS.least, TICKS.most),
  );

  function subtreeOf(hub: Hub): Subtree {
    const subtree = seed(hub, hub.hubs.map(subtreeOf));
    if (hub === root) rotateToLandscape(subtree);
    if (simulated.has(hub)) relax(subtree, ticks, room);
    return subtree;
  }
  const map = subtreeOf(root);
  if (map.length <= MOST_HUBS_DRAWN_IN) drawIn(map);
  rotateToLandscape(map);
}

/** The hubs whose subtrees are relaxed, each with the number of hubs in its subtree. */
function subtreesToSimulate(root: Hub): Map<Hub, number> {
  const counts = new Map<Hub, number>();
  function count(hub: Hub): number {
    const total = hub.hubs.reduce((sum, each) => sum + count(each), 1);
    counts.set(hub, total);
    return total;
  }
  const isLarge = count(root) > MOST_HUBS_AT_ONCE;
  const isWorthIt = ([hub, total]: [Hub, number]): boolean =>
    total <= SIMULATED_HUBS.most && (hub === root || (isLarge && total >= SIMULATED_HUBS.least));
  const worthy = [...counts].filter(isWorthIt);
  const hubsPerTick = worthy.reduce((sum, [, total]) => sum + total, 0);
  return new Map(hubsPerTick <= MOST_HUBS_PER_TICK ? worthy : []);
}

/** Tries rotations over half a turn, and applies the one that fits the smallest landscape window. */
function rotateToLandscape(subtree: Subtree): void {
  let best = { angle: 0, height: Infinity };
  for (let step = 0; step < ROTATIONS; step++) {
    const angle = (step * Math.PI) / ROTATIONS;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const height = Math.max(extentAlong(subtree, cos, -sin) / LANDSCAPE, extentAlong(subtree, sin, cos));
    // Only a clear gain counts, so that rounding errors never choose between two equally good angles.
    if (height < 0.999 * best.height) best = { angle, height };
  }
  for (const hub of subtree) Object.assign(hub, rotated(hub, best.angle));
}

/** The width of a subtree, measured along the unit vector (`dx`, `dy`). */
function extentAlong(subtree: Subtree, dx: number, dy: number): number {
  let least = Infinity;
  let most = -Infinity;
  for (const { x, y, r } of subtree) {
    least = Math.min(least, x * dx + y * dy - r);
    most = Math.max(most, x * dx + y * dy + r);
  }
  return most - least;
}

/** A branch is drawn in if it has this share of the area of the map's discs. */
const LEAST_SHARE = 0.25;
const STEPS = 12;
/** What is left between the branch and the rest, for labels. */
const CLEARANCE = { discs: 4 * DISC_GAP, stem: DISC_GAP };

/**
 * Springs cannot pull a heavy branch close, so a site that is mostly one or two sections would have its start
 * page far out. This slides each such branch along its stem, as one piece, until it meets something.
 */
function drawIn(map: Subtree): void {
  const least = LEAST_SHARE * (map[0]?.areaBelow ?? 0);
  const bodies = new Map<Hub | null, Body>();
  for (const [index, hub] of map.entries()) {
    const { x, y, r } = hub;
    bodies.set(hub, {
      index,
      x,
      y,
      r,
      vx: 0,
      vy: 0,
      fx: null,
      fy: null,
      rest: 0,
      parent: bodies.get(hub.parent) ?? null,
    });
  }
  for (const hub of map.toReversed()) {
    if (hub.areaBelow + hub.r ** 2 < least) continue;
    const branch = [hub];
    for (const each of branch) branch.push(...each.hubs);
    slide(
      branch.flatMap((each) => bodies.get(each) ?? []),
      [...bodies.values()],
    );
  }
  for (const [hub, { x, y }] of bodies) Object.assign(hub ?? {}, { x, y });
}

function slide(branch: Body[], all: Body[]): void {
  const [head] = branch;
  if (!head?.parent) return;
  const step = { x: (head.parent.x - head.x) / STEPS, y: (head.parent.y - head.y) / STEPS };
  const moving = new Set(branch);
  function move(steps: number): void {
    for (const body of branch)
      Object.assign(body, { x: body.x + steps * step.x, y: body.y + steps * step.y });
  }
  const isBlocked = (): boolean =>
    contactsOf(all, CLEARANCE.discs).discs.some(({ a, b }) => moving.has(a) !== moving.has(b)) ||
    contactsOf(all, CLEARANCE.stem).stems.some(
      ({ to, disc }) => to !== head && moving.has(to) !== moving.has(disc),
    ) ||
    isTangled(all);

  for (let taken = 0; taken < STEPS; taken++) {
    move(1);
    if (!isBlocked()) continue;
    move(-1);
    return;
  }
}
