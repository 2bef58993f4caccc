import { bearing, polar, TAU } from "../geometry.ts";
import type { Dot, Hub, Ring } from "./hub.ts";

/** The room that a stem gets on its way through a ring. */
const LANE = 5;
const MOST_LANE_SHARE = 0.4;
const MOST_LANES = 48;
const RIM = 3;
const BALANCING_STEPS = 6;

export interface Spacing {
  /** Between leaves. */
  gap: number;
  /** Between a hub and its first ring. */
  moat: number;
  /** Up to this many leaves share one ring, so that each has room for a label. */
  oneRing: number;
}

/** Deals leaves into rings, small ones inside. */
export function ringsFor(centre: Dot, leaves: Dot[], stems: number, spacing: Spacing): Ring[] {
  if (leaves.length === 0) return [];
  const inner = centre.r + spacing.moat;
  if (leaves.length <= spacing.oneRing) return [oneRing(leaves, inner, stems, spacing.gap)];

  const sorted = leaves.toSorted((a, b) => a.r - b.r);
  let rings = fill(sorted, inner, stems, spacing.gap, 1);
  // Thin all the rings alike, or the last would be left with a few stragglers.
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
  return RIM + (last ? last.radius + thickest(last.leaves) : centre.r);
}

function thickest(leaves: Dot[]): number {
  return leaves.reduce((most, { r }) => Math.max(most, r), 0);
}

/** The angle that a leaf takes up, seen from the hub. */
function angleOf(leaf: Dot, radius: number, gap: number): number {
  return 2 * Math.asin(Math.min(1, (leaf.r + gap / 2) / radius));
}

function freeAngle(radius: number, stems: number): number {
  // More than a lane, since leaves seldom fill the space between two stems exactly.
  const lanes = (LANE * (2 * stems - 1)) / radius;
  return TAU - Math.max(LANE / radius, Math.min(lanes, MOST_LANE_SHARE * TAU));
}

function oneRing(leaves: Dot[], inner: number, stems: number, gap: number): Ring {
  const needed = (radius: number): number =>
    leaves.reduce((sum, leaf) => sum + angleOf(leaf, radius, gap), 0);
  let radius = inner + thickest(leaves);
  while (needed(radius) > freeAngle(radius, stems)) radius *= 1.04;
  return { radius, gap, leaves };
}

function fill(sorted: Dot[], innermost: number, stems: number, gap: number, fullness: number): Ring[] {
  const rings: Ring[] = [];
  let inner = innermost;
  let ring: Ring = { radius: 0, gap, leaves: [] };
  let widths = 0;
  for (const leaf of sorted) {
    const width = 2 * leaf.r + gap;
    const radius = inner + leaf.r;
    // The largest leaf so far bounds how much more than its width any leaf takes of the curve.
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

interface Arc {
  start: number;
  spare: number;
  leaves: Dot[];
}

/** Spreads each ring's leaves between the stems that pass through it, or as many stems as leave room. */
export function placeLeaves(hub: Hub): void {
  const ends = hub.parent ? [hub.parent, ...hub.hubs] : hub.hubs;
  const stems = ends.slice(0, MOST_LANES).map((end) => bearing(hub, end));
  for (const ring of hub.rings) {
    const arcs = deal(ring, stems) ?? deal(ring, stems.slice(0, 1)) ?? deal(ring, []) ?? [];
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

function deal({ radius, gap, leaves }: Ring, stems: number[]): Arc[] | null {
  const lane = stems.length > 0 ? Math.max(0, LANE - gap) / radius : 0;
  const sorted = stems.length > 0 ? stems.toSorted((a, b) => a - b) : [-TAU / 4];
  const arcs = sorted.map((angle, index): Arc => {
    const next = sorted[index + 1] ?? (sorted[0] ?? 0) + TAU;
    return { start: angle + lane / 2, spare: next - angle - lane, leaves: [] };
  });
  for (const leaf of leaves.toReversed()) {
    const width = angleOf(leaf, radius, gap);
    const roomIn = (arc: Arc): number => (arc.spare - width) / (arc.leaves.length + 1);
    const roomiest = arcs.reduce((best, arc) => (roomIn(arc) > roomIn(best) ? arc : best));
    if (roomIn(roomiest) < -1e-9) return null;
    roomiest.spare -= width;
    // From alternate ends, so that a ring is symmetric about its stem.
    if (roomiest.leaves.length % 2) roomiest.leaves.push(leaf);
    else roomiest.leaves.unshift(leaf);
  }
  return arcs;
}
