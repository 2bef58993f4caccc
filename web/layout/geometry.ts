export const TAU = 2 * Math.PI;

export interface Point {
  x: number;
  y: number;
}

export interface Circle extends Point {
  r: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Linear interpolation: `from` at a share of 0, and `to` at 1. */
export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function pointBetween(from: Point, to: Point, share: number): Point {
  return { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) };
}

/** This is several times quicker than `Math.hypot`, whose guard against overflow is not needed here. */
export function length(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

export function distance(a: Point, b: Point): number {
  return length(a.x - b.x, a.y - b.y);
}

/** The angle of the direction from one point to another. */
export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The point that lies `reach` away from `from`, in the direction of `angle`. */
export function polar(from: Point, angle: number, reach: number): Point {
  return { x: from.x + reach * Math.cos(angle), y: from.y + reach * Math.sin(angle) };
}

/** Rotates a point about the origin. */
export function rotated({ x, y }: Point, angle: number): Point {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function boxAround({ x, y }: Point, reach: number): Box {
  return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
}

export function boxBetween(a: Point, b: Point): Box {
  return {
    left: Math.min(a.x, b.x),
    top: Math.min(a.y, b.y),
    right: Math.max(a.x, b.x),
    bottom: Math.max(a.y, b.y),
  };
}

/** Moves each side of a box outwards, or inwards for a negative distance. */
export function inflated({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function boundsOf(circles: Iterable<Circle>): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y, r } of circles) {
    box.left = Math.min(box.left, x - r);
    box.top = Math.min(box.top, y - r);
    box.right = Math.max(box.right, x + r);
    box.bottom = Math.max(box.bottom, y + r);
  }
  return box;
}

export function centreOf({ left, top, right, bottom }: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function encloses(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left &&
    outer.top <= inner.top &&
    outer.right >= inner.right &&
    outer.bottom >= inner.bottom
  );
}

export function nearestIn(box: Box, { x, y }: Point): Point {
  return { x: clamp(x, box.left, box.right), y: clamp(y, box.top, box.bottom) };
}

/** Projects a point onto a segment, and says where it lands: 0 at `a`, and 1 at `b`. */
export function fractionAlong(a: Point, b: Point, point: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
}

export function distanceToSegment(a: Point, b: Point, point: Point): number {
  const share = fractionAlong(a, b, point);
  return length(lerp(a.x, b.x, share) - point.x, lerp(a.y, b.y, share) - point.y);
}

/** Two segments cross if each has its ends on opposite sides of the other. Sharing an end is no crossing. */
export function segmentsCross(a: Point, b: Point, c: Point, d: Point): boolean {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

/** A cross product, whose sign tells on which side of the line through `a` and `b` a point lies. */
function side(a: Point, b: Point, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/** The reverse of `lerp`, kept between 0 and 1. */
export function shareBetween(from: number, to: number, value: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}
