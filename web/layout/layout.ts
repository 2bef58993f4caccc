import { arrange } from "./arrange.ts";
import { DISC_GAP, type Dot, type Hub } from "./discs/hub.ts";
import { discRadius, placeLeaves, ringsFor, type Spacing } from "./discs/leaf-rings.ts";

/** A map of up to this many pages is spaced loosely, so that every page has room for a label. */
export const SMALL_MAP = 60;
const LOOSE: Spacing = { gap: 9, innerGap: 16, singleRing: SMALL_MAP };
const TIGHT: Spacing = { gap: 1.8, innerGap: 5, singleRing: 9 };
const QUIET: Spacing = { gap: 0.6, innerGap: 3, singleRing: 9 };
/** A page with this many child hubs gets a disc of at least this radius, to leave room for its label. */
const LABEL_ROOM = { leastHubs: 8, radius: 62 };
/** A map of few dots has space to spare, so the gaps between its discs grow to make room for labels. */
const SPARSE = { mostDots: 250, room: 1.6 };

/**
 * A tree of circles, by index. The first is the root, and each comes after its parent. It is made of typed
 * arrays because they are cheap to send to a Web Worker.
 */
export interface LayoutInput {
  parents: Int32Array;
  radii: Float64Array;
  /** 1 for what needs room for a label; 0 for anything else, such as a quiet page or the centre of a group. */
  named: Uint8Array;
}

/** Each circle's position, by its index in the input. The root is at the origin. */
export interface Placement {
  xs: Float64Array;
  ys: Float64Array;
  /** The radius of the disc that holds a circle's leaves, or 0 if it has none. */
  discs: Float64Array;
}

/**
 * Places a tree of circles. The same input always gives the same picture.
 *
 * 1. Each node with children becomes a hub: a disc that holds the node and, in rings, its leaves.
 * 2. `arrange` places the discs, which are far fewer than the nodes.
 * 3. The leaves are spread around their rings, now that the lines that pass through these are known.
 */
export function layOut(input: LayoutInput): Placement {
  const dots = Array.from(input.radii, (r, at): Dot => ({ at, x: 0, y: 0, r }));
  const isSmall = input.named.reduce((sum, named) => sum + named, 0) <= SMALL_MAP;
  const hubs = hubsOf(input, dots, isSmall);
  if (hubs[0]) arrange(hubs[0], dots.length, dots.length <= SPARSE.mostDots ? SPARSE.room : 1);

  const discs = new Float64Array(dots.length);
  for (const hub of hubs) {
    Object.assign(hub.centre, { x: hub.x, y: hub.y });
    placeLeaves(hub);
    if (hub.rings.length > 0) discs[hub.centre.at] = discRadius(hub.centre, hub.rings);
  }
  return { xs: Float64Array.from(dots, ({ x }) => x), ys: Float64Array.from(dots, ({ y }) => y), discs };
}

/** Builds the tree of hubs and sizes their discs. The root's hub comes first. */
function hubsOf({ parents, named }: LayoutInput, dots: Dot[], isSmall: boolean): Hub[] {
  const children = dots.map((): Dot[] => []);
  for (const dot of dots.slice(1)) children[parents[dot.at] ?? 0]?.push(dot);
  const isLeaf = (dot: Dot): boolean => children[dot.at]?.length === 0;

  const hubs: Hub[] = [];
  function add(centre: Dot, parent: Hub | null): Hub {
    const below = children[centre.at] ?? [];
    const heads = below.filter((dot) => !isLeaf(dot));
    const leaves = below.filter(isLeaf);
    const hasNames = leaves.some(({ at }) => named[at]);
    const spacing = hasNames && isSmall ? LOOSE : hasNames || named[centre.at] ? TIGHT : QUIET;
    const innerGap = parent ? spacing.innerGap : 2 * spacing.innerGap;
    const rings = ringsFor(centre, leaves, heads.length + 1, { ...spacing, innerGap });
    const labelRoom = named[centre.at] && heads.length >= LABEL_ROOM.leastHubs ? LABEL_ROOM.radius : 0;
    const r = Math.max(discRadius(centre, rings), labelRoom);
    const hub: Hub = { x: 0, y: 0, r, centre, rings, parent, hubs: [], areaBelow: 0 };
    hubs.push(hub);
    hub.hubs = heads.map((head) => add(head, hub));
    for (const each of hub.hubs) hub.areaBelow += (each.r + DISC_GAP) ** 2 + each.areaBelow;
    return hub;
  }
  if (dots[0]) add(dots[0], null);
  return hubs;
}
