import type { Circle } from "../geometry.ts";

/** One circle of the layout's input. */
export interface Dot extends Circle {
  /** Its index in the input. */
  at: number;
}

/** A circle of leaves around a hub. A leaf is a node without children. */
export interface Ring {
  radius: number;
  /** The least distance between neighbouring leaves. */
  gap: number;
  leaves: Dot[];
}

/** A node that has children, as the disc that holds the node and its leaves. Only discs are simulated. */
export interface Hub extends Circle {
  centre: Dot;
  rings: Ring[];
  /** The line from the parent to this hub is called its stem. */
  parent: Hub | null;
  /** The children that have children of their own. */
  hubs: Hub[];
  /** The sum of the squared radii of the discs below it, which is their area divided by π. */
  areaBelow: number;
}

/** The least distance between two discs. */
export const DISC_GAP = 8;

/**
 * A hub and all the hubs below it, laid out in coordinates of their own. The top hub comes first and is at
 * the origin, and its stem arrives from the left.
 */
export type Subtree = Hub[];
