import { type Mark, type Scene, withSatellites } from "./scene.ts";

/** A map with no more marks than this shows every page at any scale. A larger one has an overview. */
const MOST_MARKS_FROM_AFAR = 5000;

/** What is worth painting of a part of the map, at one scale. */
export interface Detail {
  /** How far the map has resolved into pages, from 0 to 1. */
  nearness: number;
  /** The pages that fade in with `nearness`, satellites included. */
  marks: Mark[];
  /** The marks that are shown even from afar. */
  landmarks: Mark[];
  /** The hubs whose discs may be in view, and those whose stems may be. */
  hubs: Mark[];
  stems: Mark[];
}

export function isLarge({ marks }: Scene): boolean {
  return marks.length > MOST_MARKS_FROM_AFAR;
}

export function wholeDetailOf({ marks }: Scene): Detail {
  const hubs = marks.filter(({ children }) => children.length > 0);
  return { nearness: 1, marks: withSatellites(marks), landmarks: [], hubs, stems: hubs };
}
