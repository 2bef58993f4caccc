import { type Box, type Circle, clamp, type Point } from "../../layout/geometry.ts";

/** Past this scale pages grow more slowly than the map, which opens room for their labels. */
const FULL_SIZE_SCALE = 1.6;
const GROWTH_PAST_FULL_SIZE = 0.45;
const LARGEST_FIT_SCALE = 3.2;

/** From map units to pixels: times `scale`, plus (`x`, `y`). */
export interface Lens extends Point {
  scale: number;
}

export function project({ x, y }: Point, lens: Lens): Point {
  return { x: x * lens.scale + lens.x, y: y * lens.scale + lens.y };
}

export function unproject({ x, y }: Point, lens: Lens): Point {
  return { x: (x - lens.x) / lens.scale, y: (y - lens.y) / lens.scale };
}

export function dotScale(scale: number): number {
  return scale <= FULL_SIZE_SCALE
    ? scale
    : FULL_SIZE_SCALE * (scale / FULL_SIZE_SCALE) ** GROWTH_PAST_FULL_SIZE;
}

export function projectDot({ x, y, r }: Circle, lens: Lens): Circle {
  return { x: x * lens.scale + lens.x, y: y * lens.scale + lens.y, r: r * dotScale(lens.scale) };
}

export function projectDisc({ x, y, r }: Circle, lens: Lens): Circle {
  return { x: x * lens.scale + lens.x, y: y * lens.scale + lens.y, r: r * lens.scale };
}

export function centreOf({ left, top, right, bottom }: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** The lens that shows `point` of the map at `onScreen`. */
export function aimed(point: Point, onScreen: Point, scale: number): Lens {
  return { scale, x: onScreen.x - point.x * scale, y: onScreen.y - point.y * scale };
}

/** Fits part of the map in a frame, with a margin for the labels at its edge. */
export function fitted(subject: Box, frame: Box, mostScale = LARGEST_FIT_SCALE): Lens {
  const width = Math.max(1, frame.right - frame.left);
  const height = Math.max(1, frame.bottom - frame.top);
  const across = (width - clamp(0.5 * width - 160, 0.06 * width, 220)) / (subject.right - subject.left);
  const down = (height - Math.min(0.12 * height, 84)) / (subject.bottom - subject.top);
  return aimed(centreOf(subject), centreOf(frame), Math.min(across, down, mostScale));
}
