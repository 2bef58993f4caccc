import {
  type Box,
  boxAround,
  boxBetween,
  boxesOverlap,
  type Circle,
  distance,
  encloses,
  inflated,
  nearestIn,
  type Point,
  pointBetween,
} from "../../layout/geometry.ts";
import { Grid } from "../../layout/grid.ts";
import type { Mark } from "../scene/scene.ts";
import { projectBody, projectDisc, projectDot, type Transform } from "../transform.ts";

const CELL = 48;
const DISC_CELL = 192;
const CLEARANCE = { dot: 2, label: 5, disc: 1 };
const STEP = 8;
const MOST_STEPS = 200;

/** The obstacles that labels must avoid, in pixels: pages, discs, stems and the labels placed so far. */
export class LabelSpace {
  readonly #region: Box;
  readonly #dots = new Grid<Circle>(CELL);
  readonly #discs = new Grid<{ mark: Mark; circle: Circle }>(DISC_CELL);
  readonly #stems = new Grid<Box>(CELL);
  readonly #labels = new Grid<Box>(CELL);

  /** With `byDiscs`, a hub's whole disc is kept clear, so its leaves need not be among the marks. */
  constructor(marks: Mark[], transform: Transform, region: Box, byDiscs = false) {
    this.#region = region;
    for (const mark of marks) {
      const dot =
        byDiscs && mark.disc.r > 0 ? projectDisc(mark.disc, transform) : projectBody(mark, transform);
      const box = boxAround(dot, dot.r);
      if (boxesOverlap(box, region)) this.#dots.add(dot, box);
      if (mark.children.length === 0) continue;
      const circle = projectDisc(mark.disc, transform);
      const discBox = boxAround(circle, circle.r);
      if (boxesOverlap(discBox, region)) this.#discs.add({ mark, circle }, discBox);
      if (mark.parent && !mark.detached) this.#addStem(projectDot(mark.parent, transform), dot);
    }
  }

  /** Whether a box lies inside the region, and covers no page and no other label. */
  isFree(box: Box): boolean {
    if (!encloses(this.#region, box)) return false;
    const padded = inflated(box, CLEARANCE.label);
    if (this.#dots.some(padded, (dot) => touches(box, dot, CLEARANCE.dot))) return false;
    return !overlapsAny(this.#labels, padded);
  }

  /** A label on another section's disc would seem to name that section. */
  isOnOtherDisc(box: Box, own: Mark | null): boolean {
    return this.#discs.some(box, ({ mark, circle }) => mark !== own && touches(box, circle, CLEARANCE.disc));
  }

  isOnStem(box: Box): boolean {
    return overlapsAny(this.#stems, box);
  }

  /** Whether a leader line would pass through no label. */
  isLeaderFree(from: Point, to: Point): boolean {
    return pointsAlong(from, to).every((box) => !overlapsAny(this.#labels, box));
  }

  take(box: Box): void {
    this.#labels.add(box, box);
  }

  takeLeader(from: Point, to: Point): void {
    for (const box of pointsAlong(from, to)) this.take(box);
  }

  #addStem(from: Point, to: Point): void {
    if (!boxesOverlap(boxBetween(from, to), this.#region)) return;
    for (const box of pointsAlong(from, to)) {
      if (encloses(this.#region, box)) this.#stems.add(box, box);
    }
  }
}

/** Samples a line at points so close that no label fits between them. Boxes can then be tested against it. */
function pointsAlong(from: Point, to: Point): Box[] {
  const steps = Math.min(MOST_STEPS, Math.ceil(distance(from, to) / STEP));
  return Array.from({ length: steps }, (_, step) => boxAround(pointBetween(from, to, step / steps), 0));
}

function overlapsAny(boxes: Grid<Box>, box: Box): boolean {
  return boxes.some(box, (other) => boxesOverlap(box, other));
}

function touches(box: Box, circle: Circle, clearance: number): boolean {
  return distance(nearestIn(box, circle), circle) < circle.r + clearance;
}
