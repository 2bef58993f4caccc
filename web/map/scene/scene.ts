import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { type Box, boundsOf, type Circle, clamp, polar, rotated, TAU } from "../../layout/geometry.ts";
import { type LayoutInput, type Placement, SMALL_MAP } from "../../layout/layout.ts";
import type { PageBranch } from "../../layout/tree/map-tree.ts";
import type { SectionRef } from "../../layout/tree/sections.ts";

/**
 * A dot is a working page, a cross a broken one, and a diamond an unverified one. A ring is a page that was
 * not visited, and a dashed ring one that was removed. A junction is the centre of a heading or a group.
 */
export type Shape = "dot" | "cross" | "diamond" | "ring" | "dashed-ring" | "junction";

/** One thing on the map, in map units. */
export interface Mark extends Circle {
  /** Identifies the mark from one layout to the next. It is a page's URL, whether it was visited or not. */
  key: string;
  /** The id of its node in the graph, or null if it is not a fetched page. */
  id: number | null;
  /** What folds it or focuses on it. Only pages and headings have that. */
  section: SectionRef | null;
  shape: Shape;
  label: string;
  parent: Mark | null;
  children: Mark[];
  /** The small marks around it, such as its copies. They lie within its radius, and are not in `Scene.marks`. */
  satellites: Mark[];
  /** The share of its radius that its own shape takes. */
  core: number;
  /** How many fetched pages it holds, itself included. */
  size: number;
  /** As a branch's: how prominent it is, and whether it is drawn small and faint. */
  weight: number;
  isQuiet: boolean;
  /** It is quiet only because it lies in another edition than the one in full view. */
  isElsewhere?: boolean;
  /** It is the top of an edition, and has its name. */
  isFront?: boolean;
  hasThumbnail?: boolean;
  /** The disc behind its leaves. The radius is 0 if it has none. */
  disc: Circle;
  /** The pages that it stands for, in a folded section or among those not visited. */
  hidden: { count: number; faults: number } | null;
  /** No line joins it to its parent, because no link leads to it. This is the group of orphans. */
  detached: boolean;
}

export interface Scene {
  graph: AnyGraph;
  /** The root is first, and each mark comes after its parent. */
  marks: Mark[];
  /** By node id: the page's own mark, or that of the folded section it is in. */
  markOf: Map<number, Mark>;
  /** The id of the edition that alone is drawn. */
  onlyEdition?: string;
}

/** The marks that show these pages, each once. */
export function marksFor({ markOf }: Scene, ids: Iterable<number>): Mark[] {
  return [...new Set([...ids].flatMap((id) => markOf.get(id) ?? []))];
}

export function leavesOf({ children }: Mark): Mark[] {
  return children.filter((child) => child.children.length === 0);
}

export function withSatellites(marks: Mark[]): Mark[] {
  return marks.concat(
    marks.filter(({ satellites }) => satellites.length > 0).flatMap(({ satellites }) => satellites),
  );
}

/** The marks and their discs. */
export function circlesOf(marks: Mark[]): Circle[] {
  return marks.flatMap((mark) => (mark.disc.r > 0 ? [mark, mark.disc] : mark));
}

export function boundsOfMarks(marks: Mark[]): Box {
  return boundsOf(marks.length > 0 ? circlesOf(marks) : [{ x: 0, y: 0, r: 1 }]);
}

export function layoutInputOf({ marks }: Scene): LayoutInput {
  const parents = new Int32Array(marks.length);
  const radii = new Float64Array(marks.length);
  const named = new Uint8Array(marks.length);
  const hubs = new Map<Mark | null, number>();
  // A small map has room to name the pages of every edition.
  const isSmall = marks.length <= SMALL_MAP;
  marks.forEach((mark, at) => {
    if (mark.children.length > 0) hubs.set(mark, at);
    parents[at] = hubs.get(mark.parent) ?? -1;
    radii[at] = mark.r;
    named[at] = Number(mark.section !== null && (!mark.isQuiet || (mark.isElsewhere === true && isSmall)));
  });
  return { parents, radii, named };
}

export function applyPlacement({ marks }: Scene, { xs, ys, discs }: Placement): void {
  marks.forEach((mark, at) => {
    mark.x = xs[at] ?? 0;
    mark.y = ys[at] ?? 0;
    mark.disc.x = mark.x;
    mark.disc.y = mark.y;
    mark.disc.r = discs[at] ?? 0;
  });
}

export function rotateScene({ marks }: Scene, angle: number): void {
  if (angle === 0) return;
  for (const mark of marks) {
    Object.assign(mark, rotated(mark, angle));
    Object.assign(mark.disc, rotated(mark.disc, angle));
  }
}

/** Satellites shrink as they grow in number, so that hundreds of copies take no more room than a small section. */
const RADIUS = { most: 1.9, quiet: 0.9, least: 0.4, ofOne: 4 };
/** The distance between the centres of neighbours, in radii. */
const PITCH = 2.5;
/** The first satellite lies above and to the right. */
const FIRST_ANGLE = -TAU / 6;

const NO_DISC: Circle = { x: 0, y: 0, r: 0 };

/** It takes its position from its page, so the layout, drags and animations need not know of it. */
export class Satellite implements Mark {
  readonly key: string;
  readonly id: number;
  readonly label: string;
  readonly parent: Mark;
  readonly section = null;
  readonly shape = "dot";
  readonly children = [];
  readonly satellites = [];
  readonly size = 1;
  readonly weight = 0;
  readonly core = 1;
  readonly isQuiet = true;
  readonly disc = NO_DISC;
  readonly hidden = null;
  readonly detached = false;
  /** In radii of the parent. */
  readonly #offset: Circle;

  constructor({ node, name }: PageBranch, parent: Mark, offset: Circle) {
    this.key = node.url;
    this.id = node.id;
    this.label = name;
    this.parent = parent;
    this.#offset = offset;
  }

  get x(): number {
    return this.parent.x + this.#offset.x * this.parent.r;
  }

  get y(): number {
    return this.parent.y + this.#offset.y * this.parent.r;
  }

  get r(): number {
    return this.#offset.r * this.parent.r;
  }
}

/** Puts satellites in rings around a page, whose radius grows to hold them. */
export function putInOrbit(page: Mark, satellites: PageBranch[]): void {
  if (satellites.length === 0) return;
  const r = clamp(
    RADIUS.ofOne / satellites.length ** 0.4,
    RADIUS.least,
    page.isQuiet ? RADIUS.quiet : RADIUS.most,
  );
  const pitch = PITCH * r;
  const offsets: Circle[] = [];
  let orbit = page.r - r;
  while (offsets.length < satellites.length) {
    orbit += pitch;
    const seats = Math.floor((TAU * orbit) / pitch);
    for (let seat = 0; seat < seats && offsets.length < satellites.length; seat++)
      offsets.push({ ...polar({ x: 0, y: 0 }, FIRST_ANGLE + (seat * TAU) / seats, orbit), r });
  }
  const reach = orbit + r;
  page.core = page.r / reach;
  page.r = reach;
  page.satellites = satellites.map((satellite, at) => {
    const { x = 0, y = 0 } = offsets[at] ?? {};
    return new Satellite(satellite, page, { x: x / reach, y: y / reach, r: r / reach });
  });
}
