import type { Box, Circle, Point } from "../../layout/geometry.ts";
import type { Direction } from "../../layout/writing.ts";
import type { Font, Label, Measure } from "../labels/label.ts";
import type { Emphasis } from "../scene/emphasis.ts";
import type { Changes } from "../scene/legend.ts";
import type { Detail, Overview } from "../scene/overview.ts";
import type { Scene } from "../scene/scene.ts";
import type { Transform } from "../transform.ts";
import type { SceneColours } from "./colours.ts";

export const HALO_WIDTH = 3.5;

export interface ShapeStyle {
  fill?: string;
  stroke?: string;
  width?: number;
  alpha?: number;
  dash?: number[];
}

export interface TextStyle {
  font: Font;
  colour: string;
  /** Which part of the text lies at its point, whichever way it reads. */
  align: "left" | "center" | "right";
  direction?: Direction;
  /** An outline in this colour keeps the text clear of the lines behind it. */
  halo?: string;
  alpha?: number;
}

/** The page that a shape stands for. The SVG names it in the shape's element. */
export interface ShapeOwner {
  url: string;
  label: string;
}

/** The drawing operations that the map needs, in pixels. Canvas and SVG each implement them. */
export interface Renderer {
  measure: Measure;
  /** Whether it may paint small shapes roughly, if that is quicker. */
  isDraft?: boolean;
  /** Sets the style of the shapes that follow. */
  setStyle(style: ShapeStyle): void;
  circle(circle: Circle, page?: ShapeOwner): void;
  /** A line of the tree, from a page or a group's centre to one of its children. */
  link(from: Point, to: Point): void;
  /** Several polylines, as one shape. */
  path(runs: Point[][], page?: ShapeOwner): void;
  curve(from: Point, control: Point, to: Point): void;
  /** Only the canvas has this. */
  image?(image: CanvasImageSource, box: Box): void;
  /** `at` is on the baseline. */
  text(text: string, at: Point, style: TextStyle): void;
}

/** A comparison brings the code that paints its arrows, so the first script need not hold it. */
export interface PaintedChanges extends Changes {
  paintMoves?(context: PaintContext): void;
}

/** Everything that one frame shows. */
export interface Picture {
  scene: Scene;
  overview?: Overview;
  colours: SceneColours;
  thumbnails?: { paint(context: PaintContext, lit: boolean): void };
  changes?: PaintedChanges | null;
  emphasis: Emphasis;
  labels: Label[];
  transform: Transform;
  /** The pixels to paint. */
  frame: Box;
  /** How far the marks that are not lit have faded out, from 0 to 1. */
  dimming: number;
  /** How far the labels have faded in, from 0 to 1. */
  labelAlpha: number;
  /** The map is moving. If much of it is in view, its faintest details are left out: glows, rims and spokes. */
  isDraft?: boolean;
}

/** A picture, with the renderer that it is being painted with, and what of it lies in the frame. */
export interface PaintContext extends Picture {
  renderer: Renderer;
  detail: Detail;
}

export function isInFrame({ left, top, right, bottom }: Box, x: number, y: number, reach: number): boolean {
  return x + reach > left && x - reach < right && y + reach > top && y - reach < bottom;
}
