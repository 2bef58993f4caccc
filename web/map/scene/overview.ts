import { isOnMostPages } from "../../../worker/model/content/template.ts";
import { having } from "../../../worker/model/rules/finding.ts";
import {
  type Box,
  boxAround,
  boxesOverlap,
  type Circle,
  distance,
  type Point,
  shareBetween,
  TAU,
} from "../../layout/geometry.ts";
import { errorCountsOf, holdersOf } from "../../layout/holders.ts";
import { oncePerGraph } from "../../layout/source.ts";
import { leavesOf, type Mark, type Scene, withSatellites } from "./scene.ts";

/** A footprint's outline has a side that faces each of these directions. The four axes are among them. */
const SIDES = 16;
const COS = Float64Array.from({ length: SIDES }, (_, side) => Math.cos((side * TAU) / SIDES));
const SIN = Float64Array.from({ length: SIDES }, (_, side) => Math.sin((side * TAU) / SIDES));

/** The part of the map that a hub takes up with all that lies below it. */
export interface Footprint extends Box {
  hub: Mark;
  leaves: Mark[];
  footprints: Footprint[];
  /** How many of its pages are broken or hold an error. */
  faults: number;
  /** The footprint within it that has the most leaves, whose colour stands for the whole. */
  typical: Footprint | null;
  /** Where its reaches begin in the list of all. */
  offset: number;
}

/** A scene as a tree of footprints, which lets a large map skip all that is out of view or too small to see. */
export class Overview {
  readonly broken: Mark[];
  /** Each comes after its parent. */
  readonly #all: Footprint[] = [];
  /** For each footprint and side, how far the footprint reaches in that direction. */
  readonly #reaches: Float32Array;
  #isStale = true;

  constructor(scene: Scene) {
    const faulty = faultyPagesOf(scene.graph);
    const faultsOf = ({ id, hidden, satellites }: Mark): number =>
      satellites.reduce(
        (sum, each) => sum + faultsOf(each),
        Number(id !== null && faulty.has(id)) + (hidden?.faults ?? 0),
      );
    const add = (hub: Mark): Footprint => {
      const offset = SIDES * this.#all.length;
      const footprint: Footprint = {
        left: 0,
        top: 0,
        right: 0,
        bottom: 0,
        hub,
        leaves: leavesOf(hub),
        footprints: [],
        faults: faultsOf(hub),
        typical: null,
        offset,
      };
      this.#all.push(footprint);

      footprint.footprints = hub.children.filter(({ children }) => children.length > 0).map(add);
      for (const leaf of footprint.leaves) footprint.faults += faultsOf(leaf);
      for (const inner of footprint.footprints) {
        footprint.faults += inner.faults;
        const candidate = inner.typical ?? inner;
        if (candidate.leaves.length > (footprint.typical ?? footprint).leaves.length)
          footprint.typical = candidate;
      }
      return footprint;
    };
    if (scene.marks[0]) add(scene.marks[0]);
    this.#reaches = new Float32Array(SIDES * this.#all.length);
    this.broken = scene.marks.filter(({ shape }) => shape === "cross");
  }

