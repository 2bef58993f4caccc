import { type Box, type Circle, distance, type Point, TAU } from "../../layout/geometry.ts";
import { isFaulty } from "../../layout/holders.ts";
import type { Mark, Scene } from "./scene.ts";

/** A region's outline has a side that faces each of these directions. The four axes are among them. */
const SIDES = 16;
const COS = Float64Array.from({ length: SIDES }, (_, side) => Math.cos((side * TAU) / SIDES));
const SIN = Float64Array.from({ length: SIDES }, (_, side) => Math.sin((side * TAU) / SIDES));

/** The part of the map that a hub takes up with all that lies below it. */
export interface Region extends Box {
  hub: Mark;
  leaves: Mark[];
  regions: Region[];
  /** How many of its pages are broken or hold an error. */
  faults: number;
  /** The region within it that has the most leaves, whose colour stands for the whole. */
  typical: Region | null;
  /** Where its reaches begin in the list of all. */
  offset: number;
}

/** A scene as a tree of regions, which lets a large map skip all that is out of view or too small to see. */
export class Regions {
  readonly broken: Mark[];
  /** Each comes after its parent. */
  readonly #all: Region[] = [];
  /** For each region and side, how far the region reaches in that direction. */
  readonly #reaches: Float32Array;
  #isStale = true;

  constructor(scene: Scene) {
    const faultsOf = ({ id, hidden, satellites }: Mark): number =>
      satellites.reduce(
        (sum, each) => sum + faultsOf(each),
        Number(id !== null && isFaulty(scene.graph, id)) + (hidden?.faults ?? 0),
      );
    const add = (hub: Mark): Region => {
      const offset = SIDES * this.#all.length;
      const region: Region = {
        left: 0,
        top: 0,
        right: 0,
        bottom: 0,
        hub,
        leaves: [],
        regions: [],
        faults: faultsOf(hub),
        typical: null,
        offset,
      };
      this.#all.push(region);
      region.leaves = hub.children.filter(({ children }) => children.length === 0);
      region.regions = hub.children.filter(({ children }) => children.length > 0).map(add);
      for (const leaf of region.leaves) region.faults += faultsOf(leaf);
      for (const inner of region.regions) {
        region.faults += inner.faults;
        const candidate = inner.typical ?? inner;
        if (candidate.leaves.length > (region.typical ?? region).leaves.length) region.typical = candidate;
      }
      return region;
    };
    if (scene.marks[0]) add(scene.marks[0]);
    this.#reaches = new Float32Array(SIDES * this.#all.length);
    this.broken = scene.marks.filter(({ shape }) => shape === "cross");
  }

  get root(): Region | undefined {
    if (this.#isStale) for (const region of this.#all.toReversed()) this.#measure(region);
    this.#isStale = false;
    return this.#all[0];
  }

  marksMoved(): void {
    this.#isStale = true;
  }

  /** The corners of a convex outline around a region, `margin` away from it. Each is where two sides meet. */
  outlineOf({ offset }: Region, margin: number): Point[] {
    return Array.from(COS, (cos, side) => {
      const next = (side + 1) % SIDES;
      const [sin, nextCos, nextSin] = [SIN[side] ?? 0, COS[next] ?? 0, SIN[next] ?? 0];
      const reach = (this.#reaches[offset + side] ?? 0) + margin;
      const nextReach = (this.#reaches[offset + next] ?? 0) + margin;
      const determinant = cos * nextSin - sin * nextCos;
      return {
        x: (reach * nextSin - nextReach * sin) / determinant,
        y: (nextReach * cos - reach * nextCos) / determinant,
      };
    });
  }

  #measure(region: Region): void {
    const { hub, leaves, regions, offset } = region;
    const reaches = this.#reaches;
    const { disc } = hub;
    reaches.fill(-Infinity, offset, offset + SIDES);
    this.#include(offset, hub);
    this.#include(offset, disc);
    // Only a leaf that was dragged or folded can lie outside its disc.
    for (const leaf of leaves) if (!isInside(leaf, disc)) this.#include(offset, leaf);
    for (const inner of regions) {
      for (let side = 0; side < SIDES; side++)
        reaches[offset + side] = Math.max(reaches[offset + side] ?? 0, reaches[inner.offset + side] ?? 0);
    }
    region.right = reaches[offset] ?? 0;
    region.bottom = reaches[offset + SIDES / 4] ?? 0;
    region.left = -(reaches[offset + SIDES / 2] ?? 0);
    region.top = -(reaches[offset + (3 * SIDES) / 4] ?? 0);
  }

  #include(offset: number, { x, y, r }: Circle): void {
    for (let side = 0; side < SIDES; side++) {
      const reach = x * (COS[side] ?? 0) + y * (SIN[side] ?? 0) + r;
      if (reach > (this.#reaches[offset + side] ?? 0)) this.#reaches[offset + side] = reach;
    }
  }
}

function isInside(leaf: Circle, disc: Circle): boolean {
  return distance(leaf, disc) + leaf.r <= disc.r;
}

const known = new WeakMap<Scene, Regions>();

export function regionsOf(scene: Scene): Regions {
  const regions = known.get(scene) ?? new Regions(scene);
  known.set(scene, regions);
  return regions;
}
