import type { Circle } from "./geometry.ts";

/** Anything drawn, with its place in the plan. */
export interface Dot extends Circle {
  at: number;
}

export interface Ring {
  radius: number;
  /** The least room between its leaves. */
  gap: number;
  leaves: Dot[];
}

/** A node with children, as the disc that holds it and its childless ones. Only discs are simulated. */
export interface Hub extends Circle {
  centre: Dot;
  rings: Ring[];
  /** The line from the parent to this hub is its stem. */
  parent: Hub | null;
  hubs: Hub[];
}

/** The least room between two discs. */
export const DISC_GAP = 8;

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
