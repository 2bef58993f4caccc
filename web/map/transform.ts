import {
  type Box,
  boxBetween,
  type Circle,
  centreOf,
  clamp,
  type Point,
  shareBetween,
} from "../layout/geometry.ts";

/** Past this scale pages grow more slowly than the map, which opens room for their labels. */
const FULL_SIZE_SCALE = 1.6;
const GROWTH_PAST_FULL_SIZE = 0.45;
/** Between these scales, screenshots take the place of dots. By the second, each covers its dot. */
const THUMBNAIL_SCALES = { from: 4, to: 5.2 };
const LARGEST_FIT_SCALE = 3.2;

/** Converts map units to pixels: multiply by `scale`, then add (`x`, `y`). */
export interface Transform extends Point {
  scale: number;
}

export function project({ x, y }: Point, transform: Transform): Point {
  return { x: x * transform.scale + transform.x, y: y * transform.scale + transform.y };
}

export function unproject({ x, y }: Point, transform: Transform): Point {
  return { x: (x - transform.x) / transform.scale, y: (y - transform.y) / transform.scale };
}

export function unprojectBox({ left, top, right, bottom }: Box, transform: Transform): Box {
  return boxBetween(unproject({ x: left, y: top }, transform), unproject({ x: right, y: bottom }, transform));
}

/** The scale for the radius of a page, which differs from the map's scale when zoomed in. */
export function dotScale(scale: number): number {
  return scale <= FULL_SIZE_SCALE
    ? scale
    : FULL_SIZE_SCALE * (scale / FULL_SIZE_SCALE) ** GROWTH_PAST_FULL_SIZE;
}

/** How far pages have turned into their screenshots, from 0 to 1. */
export function thumbnailShare(scale: number): number {
  return shareBetween(THUMBNAIL_SCALES.from, THUMBNAIL_SCALES.to, scale);
}

/** A screenshot grows as fast as the map. */
export function projectDot(dot: Circle & { hasThumbnail?: boolean }, transform: Transform): Circle {
  const { scale } = transform;
  const { x, y } = project(dot, transform);
  return { x, y, r: dot.r * (dot.hasThumbnail && thumbnailShare(scale) > 0 ? scale : dotScale(scale)) };
}

export function projectDisc(disc: Circle, transform: Transform): Circle {
  return { ...project(disc, transform), r: disc.r * transform.scale };
}

/** A mark with its satellites, which move apart as fast as the map grows. */
export function projectBody(mark: Circle & { core: number }, transform: Transform): Circle {
  return mark.core < 1 ? projectDisc(mark, transform) : projectDot(mark, transform);
}

/** The transform that puts `point` of the map at the pixel `onScreen`. */
export function transformPlacing(point: Point, onScreen: Point, scale: number): Transform {
  return { scale, x: onScreen.x - point.x * scale, y: onScreen.y - point.y * scale };
}

/** Fits part of the map in a frame, with a margin for the labels at its edge. */
export function transformFitting(area: Box, frame: Box, mostScale = LARGEST_FIT_SCALE): Transform {
  const width = Math.max(1, frame.right - frame.left);
  const height = Math.max(1, frame.bottom - frame.top);
  // The side margins take 6% of a phone's width, and grow to 220 pixels in all on a wide screen.
  const across = (width - clamp(0.5 * width - 160, 0.06 * width, 220)) / (area.right - area.left);
  const down = (height - Math.min(0.12 * height, 84)) / (area.bottom - area.top);
  return transformPlacing(centreOf(area), centreOf(frame), Math.min(across, down, mostScale));
}
