import { bearing, polar, TAU } from "../geometry.ts";
import type { Dot, Hub, Ring } from "./hub.ts";

/** The width of the gap that a ring leaves where a stem passes through it. */
const STEM_GAP = 5;
/** Those gaps take at most this share of a ring. */
const MOST_STEM_SHARE = 0.4;
const MOST_STEMS = 48;
/** The distance from the outermost leaves to the edge of the disc. */
const RIM = 3;
const BALANCING_STEPS = 6;

export interface Spacing {
  /** The distance between leaves. */
  gap: number;
  /** The distance between a hub's centre dot and its first ring. */
  innerGap: number;
  /** Up to this many leaves share one ring, so that each has room for a label. */
  singleRing: number;
}

/**
 * Divides leaves among concentric rings, the smallest innermost. `stems` lines must pass through each ring.
 */
export function ringsFor(centre: Dot, leaves: Dot[], stems: number, spacing: Spacing): Ring[] {
  if (leaves.length === 0) return [];
  const inner = centre.r + spacing.innerGap;
  if (leaves.length <= spacing.singleRing) return [singleRing(leaves, inner, stems, spacing.gap)];

  const sorted = leaves.toSorted((a, b) => a.r - b.r);
  let rings = fill(sorted, inner, stems, spacing.gap, 1);
  // Full rings may leave only a few leaves for the last one. To even them out, bisect for the lowest fullness
  // that needs no more rings.
  let tooThin = 0.5;
  let enough = 1;
  for (let step = 0; step < BALANCING_STEPS; step++) {
    const fullness = (tooThin + enough) / 2;
    const thinner = fill(sorted, inner, stems, spacing.gap, fullness);
    if (thinner.length > rings.length) {
      tooThin = fullness;
    } else {
      enough = fullness;
      rings = thinner;
    }
  }
  return rings;
}

export function discRadius(centre: Dot, rings: Ring[]): number {
  const last = rings.at(-1);
  return RIM + (last ? last.radius + largestRadius(last.leaves) : centre.r);
}

function largestRadius(leaves: Dot[]): number {
  return leaves.reduce((most, { r }) => Math.max(most, r), 0);
}

/** The angle that a leaf and its gap cover on a ring of this radius, seen from the ring's centre. */
function angleOf(leaf: Dot, radius: number, gap: number): number {
  return 2 * Math.asin(Math.min(1, (leaf.r + gap / 2) / radius));
}

/** The angle that is left for leaves on a ring of this radius, once the stems have their gaps. */
function freeAngle(radius: number, stems: number): number {
  // Leaves seldom fill the arc between two stems exactly, so each stem after the first counts twice.
  const stemGaps = (STEM_GAP * (2 * stems - 1)) / radius;
  return TAU - Math.max(STEM_GAP / radius, Math.min(stemGaps, MOST_STEM_SHARE * TAU));
}

/** Widens one ring until all the leaves fit on it. */
function singleRing(leaves: Dot[], inner: number, stems: number, gap: number): Ring {
  const needed = (radius: number): number =>
    leaves.reduce((sum, leaf) => sum + angleOf(leaf, radius, gap), 0);
  let radius = inner + largestRadius(leaves);
  while (needed(radius) > freeAngle(radius, stems)) radius *= 1.04;
  return { radius, gap, leaves };
}

/**
 * Fills rings from the inside outwards with leaves in order of size, each to `fullness` of its free angle.
 */
function fill(sorted: Dot[], innermost: number, stems: number, gap: number, fullness: number): Ring[] {
  const rings: Ring[] = [];
  let inner = innermost;
  let ring: Ring = { radius: 0, gap, leaves: [] };
  let widths = 0;
  for (const leaf of sorted) {
    const width = 2 * leaf.r + gap;
    const radius = inner + leaf.r;
    // The angle for each unit of width. It grows with a leaf's size, and this leaf is the largest so far, so
    // multiplying by it never underestimates the angle that the ring's leaves need.
    const curve = angleOf(leaf, radius, gap) / width;
    if (ring.leaves.length > 0 && (widths + width) * curve > fullness * freeAngle(radius, stems)) {
      rings.push(ring);
      inner += 2 * (ring.radius - inner) + gap;
      ring = { radius: 0, gap, leaves: [] };
      widths = 0;
    }
    ring.leaves.push(leaf);
    ring.radius = inner + leaf.r;
    widths += width;
  }
  return [...rings, ring];
}

/** The part of a ring between two neighbouring stems. */
interface Arc {
  start: number;
  /** The angle that its leaves do not cover. */
  spare: number;
  leaves: Dot[];
}

/**
 * Positions a hub's leaves on their rings, between the stems that pass through. If a ring's leaves do not fit
 * that way, it leaves a gap for only the first stem, or else for none.
 */
export function placeLeaves(hub: Hub): void {
  const ends = hub.parent ? [hub.parent, ...hub.hubs] : hub.hubs;
  const stems = ends.slice(0, MOST_STEMS).map((end) => bearing(hub, end));
  for (const ring of hub.rings) {
    const arcs = distribute(ring, stems) ?? distribute(ring, stems.slice(0, 1)) ?? distribute(ring, []) ?? [];
    for (const { start, spare, leaves } of arcs) {
      const between = spare / leaves.length;
      let angle = start;
      for (const leaf of leaves) {
        const width = angleOf(leaf, ring.radius, ring.gap) + between;
        Object.assign(leaf, polar(hub, angle + width / 2, ring.radius));
        angle += width;
      }
    }
  }
}

/**
 * Cuts a ring into arcs at the angles of `stems`, and gives each leaf to the arc that would then have the
 * most spare angle for each of its leaves. Returns null if some leaf fits in no arc.
 */
function distribute({ radius, gap, leaves }: Ring, stems: number[]): Arc[] | null {
  const stemGap = stems.length > 0 ? Math.max(0, STEM_GAP - gap) / radius : 0;
  const sorted = stems.length > 0 ? stems.toSorted((a, b) => a - b) : [-TAU / 4];
  const arcs = sorted.map((angle, index): Arc => {
    const next = sorted[index + 1] ?? (sorted[0] ?? 0) + TAU;
    return { start: angle + stemGap / 2, spare: next - angle - stemGap, leaves: [] };
  });
  for (const leaf of leaves.toReversed()) {
    const width = angleOf(leaf, radius, gap);
    const roomIn = (arc: Arc): number => (arc.spare - width) / (arc.leaves.length + 1);
    const roomiest = arcs.reduce((best, arc) => (roomIn(arc) > roomIn(best) ? arc : best));
    if (roomIn(roomiest) < -1e-9) return null;
    roomiest.spare -= width;
    // Adding at alternate ends keeps the sizes of the leaves symmetric about the middle of the arc.
    if (roomiest.leaves.length % 2) roomiest.leaves.push(leaf);
    else roomiest.leaves.unshift(leaf);
  }
  return arcs;
}
