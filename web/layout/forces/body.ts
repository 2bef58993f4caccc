import type { Circle } from "../geometry.ts";

/** A hub's disc as a node of d3-force, with the fields that d3 reads and writes. */
export interface Body extends Circle {
  index: number;
  /** The velocity: the step that the forces propose for this tick. */
  vx: number;
  vy: number;
  /** The position at which it is pinned, or null if it may move. */
  fx: number | null;
  fy: number | null;
  parent: Body | null;
  /** The rest length of the spring in its stem. */
  rest: number;
}