  get root(): Footprint | undefined {
    if (this.#isStale) for (const footprint of this.#all.toReversed()) this.#measure(footprint);
    this.#isStale = false;
    return this.#all[0];
  }

  marksMoved(): void {
    this.#isStale = true;
  }

  /** The corners of a convex outline around a footprint, `margin` away from it. Each is where two sides meet. */
  outlineOf({ offset }: Footprint, margin: number): Point[] {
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

  #measure(footprint: Footprint): void {
    const { hub, leaves, footprints, offset } = footprint;
    const reaches = this.#reaches;
    const { disc } = hub;
    reaches.fill(-Infinity, offset, offset + SIDES);
    this.#include(offset, hub);
    this.#include(offset, disc);
    // Only a leaf that was dragged or folded can lie outside its disc.
    for (const leaf of leaves) if (!isInside(leaf, disc)) this.#include(offset, leaf);
    for (const inner of footprints) {
      for (let side = 0; side < SIDES; side++)
        reaches[offset + side] = Math.max(reaches[offset + side] ?? 0, reaches[inner.offset + side] ?? 0);
    }
    footprint.right = reaches[offset] ?? 0;
    footprint.bottom = reaches[offset + SIDES / 4] ?? 0;
    footprint.left = -(reaches[offset + SIDES / 2] ?? 0);
    footprint.top = -(reaches[offset + (3 * SIDES) / 4] ?? 0);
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

/** The pages that are broken, or hold an error that is not the template's. */
const faultyPagesOf = oncePerGraph((graph): ReadonlySet<number> => {
  const faulty = new Set(graph.nodes.filter(({ verdict }) => verdict === "broken").map(({ id }) => id));
  for (const error of having(graph.graph.findings, "error")) {
    const holders = holdersOf(graph, error);
    // An error of the site's template would make every section look alike.
    if (isOnMostPages(holders.size, graph.nodes.length)) continue;
    for (const id of holders) if (errorCountsOf(graph).has(id)) faulty.add(id);
  }
  return faulty;
});

/** Pages take the place of the sections' shapes between these scales. */
const RESOLVING = { from: 0.26, to: 0.36 };
/** A section is a shape from the `least` width in pixels. Between the other two it gives way to its subsections. */
const SHAPE_WIDTH = { least: 22, opening: 230, open: 310 };
/** A section that is narrower than this, in pixels, is painted as one speck. */
const SPECK_WIDTH = 9;
/** If no more than this many pages are broken, each is shown even from afar. */
const FEW_BROKEN = 100;

/** What is worth painting of a part of the map, at one scale. */
export interface Detail {
  /** How far the map has resolved into pages, from 0 to 1. */
  nearness: number;
  /** The pages that fade in with `nearness`, satellites included. */
  marks: Mark[];
  /** The marks that are shown even from afar. */
  landmarks: Mark[];
  /** The hubs whose discs may be in view, and those whose stems may be. */
  hubs: Mark[];
  stems: Mark[];
  /** The sections that are shapes, those that have opened into shapes, and those that are specks. */
  shapes: { footprint: Footprint; alpha: number }[];
  opened: Footprint[];
  specks: Footprint[];
}

/**
 * A map without an overview is painted whole. `area` is in map units. The choice depends only on the scale,
 * so neighbouring areas fit together.
 */
export function detailOf(scene: Scene, overview: Overview | undefined, area: Box, scale: number): Detail {
  const nearness = overview ? shareBetween(RESOLVING.from, RESOLVING.to, scale) : 1;
  const detail: Detail = {
    nearness,
    marks: [],
    landmarks: [],
    hubs: [],
    stems: [],
    shapes: [],
    opened: [],
    specks: [],
  };
  if (!overview) {
    const hubs = scene.marks.filter(({ children }) => children.length > 0);
    return { ...detail, marks: withSatellites(scene.marks), hubs, stems: hubs };
  }
  const { root, broken } = overview;

  /** `openness` says how far the section above has given way to its subsections. */
  function visit(footprint: Footprint, openness: number): void {
    const { hub, leaves, footprints } = footprint;
    const width = scale * Math.max(footprint.right - footprint.left, footprint.bottom - footprint.top);
    const isSpeck = nearness === 0 && width < SPECK_WIDTH;
    if (!isSpeck) detail.stems.push(hub);
    if (!boxesOverlap(footprint, area)) return;
    if (isSpeck) {
      detail.specks.push(footprint);
      return;
    }
    detail.hubs.push(hub);
    if (nearness > 0) detail.marks.push(hub);
    // A spoke may cross the area although its leaf lies outside, so a disc's leaves are taken all or none.
    if (nearness > 0 && (footprints.length === 0 || isNear(footprint, area)))
      for (const leaf of leaves) detail.marks.push(leaf);

    const opens = hub.parent ? shareBetween(SHAPE_WIDTH.opening, SHAPE_WIDTH.open, width) : 1;
    if (nearness < 1 && openness > 0 && width >= SHAPE_WIDTH.least) {
      if (opens < 1) detail.shapes.push({ footprint, alpha: openness * (1 - opens) });
      if (opens > 0.5) detail.opened.push(footprint);
    }
    for (const inner of footprints) visit(inner, openness * opens);
  }
  if (root) visit(root, 1);
  if (nearness < 1)
    detail.landmarks = detail.opened.map(({ hub }) => hub).concat(broken.length <= FEW_BROKEN ? broken : []);
  return { ...detail, marks: withSatellites(detail.marks) };
}

function isNear({ hub, leaves }: Footprint, area: Box): boolean {
  return [hub.disc, ...leaves].some((circle) => boxesOverlap(boxAround(circle, circle.r), area));
}
