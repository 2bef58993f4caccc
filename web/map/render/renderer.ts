import type { Circle, Point } from "../../layout/geometry.ts";
import type { Font, Measure } from "../labels/font.ts";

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
  align: "start" | "middle" | "end";
  /** An outline in this colour keeps the text clear of the lines behind it. */
  halo?: string;
  alpha?: number;
}

/** The page that a shape stands for. */
export interface ShapeOwner {
  url: string;
  label: string;
}

/** The few strokes that the map is made of, in pixels, so that canvas and SVG share one painter. */
export interface Renderer {
  measure: Measure;
  /** For the shapes that follow. */
  setStyle(style: ShapeStyle): void;
  circle(circle: Circle, page?: ShapeOwner): void;
  /** A connector of the tree: from a page or a group's centre to what hangs from it. */
  link(from: Point, to: Point): void;
  /** Runs of straight lines, as one shape. */
  path(runs: Point[][], page?: ShapeOwner): void;
  curve(from: Point, control: Point, to: Point): void;
  /** `at` is on the baseline. */
  text(text: string, at: Point, style: TextStyle): void;
}
