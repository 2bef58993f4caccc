import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import type { LayoutRunner } from "../../layout/runner.ts";
import { sceneToSvg } from "../../map/export/svg.ts";
import { buildScene } from "../../map/scene/build-scene.ts";
import { NO_SELECTION } from "../../map/scene/emphasis.ts";
import { gradeColouring } from "../../map/scene/grade-colouring.ts";
import type { Encoding } from "../../map/scene/legend.ts";
import { applyPlacement, layoutInputOf, type Scene } from "../../map/scene/scene.ts";

/** Small enough for its labels to be read across a sheet of A4. */
const SHEET = { width: 960, height: 800 };
/** More dots could not be told apart at that size. */
export const MOST_MARKS = 5000;
/** A site with more in one section would make the file too large to send. */
const MOST_MARKS_UNFOLDED = 20_000;

/** The map as SVG, coloured by each page's score. Nothing for a site that is too large even when it is folded. */
export async function pictureOf(
  graph: AnyGraph,
  scores: (number | null)[],
  runner: LayoutRunner,
): Promise<string | undefined> {
  const encoding: Encoding = {
    theme: "light",
    colourBy: gradeColouring("Health", scores),
    sizeBy: "inbound",
  };
  const scene = foldedToFit(buildScene(graph, encoding), encoding);
  if (scene.marks.length > MOST_MARKS_UNFOLDED) return undefined;
  applyPlacement(scene, await runner.run(layoutInputOf(scene)));
  return sceneToSvg(scene, encoding, NO_SELECTION, null, SHEET);
}

/** Folds the smallest sections first. */
function foldedToFit(whole: Scene, { sizeBy }: Encoding): Scene {
  const sections = whole.marks.filter(({ parent, children }) => parent && children.length > 0);
  let scene = whole;
  for (let most = 10; scene.marks.length > MOST_MARKS && most < 4 * whole.marks.length; most *= 4) {
    const folded = new Set(sections.flatMap(({ section, size }) => (size <= most ? (section ?? []) : [])));
    scene = buildScene(whole.graph, { sizeBy, folded });
  }
  return scene;
}
