import { groupBy } from "../../../worker/model/lists.ts";
import { errorCountsOf } from "../../layout/holders.ts";
import { colouringOf, PALETTES, type Palette } from "../scene/encodings.ts";
import type { Changes, Encoding } from "../scene/legend.ts";
import { leavesOf, type Mark, marksFor, type Scene, type Shape } from "../scene/scene.ts";

/** Marks of one shape and colour, which can be painted with one change of style. */
interface Batch {
  shape: Shape;
  colour: string;
  isQuiet: boolean;
  marks: Mark[];
}

/** The colours of a scene. They are worked out only for the marks that are painted. */
export interface SceneColours {
  palette: Palette;
  colourOf(mark: Mark): string;
  /** In the order in which to paint them. */
  batchesOf(marks: Mark[]): Batch[];
  /** The commonest colour among a hub's leaves. */
  discColourOf(hub: Mark): string;
  /** Pages that hold an error, and folded sections with such a page. */
  withErrors: Set<Mark>;
  added: Set<Mark>;
  changed: Set<Mark>;
}

/** Faults come last, so that nothing is painted over them. */
const SHAPE_ORDER: Shape[] = ["junction", "ring", "dot", "dashed-ring", "diamond", "cross"];

export function coloursOf(scene: Scene, encoding: Encoding, changes: Changes | null): SceneColours {
  const palette = PALETTES[encoding.theme];
  const { classes, classOf } = colouringOf(scene.graph, encoding.colourBy);
  const { stem, unvisited, broken, unverified } = palette;
  const fixed = {
    junction: stem,
    ring: unvisited,
    "dashed-ring": broken,
    diamond: unverified,
    cross: broken,
  };
  const moved = new Set(changes?.removed.flatMap(({ url, hasMoved }) => (hasMoved ? url : [])));
  function colourOf({ shape, id, key }: Mark): string {
    if (shape === "dot") return classes[classOf(id ?? 0)]?.[encoding.theme] ?? unvisited;
    return shape === "dashed-ring" && moved.has(key) ? unverified : fixed[shape];
  }

  function batchesOf(marks: Mark[]): Batch[] {
    const layers = groupBy(marks, ({ shape, isQuiet }) => 2 * SHAPE_ORDER.indexOf(shape) + Number(!isQuiet));
    return [...layers]
      .sort(([a], [b]) => a - b)
      .flatMap(([, layer]) => {
        const { shape = "dot", isQuiet = false } = layer[0] ?? {};
        return Array.from(groupBy(layer, colourOf), ([colour, alike]) => ({
          shape,
          colour,
          isQuiet,
          marks: alike,
        }));
      });
  }

  const discColours = new Map<Mark, string>();
  function discColourOf(hub: Mark): string {
    const known = hub.isQuiet && !hub.isElsewhere ? stem : discColours.get(hub);
    if (known) return known;
    const [[commonest = stem] = []] = [...groupBy(leavesOf(hub), colourOf)].sort(
      (a, b) => b[1].length - a[1].length,
    );
    discColours.set(hub, commonest);
    return commonest;
  }
  return {
    palette,
    colourOf,
    batchesOf,
    discColourOf,
    withErrors: new Set(marksFor(scene, errorCountsOf(scene.graph).keys())),
    added: new Set(marksFor(scene, changes?.added ?? [])),
    changed: new Set(marksFor(scene, changes?.changed ?? [])),
  };
}
