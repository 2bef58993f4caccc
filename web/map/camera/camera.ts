import { type Box, clamp, mix, type Point, TAU, turned } from "../../layout/geometry.ts";
import { Glide } from "../tween.ts";
import { aimed, centreOf, fitted, type Lens, unproject } from "./transform.ts";

const LARGEST_SCALE = 24;
/** How far out from the fitted map the camera may go. */
const SMALLEST_SHARE_OF_FIT = 0.3;
const FLIGHT_MS = 520;
const PORTRAIT_RATIO = 1.15;

/** Where the map is looked at from. It keeps the whole map in view until it is told otherwise. */
export class Camera {
  lens: Lens = { x: 0, y: 0, scale: 1 };
  frame: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  isFitting = true;
  jumps = false;
  #insets: Insets = { top: 0, right: 0, bottom: 0, left: 0 };
  #extent: Box | null = null;
  /** Maps are laid out wide, and stood on end for a tall screen. */
  #turn = 0;
  #flight: { from: Lens; to: Lens; glide: Glide } | null = null;

  /** The part of the canvas that no panel covers. */
  get opening(): Box {
    const { top, right, bottom, left } = this.#insets;
    return { left, top, right: this.frame.right - right, bottom: this.frame.bottom - bottom };
  }

  get turn(): number {
    return this.#turn;
  }

  /** Where the camera is, or will be once it lands. */
  get goal(): Lens {
    return this.#flight?.to ?? this.lens;
  }

  get isFlying(): boolean {
    return this.#flight !== null;
  }

  /** Keeps the same point at the centre. Returns the angle by which the map must now be turned. */
  resize(width: number, height: number): number {
    const before = this.#turn;
    const centre = unproject(centreOf(this.frame), this.goal);
    this.frame = { left: 0, top: 0, right: width, bottom: height };
    this.#turn = height > PORTRAIT_RATIO * width ? TAU / 4 : 0;
    this.#go(aimed(turned(centre, this.#turn - before), centreOf(this.frame), this.goal.scale), true);
    return this.#turn - before;
  }

  setInsets(insets: Partial<Insets>): void {
    this.#insets = { top: 0, right: 0, bottom: 0, left: 0, ...insets };
    if (this.isFitting) this.fit();
  }

  /** What there is to look at; null for nothing. */
  setExtent(extent: Box | null, atOnce = false): void {
    const isFirst = !this.#extent;
    this.#extent = extent;
    if (this.isFitting) this.fit(atOnce || isFirst);
  }

  fit(atOnce = false): void {
    this.isFitting = true;
    if (this.#extent) this.#go(fitted(this.#extent, this.opening), atOnce);
  }

  show(subject: Box, mostScale: number): void {
    this.isFitting = false;
    this.#go(fitted(subject, this.opening, mostScale), false);
  }

  /** `atOnce` is for a hand on the map, which must not lag. */
  zoom(factor: number, about: Point, atOnce: boolean): void {
    const from = atOnce ? this.lens : this.goal;
    const scale = this.#allowed(from.scale * factor);
    this.isFitting = false;
    this.#go(aimed(unproject(about, from), about, scale), atOnce);
  }

  /** Moves the picture by pixels. */
  shift(dx: number, dy: number, atOnce: boolean): void {
    const { x, y, scale } = atOnce ? this.lens : this.goal;
    this.isFitting = false;
    this.#go({ x: x + dx, y: y + dy, scale }, atOnce);
  }

  /** In the coordinates of the unturned map, so that an address means the same on any screen. */
  getView(): View | null {
    if (this.isFitting) return null;
    const { x, y } = turned(unproject(centreOf(this.frame), this.goal), -this.#turn);
    const tenths = (value: number): number => Math.round(value * 10) / 10 + 0;
    return { x: tenths(x), y: tenths(y), scale: Number(this.goal.scale.toPrecision(3)) };
  }

  setView(view: View | null): void {
    if (!view || !Number.isFinite(view.x + view.y + view.scale) || view.scale <= 0) {
      this.fit();
      return;
    }
    this.isFitting = false;
    const scale = Math.min(view.scale, LARGEST_SCALE);
    this.#go(aimed(turned(view, this.#turn), centreOf(this.frame), scale), !this.#extent);
  }

  /** Moves a flight on. */
  advance(now: number): void {
    if (!this.#flight) return;
    const { from, to, glide } = this.#flight;
    const share = glide.at(now);
    // Mixing the width of the view, not the scale, keeps every point of the map on a straight path.
    const centre = centreOf(this.frame);
    const start = unproject(centre, from);
    const end = unproject(centre, to);
    const point = { x: mix(start.x, end.x, share), y: mix(start.y, end.y, share) };
    this.lens = share < 1 ? aimed(point, centre, 1 / mix(1 / from.scale, 1 / to.scale, share)) : to;
    if (share === 1) this.#flight = null;
  }

  #allowed(scale: number): number {
    const fit = this.#extent ? fitted(this.#extent, this.frame).scale : 1;
    return clamp(scale, SMALLEST_SHARE_OF_FIT * fit, LARGEST_SCALE);
  }

  #go(to: Lens, atOnce: boolean): void {
    const isThere = to.x === this.lens.x && to.y === this.lens.y && to.scale === this.lens.scale;
    this.#flight =
      atOnce || this.jumps || isThere ? null : { from: this.lens, to, glide: new Glide(FLIGHT_MS) };
    if (!this.#flight) this.lens = to;
  }
}

/** CSS pixels of the canvas that panels cover. */
export interface Insets {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

/** The point of the map at the canvas's centre, and pixels to a map unit. Rounded, to suit an address. */
export interface View {
  x: number;
  y: number;
  scale: number;
}
