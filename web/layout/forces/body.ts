import type { Circle } from "../geometry.ts";

/** A hub in a simulation. */
export interface Body extends Circle {
  index: number;
  vx: number;
  vy: number;
  fx: number | null;
  fy: number | null;
  parent: Body | null;
  /** The length that its stem tends to. */
  rest: number;
}
