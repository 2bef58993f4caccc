import type { Circle } from "../geometry.ts";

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

/** A section laid out by itself: its own hub first and at the origin, its stem arriving from the left. */
export type Spray = Hub[];
