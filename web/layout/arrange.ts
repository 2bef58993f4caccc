import type { Hub, Spray } from "./discs/hub.ts";
import { seed } from "./discs/seed.ts";
import { LANDSCAPE, relax } from "./forces/relax.ts";
import { clamp, turned } from "./geometry.ts";

/** Above this many hubs, sections are drawn together by themselves before they are joined. */
const MOST_HUBS_AT_ONCE = 160;
const SIMULATED_HUBS = { least: 5, most: 2500 };
/** Work is counted in ticks of one hub, not in time, so that every machine draws the same picture. */
const WORK = { least: 3000, aDot: 15 };
const TICKS = { least: 16, most: 60 };
const TURNS = 24;

/** Places every hub, with the root at the origin. `room` scales the space between discs. */
export function arrange(root: Hub, dotCount: number, room: number): void {
  const simulated = sectionsToSimulate(root);
  const hubsATick = [...simulated.values()].reduce((sum, count) => sum + count, 0);
  const ticks = Math.floor(
    clamp(Math.max(WORK.least, WORK.aDot * dotCount) / hubsATick, TICKS.least, TICKS.most),
  );

  function sprayOf(hub: Hub): Spray {
    const spray = seed(hub, hub.hubs.map(sprayOf));
    if (hub === root) turnToLandscape(spray);
    if (simulated.has(hub)) relax(spray, ticks, room);
    return spray;
  }
  turnToLandscape(sprayOf(root));
}

/** With the number of hubs in each. */
function sectionsToSimulate(root: Hub): Map<Hub, number> {
  const counts = new Map<Hub, number>();
  function count(hub: Hub): number {
    const total = hub.hubs.reduce((sum, each) => sum + count(each), 1);
    counts.set(hub, total);
    return total;
  }
  const isLarge = count(root) > MOST_HUBS_AT_ONCE;
  const isWorthIt = ([hub, total]: [Hub, number]): boolean =>
    total <= SIMULATED_HUBS.most && (hub === root || (isLarge && total >= SIMULATED_HUBS.least));
  return new Map([...counts].filter(isWorthIt));
}

function turnToLandscape(spray: Spray): void {
  let best = { angle: 0, height: Infinity };
  for (let step = 0; step < TURNS; step++) {
    const angle = (step * Math.PI) / TURNS;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const height = Math.max(breadth(spray, cos, -sin) / LANDSCAPE, breadth(spray, sin, cos));
    // A clear gain only, so that rounding never decides.
    if (height < 0.999 * best.height) best = { angle, height };
  }
  for (const hub of spray) Object.assign(hub, turned(hub, best.angle));
}

/** How far a spray extends along a direction of length 1. */
function breadth(spray: Spray, dx: number, dy: number): number {
  let least = Infinity;
  let most = -Infinity;
  for (const { x, y, r } of spray) {
    least = Math.min(least, x * dx + y * dy - r);
    most = Math.max(most, x * dx + y * dy + r);
  }
  return most - least;
}
