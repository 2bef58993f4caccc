import { groupBy } from "../../../worker/model/lists.ts";
import type { Box } from "../../layout/geometry.ts";
import { errorCountsOf } from "../../layout/holders.ts";
import type { Transform } from "../camera/transform.ts";
import type { Label } from "../labels/labels.ts";
import type { Emphasis } from "../scene/emphasis.ts";
import { colouringOf } from "../scene/encodings.ts";
import type { Changes, Encoding } from "../scene/legend.ts";
import { leavesOf, type Mark, marksFor, type Scene, type Shape, withSatellites } from "../scene/scene.ts";
import { PALETTES, type Palette } from "../scene/theme.ts";
import type { Renderer } from "./renderer.ts";

/** The colours of a scene. */
export interface SceneColours {
  palette: Palette;
  /** Marks of one shape and colour, which can be painted with one change of style. */
  batches: { shape: Shape; colour: string; isQuiet: boolean; marks: Mark[] }[];
  /** Hubs by the colour of their disc, which is the commonest colour among their leaves. */
  discColours: Map<string, Mark[]>;
  /** Pages that hold an error, and folded sections with such a page. */
  withErrors: Mark[];
  added: Mark[];
  changed: Mark[];
}

/** Everything that one frame shows. */
export interface Picture {
  scene: Scene;
  colours: SceneColours;
  emphasis: Emphasis;
  labels: Label[];
  transform: Transform;
  /** The pixels to paint. */
  frame: Box;
  /** How far the marks that are not lit have faded out, from 0 to 1. */
  dimming: number;
  /** How far the labels have faded in, from 0 to 1. */
  labelAlpha: number;
  /** Leaves out the faintest details, which take half of the time to paint: glows, rims and spokes. */
  isDraft?: boolean;
}

/** A picture, with the renderer that it is being painted with. */
export interface PaintContext extends Picture {
  renderer: Renderer;
}

/** Faults come last, so that nothing is painted over them. */
const SHAPE_ORDER: Shape[] = ["junction", "ring", "dot", "dashed-ring", "diamond", "cross"];

export function coloursOf(scene: Scene, encoding: Encoding, changes: Changes | null): SceneColours {
  const { graph, marks } = scene;
  const palette = PALETTES[encoding.theme];
  const { classes, classOf } = colouringOf(graph, encoding.colourBy);
  const { stem, unvisited, broken, unverified } = palette;
  const fixed = {
    junction: stem,
    ring: unvisited,
    "dashed-ring": broken,
    diamond: unverified,
    cross: broken,
  };
  const colourOf = ({ shape, id }: Mark): string =>
    shape === "dot" ? (classes[classOf(id ?? 0)]?.[encoding.theme] ?? unvisited) : fixed[shape];

  const all = withSatellites(marks);
  const batches = SHAPE_ORDER.flatMap((shape) =>
    [true, false].flatMap((isQuiet) => {
      const alike = all.filter((mark) => mark.shape === shape && mark.isQuiet === isQuiet);
      return [...groupBy(alike, colourOf)].map(([colour, marks]) => ({ shape, colour, isQuiet, marks }));
    }),
  );
  function discColourOf(hub: Mark): string {
    if (hub.isQuiet) return stem;
    const [commonest] = [...groupBy(leavesOf(hub), colourOf)].sort((a, b) => b[1].length - a[1].length);
    return commonest?.[0] ?? stem;
  }
  const hubs = marks.filter(({ children }) => children.length > 0);
  return {
    palette,
    batches,
    discColours: groupBy(hubs, discColourOf),
    withErrors: marksFor(scene, errorCountsOf(graph).keys()),
    added: marksFor(scene, changes?.added ?? []),
    changed: marksFor(scene, changes?.changed ?? []),
  };
}

export function isInFrame({ left, top, right, bottom }: Box, x: number, y: number, reach: number): boolean {
  return x + reach > left && x - reach < right && y + reach > top && y - reach < bottom;
}
