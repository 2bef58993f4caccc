import { forceLink, forceSimulation, forceX, forceY } from "d3-force";
import { isTangled } from "./contacts.ts";
import { forceClearance, P } from "./force-clearance.ts";
import type { Point } from "./geometry.ts";
import type { Hub } from "./hub.ts";

const TICKS_A_CHECK = 10;

/** Draws the seed's wedges together. It ends on the last untangled picture, at worst the seed itself. */
export function relax(hubs: Hub[], roominess: number): void {
  const stems = hubs.flatMap((target) => (target.parent ? [{ source: target.parent, target }] : []));
  const restLength = ({ source, target }: (typeof stems)[number]): number =>
    Math.max(
      source.r + target.r + P.rest * roominess,
      P.fan * source.hubs.reduce((sum, { r }) => sum + r, 0),
    );
  const simulation = forceSimulation(hubs)
    .stop()
    .alpha(P.alpha)
    .alphaDecay(1 - (P.end / P.alpha) ** (1 / P.ticks))
    .velocityDecay(P.decay)
    .force("stems", forceLink(stems).distance(restLength).strength(P.link))
    .force("reel", forceReel(hubs, restLength))
    .force("x", forceX().strength(P.gx))
    .force("y", forceY().strength(P.gy))
    .force(
      "clearance",
      forceClearance(
        hubs,
        P.comfort * roominess,
        Math.max(P.top, P.tops * Math.max(...hubs.map(({ x, y }) => Math.hypot(x, y)))),
      ),
    );

  const snapshot = (): Point[] => hubs.map(({ x, y }) => ({ x, y }));
  let untangled = snapshot();
  let log = "";
  for (let tick = 0; tick < P.ticks; tick += TICKS_A_CHECK) {
    simulation.tick(TICKS_A_CHECK);
    if (!isTangled(hubs)) {
      untangled = snapshot();
      log += "+";
    } else log += "-";
  }
  if (P.log) console.log(hubs.length, log);
  hubs.forEach((hub, index) => {
    Object.assign(hub, untangled[index]);
  });
}

function forceReel(
  hubs: Hub[],
  restLength: (stem: { source: Hub; target: Hub }) => number,
): (alpha: number) => void {
  const pulls = hubs.map((target) => ({
    x: 0,
    y: 0,
    rest: target.parent ? restLength({ source: target.parent, target }) : 0,
  }));
  return (alpha) => {
    hubs.forEach((hub, index) => {
      const pull = pulls[index];
      const inherited = pulls[hub.parent?.index ?? -1];
      if (!pull || !inherited || !hub.parent) return;
      const dx = hub.parent.x - hub.x;
      const dy = hub.parent.y - hub.y;
      const share = P.reel * alpha * (1 - pull.rest / Math.sqrt(dx * dx + dy * dy)) * (index % 2 ? 1 : P.odd);
      pull.x = inherited.x + dx * share;
      pull.y = inherited.y + dy * share;
      hub.vx += pull.x;
      hub.vy += pull.y;
    });
  };
}
