import type { Graph } from "../../../worker/model/graph/graph.ts";
import { type Colouring, colouringOf } from "../../map/scene/encodings.ts";
import { BANDS, bandOf } from "../words.ts";

/** Grades by node id, in the map's own green, amber, red and grey, which are those of all but its quickest time. */
export function healthColouring(graph: Graph, title: string, grades: (number | null)[]): Colouring {
  const labels = [...BANDS.map(({ label }) => label), "Nothing to go on"];
  const colours = colouringOf(graph, "time").classes.slice(-labels.length);
  return {
    title,
    classes: colours.map((colour, at) => ({ ...colour, label: labels[at] ?? "" })),
    classOf(id) {
      const grade = grades[id] ?? null;
      return grade === null ? BANDS.length : bandOf(grade);
    },
  };
}
