import {
  type Box,
  centreOf,
  clamp,
  inflated,
  lerp,
  nearestIn,
  type Point,
  pointBetween,
  rotated,
  TAU,
} from "../layout/geometry.ts";
import { project, type Transform, transformFitting, transformPlacing, unproject } from "./transform.ts";
import { Tween } from "./tween.ts";

const LARGEST_SCALE = 24;
/** The camera may zoom out to this share of the scale at which the whole map fits. */
const SMALLEST_SHARE_OF_FIT = 0.3;
const FLIGHT_MS = 520;
const PORTRAIT_RATIO = 1.15;
/** A page that is kept in view stays this many pixels from the edge. */
const EDGE_ROOM = 40;

/** How many CSS pixels at the canvas's top and bottom are covered, as by the legend. */
export interface Insets {
  top: number;
  bottom: number;
}

/**
 * The point of the map at the canvas's centre, and the pixels to a map unit, rounded for use in an address.
 */
export interface CameraView {
  x: number;
  y: number;
  scale: number;
}

/** Pans and zooms, at once or in an animated flight. It fits the whole map until it is moved. */
export class Camera {
  transform: Transform = { x: 0, y: 0, scale: 1 };
  frame: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  isFitting = true;
  reducedMotion = false;
  /** Maps are laid out for a wide screen, and are rotated by a quarter turn for a tall one. A map that is shown never turns. */
  rotation = 0;
  #insets: Insets = { top: 0, bottom: 0 };
  #extent: Box | null = null;
  #flight: { from: Transform; to: Transform; tween: Tween } | null = null;

  /** The canvas without its insets. */
  get uncovered(): Box {
    return { ...this.frame, top: this.#insets.top, bottom: this.frame.bottom - this.#insets.bottom };
  }

  /** Where the camera is, or will be at the end of its flight. */
  get target(): Transform {
    return this.#flight?.to ?? this.transform;
  }

  get isFlying(): boolean {
    return this.#flight !== null;
  }

  /** A map stays where it is on the screen while the canvas grows or shrinks around it, unless it is being fitted. */
  resize(width: number, height: number): void {
    const centre = rotated(unproject(centreOf(this.frame), this.target), -this.rotation);
    this.frame = { left: 0, top: 0, right: width, bottom: height };
    if (!this.#extent) {
      this.rotation = height > PORTRAIT_RATIO * width ? TAU / 4 : 0;
      this.#go(
        transformPlacing(rotated(centre, this.rotation), centreOf(this.frame), this.target.scale),
        true,
      );
    } else if (this.isFitting) this.fit();
  }

  /** Glides just far enough to bring a point of the map into view. */
  keepInView(point: Point): void {
    const at = project(point, this.target);
    const to = nearestIn(inflated(this.uncovered, -EDGE_ROOM), at);
    if (to.x !== at.x || to.y !== at.y) this.shift(to.x - at.x, to.y - at.y, false);
  }

  setInsets(insets: Insets): void {
    this.#insets = insets;
    if (this.isFitting) this.fit();
  }

  /** Sets the bounds of the map, or null if there is no map. */
  setExtent(extent: Box | null, { holdStill = false } = {}): void {
    const isFirst = !this.#extent;
    this.#extent = extent;
    if (this.isFitting && !holdStill) this.fit(isFirst);
  }

  fit(atOnce = false): void {
    this.isFitting = true;
    if (this.#extent) this.#go(transformFitting(this.#extent, this.uncovered), atOnce);
  }

  show(area: Box, mostScale: number): void {
    this.isFitting = false;
    this.#go(transformFitting(area, this.uncovered, mostScale), false);
  }

  /** Zooms about a point of the canvas. A gesture passes `atOnce`, since the map must not lag behind it. */
  zoom(factor: number, about: Point, atOnce: boolean): void {
    const from = atOnce ? this.transform : this.target;
    const scale = this.#allowed(from.scale * factor);
    this.isFitting = false;
    this.#go(transformPlacing(unproject(about, from), about, scale), atOnce);
  }

  /** Moves the picture by pixels. */
  shift(dx: number, dy: number, atOnce: boolean): void {
    const { x, y, scale } = atOnce ? this.transform : this.target;
    this.isFitting = false;
    this.#go({ x: x + dx, y: y + dy, scale }, atOnce);
  }

  /** The view is in the coordinates of the unrotated map, so that an address means the same on any screen. */
  getView(): CameraView | null {
    if (this.isFitting) return null;
    const { x, y } = rotated(unproject(centreOf(this.frame), this.target), -this.rotation);
    // Adding 0 turns -0 into 0.
    const tenths = (value: number): number => Math.round(value * 10) / 10 + 0;
    return { x: tenths(x), y: tenths(y), scale: Number(this.target.scale.toPrecision(3)) };
  }

  setView(view: CameraView | null): void {
    if (!view) {
      this.fit();
      return;
    }
    this.isFitting = false;
    const scale = Math.min(view.scale, LARGEST_SCALE);
    this.#go(transformPlacing(rotated(view, this.rotation), centreOf(this.frame), scale), !this.#extent);
  }

  /** Advances the flight, if there is one, to the time of this frame. */
  advance(now: number): void {
    if (!this.#flight) return;
    const { from, to, tween } = this.#flight;
    const share = tween.at(now);
    // Interpolating 1 / scale, the width of the view, keeps every point of the map on a straight path.
    const centre = centreOf(this.frame);
    const point = pointBetween(unproject(centre, from), unproject(centre, to), share);
    this.transform =
      share < 1 ? transformPlacing(point, centre, 1 / lerp(1 / from.scale, 1 / to.scale, share)) : to;
    if (share === 1) this.#flight = null;
  }

  #allowed(scale: number): number {
    const fit = this.#extent ? transformFitting(this.#extent, this.frame).scale : 1;
    return clamp(scale, SMALLEST_SHARE_OF_FIT * fit, LARGEST_SCALE);
  }

  #go(to: Transform, atOnce: boolean): void {
    const isThere =
      to.x === this.transform.x && to.y === this.transform.y && to.scale === this.transform.scale;
    this.#flight =
      atOnce || this.reducedMotion || isThere
        ? null
        : { from: this.transform, to, tween: new Tween(FLIGHT_MS) };
    if (!this.#flight) this.transform = to;
  }
}
