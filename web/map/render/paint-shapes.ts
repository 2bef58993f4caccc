import { type Circle, clamp } from "../../layout/geometry.ts";
import type { Shape } from "../scene/scene.ts";
import type { Renderer, ShapeOwner, ShapeStyle } from "./renderer.ts";

/** A broken or unverified page, unless it is a quiet one, is never drawn smaller than this, however far out the camera is. */
export const LEAST_FAULT_RADIUS = 3;
const CROSS_REACH = 0.62;

/** `unit` is the scale of pages' radii, as `dotScale` gives it. */
export function styleFor(shape: Shape, colour: string, background: string, unit: number): ShapeStyle {
  switch (shape) {
    case "cross":
      return { stroke: colour, width: clamp(2.2 * unit, 1, 5) };
    case "ring":
      return { stroke: colour, fill: background, width: clamp(unit, 0.5, 2) };
    case "dashed-ring":
      return { stroke: colour, width: clamp(1.2 * unit, 1, 2), dash: [2.5, 2] };
    default:
      return { fill: colour };
  }
}

export function paintShape(renderer: Renderer, shape: Shape, circle: Circle, page?: ShapeOwner): void {
  if (shape !== "cross" && shape !== "diamond") {
    renderer.circle(circle, page);
    return;
  }
  const { r } = circle;
  const reach = shape === "cross" ? r * CROSS_REACH : r;
  const at = (dx: number, dy: number): Circle => ({ x: circle.x + dx * reach, y: circle.y + dy * reach, r });
  const diagonal = (dx: number): Circle[] => [at(-dx, -1), at(dx, 1)];
  if (shape === "diamond") renderer.path([[at(0, -1), at(1, 0), at(0, 1), at(-1, 0)]], page);
  else renderer.path([diagonal(1), diagonal(-1)], page);
}
