import { arrange } from "./arrange.ts";
import type { Dot, Hub } from "./discs/hub.ts";
import { discRadius, placeLeaves, ringsFor, type Spacing } from "./discs/leaf-rings.ts";

const SMALL_MAP = 60;
const ROOMY: Spacing = { gap: 9, moat: 16, oneRing: SMALL_MAP };
const PACKED: Spacing = { gap: 1.8, moat: 5, oneRing: 9 };
/** A page at the heart of many sections keeps them at a distance, to leave room for its label. */
const CLEARING = { leastHubs: 8, radius: 62 };
/** A map of a few hundred dots has space to spare, and spends it on labels between the discs. */
const AIRY = { mostDots: 250, room: 1.6 };

/** A tree of circles, each after its parent; the first is the root. Typed arrays cross to a worker cheaply. */
export interface Plan {
  parents: Int32Array;
  radii: Float64Array;
  /** 1 for a page, which may get a label; 0 for a ring or a junction. */
  named: Uint8Array;
}

/** In the plan's order, with the root at the origin. A leaf's disc has radius 0. */
export interface Placement {
  xs: Float64Array;
  ys: Float64Array;
  discs: Float64Array;
}

/** A pure function of the plan: the same plan always gives the same picture. */
export function layOut(plan: Plan): Placement {
  const dots = Array.from(plan.radii, (r, at): Dot => ({ at, x: 0, y: 0, r }));
  const isSmall = plan.named.reduce((sum, named) => sum + named, 0) <= SMALL_MAP;
  const hubs = hubsOf(plan, dots, isSmall);
  if (hubs[0]) arrange(hubs[0], dots.length, dots.length <= AIRY.mostDots ? AIRY.room : 1);

  const discs = new Float64Array(dots.length);
  for (const hub of hubs) {
    Object.assign(hub.centre, { x: hub.x, y: hub.y });
    placeLeaves(hub);
    if (hub.rings.length > 0) discs[hub.centre.at] = discRadius(hub.centre, hub.rings);
  }
  return { xs: Float64Array.from(dots, ({ x }) => x), ys: Float64Array.from(dots, ({ y }) => y), discs };
}

function hubsOf({ parents, named }: Plan, dots: Dot[], isSmall: boolean): Hub[] {
  const children = dots.map((): Dot[] => []);
  for (const dot of dots.slice(1)) children[parents[dot.at] ?? 0]?.push(dot);
  const isLeaf = (dot: Dot): boolean => children[dot.at]?.length === 0;

  const hubs: Hub[] = [];
  function add(centre: Dot, parent: Hub | null): Hub {
    const below = children[centre.at] ?? [];
    const heads = below.filter((dot) => !isLeaf(dot));
    const leaves = below.filter(isLeaf);
    const spacing = isSmall && leaves.some(({ at }) => named[at]) ? ROOMY : PACKED;
    const moat = parent ? spacing.moat : 2 * spacing.moat;
    const rings = ringsFor(centre, leaves, heads.length + 1, { ...spacing, moat });
    const clearing = named[centre.at] && heads.length >= CLEARING.leastHubs ? CLEARING.radius : 0;
    const r = Math.max(discRadius(centre, rings), clearing);
    const hub: Hub = { x: 0, y: 0, r, centre, rings, parent, hubs: [] };
    hubs.push(hub);
    hub.hubs = heads.map((head) => add(head, hub));
    return hub;
  }
  if (dots[0]) add(dots[0], null);
  return hubs;
}
