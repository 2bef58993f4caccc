import { type Circle, type Point, TAU } from "../../layout/geometry.ts";
import { FONT_FAMILY, type Font, type Measure } from "../labels/font.ts";
import type { Ink, Lettering, Pen } from "./renderer.ts";

const HALO_WIDTH = 3.5;
/** A filled circle this small looks the same as a square, which is several times cheaper. */
const SPECK_RADIUS = 1;
const SQUARE_OF_EQUAL_AREA = Math.sqrt(Math.PI);

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export class CanvasPen implements Pen {
  readonly #context: Context;
  #ink: Ink = {};
  #font: Font | null = null;

  /** Starts a picture: `ratio` is device pixels to a CSS pixel. */
  constructor(context: Context, ratio: number) {
    this.#context = context;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.lineJoin = "round";
  }

  measure: Measure = (text, font) => {
    this.#use(font);
    return this.#context.measureText(text).width;
  };

  ink(ink: Ink): void {
    const context = this.#context;
    this.#ink = ink;
    if (ink.fill) context.fillStyle = ink.fill;
    if (ink.stroke) context.strokeStyle = ink.stroke;
    context.lineWidth = ink.width ?? 1;
    context.lineCap = context.lineWidth > 1 && !ink.dash ? "round" : "butt";
    context.globalAlpha = ink.alpha ?? 1;
    context.setLineDash(ink.dash ?? []);
  }

  // One shape a path: a software renderer has fast routes for these, and none for a batch.
  circle({ x, y, r }: Circle): void {
    if (r < SPECK_RADIUS && !this.#ink.stroke) {
      const side = r * SQUARE_OF_EQUAL_AREA;
      this.#context.fillRect(x - side / 2, y - side / 2, side, side);
      return;
    }
    this.#context.beginPath();
    this.#context.arc(x, y, r, 0, TAU);
    this.#finish();
  }

  link(from: Point, to: Point): void {
    this.path([[from, to]]);
  }

  path(runs: Point[][]): void {
    this.#context.beginPath();
    for (const run of runs) {
      if (run[0]) this.#context.moveTo(run[0].x, run[0].y);
      for (const { x, y } of run.slice(1)) this.#context.lineTo(x, y);
    }
    this.#finish();
  }

  curve(from: Point, control: Point, to: Point): void {
    this.#context.beginPath();
    this.#context.moveTo(from.x, from.y);
    this.#context.quadraticCurveTo(control.x, control.y, to.x, to.y);
    this.#finish();
  }

  text(text: string, { x, y }: Point, { font, colour, align, halo, alpha }: Lettering): void {
    this.ink({ fill: colour, stroke: halo, width: HALO_WIDTH, alpha });
    this.#use(font);
    this.#context.textAlign = align === "middle" ? "center" : align;
    if (halo) this.#context.strokeText(text, x, y);
    this.#context.fillText(text, x, y);
  }

  #use(font: Font): void {
    if (font !== this.#font) this.#context.font = `${font.weight} ${font.size}px ${FONT_FAMILY}`;
    this.#font = font;
  }

  #finish(): void {
    if (this.#ink.fill) this.#context.fill();
    if (this.#ink.stroke) this.#context.stroke();
  }
}
