import { type Box, boundsOf } from "../../layout/geometry.ts";
import type { Lens } from "../camera/transform.ts";
import type { Label } from "../labels/labels.ts";
import type { Emphasis } from "../scene/emphasis.ts";
import { colouringOf } from "../scene/encodings.ts";
import type { Changes, Encoding } from "../scene/legend.ts";
import type { Mark, Scene, Shape } from "../scene/scene.ts";
import { PALETTES, type Palette } from "../scene/theme.ts";

/** The colours of a scene. */
export interface Look {
  palette: Palette;
  /** Marks of one shape and colour, which are painted with one change of ink. */
  batches: { shape: Shape; colour: string; marks: Mark[] }[];
  /** Hubs by the commonest colour on their disc. */
  tints: Map<string, Mark[]>;
  added: Mark[];
  changed: Mark[];
}

/** Everything that one frame shows. */
export interface Picture {
  scene: Scene;
  look: Look;
  emphasis: Emphasis;
  labels: Label[];
  lens: Lens;
  /** The pixels to paint. */
  frame: Box;
  /** From 0 to 1, as they fade in. */
  dimming: number;
  labelAlpha: number;
}

/** Faults come last, so that nothing is painted over them. */
const SHAPE_ORDER: Shape[] = ["junction", "ring", "dot", "ghost", "diamond", "cross"];

export function lookOf({ graph, marks, markOf }: Scene, encoding: Encoding, changes: Changes | null): Look {
  const palette = PALETTES[encoding.theme];
  const { classes, classOf } = colouringOf(graph, encoding.colourBy);
  const { stem, unvisited, broken, unverified } = palette;
  const fixed = { junction: stem, ring: unvisited, ghost: broken, diamond: unverified, cross: broken };
  const colourOf = ({ shape, id }: Mark): string =>
    shape === "dot" ? (classes[classOf(id ?? 0)]?.[encoding.theme] ?? unvisited) : fixed[shape];

  const batches = SHAPE_ORDER.flatMap((shape) => {
    const alike = marks.filter((mark) => mark.shape === shape);
    return [...byColour(alike, colourOf)].map(([colour, marks]) => ({ shape, colour, marks }));
  });
  function tintOf({ children }: Mark): string {
    const leaves = children.filter((child) => child.children.length === 0);
    const [commonest] = [...byColour(leaves, colourOf)].sort((a, b) => b[1].length - a[1].length);
    return commonest?.[0] ?? stem;
  }
  const hubs = marks.filter(({ children }) => children.length > 0);
  const marksOf = (ids: readonly number[] = []): Mark[] => [
    ...new Set(ids.flatMap((id) => markOf.get(id) ?? [])),
  ];
  return {
    palette,
    batches,
    tints: byColour(hubs, tintOf),
    added: marksOf(changes?.added),
    changed: marksOf(changes?.changed),
  };
}

function byColour(marks: Mark[], colourOf: (mark: Mark) => string): Map<string, Mark[]> {
  const lists = new Map<string, Mark[]>();
  for (const mark of marks) {
    const colour = colourOf(mark);
    const list = lists.get(colour) ?? [];
    list.push(mark);
    lists.set(colour, list);
  }
  return lists;
}

/** With the marks' discs. */
export function extentOf(marks: Mark[]): Box {
  return boundsOf(
    marks.length > 0
      ? marks.flatMap((mark) => (mark.disc.r > 0 ? [mark, mark.disc] : mark))
      : [{ x: 0, y: 0, r: 1 }],
  );
}

export function shows({ left, top, right, bottom }: Box, x: number, y: number, reach: number): boolean {
  return x + reach > left && x - reach < right && y + reach > top && y - reach < bottom;
}
