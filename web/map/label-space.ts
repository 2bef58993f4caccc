import {
  type Box,
  boxAround,
  boxesMeet,
  type Circle,
  distance,
  encloses,
  grown,
  mix,
  nearestIn,
  type Point,
} from "../layout/geometry.ts";
import { Grid } from "../layout/grid.ts";
import { type Lens, projectDisc, projectDot } from "./lens.ts";
import type { Mark } from "./scene.ts";

const CELL = 48;
const DISC_CELL = 192;
const CLEARANCE = { dot: 2, label: 5, disc: 1 };
const STEM_STEP = 8;
const MOST_STEM_STEPS = 200;

/** What a label must keep off, in pixels. */
export class LabelSpace {
  readonly #region: Box;
  readonly #dots = new Grid<Circle>(CELL);
  readonly #discs = new Grid<{ mark: Mark; circle: Circle }>(DISC_CELL);
  readonly #stems = new Grid<Point>(CELL);
  readonly #labels = new Grid<Box>(CELL);

  constructor(marks: Mark[], lens: Lens, region: Box) {
    this.#region = region;
    for (const mark of marks) {
      const dot = projectDot(mark, lens);
      const box = boxAround(dot, dot.r);
      if (boxesMeet(box, region)) this.#dots.add(dot, box);
      if (mark.children.length === 0) continue;
      const circle = projectDisc(mark.disc, lens);
      if (boxesMeet(boxAround(circle, circle.r), region))
        this.#discs.add({ mark, circle }, boxAround(circle, circle.r));
      if (mark.parent && !mark.adrift) this.#addStem(projectDot(mark.parent, lens), dot);
    }
  }

  /** Inside the region, and over no page and no other label. */
  isFree(box: Box): boolean {
    if (!encloses(this.#region, box)) return false;
    const padded = grown(box, CLEARANCE.label);
    if (this.#dots.some(padded, (dot) => touches(box, dot, CLEARANCE.dot))) return false;
    return !this.#labels.some(padded, (label) => boxesMeet(label, padded));
  }

  /** There it would seem to name the wrong section. */
  isOnOtherDisc(box: Box, own: Mark | null): boolean {
    return this.#discs.some(box, ({ mark, circle }) => mark !== own && touches(box, circle, CLEARANCE.disc));
  }

  isOnStem(box: Box): boolean {
    return this.#stems.some(box, (point) => distance(nearestIn(box, point), point) === 0);
  }

  take(box: Box): void {
    this.#labels.add(box, box);
  }

  #addStem(from: Point, to: Point): void {
    const steps = Math.min(MOST_STEM_STEPS, distance(from, to) / STEM_STEP);
    for (let step = 1; step < steps; step++) {
      const point = { x: mix(from.x, to.x, step / steps), y: mix(from.y, to.y, step / steps) };
      const box = boxAround(point, 0);
      if (encloses(this.#region, box)) this.#stems.add(point, box);
    }
  }
}

function touches(box: Box, circle: Circle, clearance: number): boolean {
  return distance(nearestIn(box, circle), circle) < circle.r + clearance;
}
