import { type Box, type Circle, type Point, TAU } from "../../layout/geometry.ts";
import { FONT_FAMILY, type Font, type Measure } from "../labels/label.ts";
import { fillBox, paint } from "./paint.ts";
import { HALO_WIDTH, type Picture, type Renderer, type ShapeStyle, type TextStyle } from "./renderer.ts";

/** A higher ratio looks no better, and a ratio of 3 has more than twice the pixels to paint. */
const MOST_PIXEL_RATIO = 2;
/**
 * If these are the same objects as in the last picture, and so is the scale, then the map was only panned.
 */
const CONTENT = [
  "scene",
  "colours",
  "emphasis",
  "labels",
  "frame",
  "dimming",
  "labelAlpha",
  "isDraft",
] as const;

/** Paints pictures on the canvas. In a pan it shifts the pixels, and paints only the strips that are new. */
export class Surface {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  #ratio = 1;
  #shown: Picture | null = null;

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.#canvas = canvas;
    this.#context = context;
  }

  measurer(): Measure {
    return this.#renderer().measure;
  }

  blank(frame: Box, colour: string): void {
    this.#resize(frame);
    this.#shown = null;
    fillBox(this.#renderer(), frame, colour);
  }

  /** The next picture is painted whole. */
  forget(): void {
    this.#shown = null;
  }

  show(wanted: Picture): void {
    this.#resize(wanted.frame);
    // Offsets are rounded to whole device pixels, so that shifted and newly painted parts line up.
    const snapped = (offset: number): number => Math.round(offset * this.#ratio) / this.#ratio;
    const { x, y, scale } = wanted.transform;
    const picture = { ...wanted, transform: { x: snapped(x), y: snapped(y), scale } };
    const last = this.#shown;
    this.#shown = picture;
    if (last?.transform.scale === scale && CONTENT.every((part) => last[part] === picture[part])) {
      this.#shift(picture, picture.transform.x - last.transform.x, picture.transform.y - last.transform.y);
    } else {
      paint(this.#renderer(), picture);
    }
  }

  #shift(picture: Picture, dx: number, dy: number): void {
    if (dx === 0 && dy === 0) return;
    const context = this.#context;
    context.resetTransform();
    context.globalAlpha = 1;
    context.drawImage(this.#canvas, Math.round(dx * this.#ratio), Math.round(dy * this.#ratio));

    const { width, height } = this.#canvas;
    const whole = { left: 0, top: 0, right: width / this.#ratio, bottom: height / this.#ratio };
    if (dx !== 0)
      this.#paintWithin(picture, dx > 0 ? { ...whole, right: dx } : { ...whole, left: whole.right + dx });
    if (dy !== 0)
      this.#paintWithin(picture, dy > 0 ? { ...whole, bottom: dy } : { ...whole, top: whole.bottom + dy });
  }

  #paintWithin(picture: Picture, frame: Box): void {
    const context = this.#context;
    context.save();
    const renderer = this.#renderer();
    context.beginPath();
    context.rect(frame.left, frame.top, frame.right - frame.left, frame.bottom - frame.top);
    context.clip();
    paint(renderer, { ...picture, frame });
    context.restore();
  }

  #renderer(): CanvasRenderer {
    return new CanvasRenderer(this.#context, this.#ratio);
  }

  #resize({ right, bottom }: Box): void {
    this.#ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const width = Math.max(1, Math.round(right * this.#ratio));
    const height = Math.max(1, Math.round(bottom * this.#ratio));
    if (this.#canvas.width === width && this.#canvas.height === height) return;
    Object.assign(this.#canvas, { width, height });
    this.#shown = null;
  }
}

/** A filled circle this small looks the same as a square, which is several times cheaper. */
const TINY_RADIUS = { still: 1, draft: 2.3 };
const SQUARE_OF_EQUAL_AREA = Math.sqrt(Math.PI);

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export class CanvasRenderer implements Renderer {
  isDraft = false;
  readonly #context: Context;
  #style: ShapeStyle = {};
  #font: Font | null = null;

  /** `ratio` is the number of device pixels to a CSS pixel. */
  constructor(context: Context, ratio: number) {
    this.#context = context;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.lineJoin = "round";
  }

  measure: Measure = (text, font) => {
    this.#use(font);
    return this.#context.measureText(text).width;
  };

  setStyle(style: ShapeStyle): void {
    const context = this.#context;
    this.#style = style;
    if (style.fill) context.fillStyle = style.fill;
    if (style.stroke) context.strokeStyle = style.stroke;
    context.lineWidth = style.width ?? 1;
    context.lineCap = context.lineWidth > 1 && !style.dash ? "round" : "butt";
    context.globalAlpha = style.alpha ?? 1;
    context.setLineDash(style.dash ?? []);
  }

  // Each circle gets a path of its own. Without a GPU, that is quicker than one path of many circles.
  circle({ x, y, r }: Circle): void {
    if (r < (this.isDraft ? TINY_RADIUS.draft : TINY_RADIUS.still) && !this.#style.stroke) {
      const side = r * SQUARE_OF_EQUAL_AREA;
      this.#context.fillRect(x - side / 2, y - side / 2, side, side);
      return;
    }
    this.#context.beginPath();
    this.#context.arc(x, y, r, 0, TAU);
    this.#finish();
  }

  link(from: Point, to: Point): void {
    this.#context.beginPath();
    this.#context.moveTo(from.x, from.y);
    this.#context.lineTo(to.x, to.y);
    this.#finish();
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

  image(image: CanvasImageSource, { left, top, right, bottom }: Box): void {
    this.#context.beginPath();
    this.#context.rect(left, top, right - left, bottom - top);
    this.#finish();
    this.#context.drawImage(image, left, top, right - left, bottom - top);
  }

  text(text: string, { x, y }: Point, { font, colour, align, direction, halo, alpha }: TextStyle): void {
    this.setStyle({ fill: colour, stroke: halo, width: HALO_WIDTH, alpha });
    this.#use(font);
    this.#context.textAlign = align;
    this.#context.direction = direction ?? "ltr";
    if (halo) this.#context.strokeText(text, x, y);
    this.#context.fillText(text, x, y);
  }

  #use(font: Font): void {
    if (font !== this.#font) this.#context.font = `${font.weight} ${font.size}px ${FONT_FAMILY}`;
    this.#font = font;
  }

  #finish(): void {
    if (this.#style.fill) this.#context.fill();
    if (this.#style.stroke) this.#context.stroke();
  }
}
