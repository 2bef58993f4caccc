import type { Graph } from "../../../worker/model/graph/graph.ts";
import { grown } from "../../layout/geometry.ts";
import { layOut } from "../../layout/layout.ts";
import { fitted } from "../camera/transform.ts";
import { placeLabels } from "../labels/labels.ts";
import { fillBox, paint } from "../render/paint.ts";
import { extentOf, lookOf } from "../render/picture.ts";
import { type Attention, emphasise, NO_ATTENTION } from "../scene/emphasis.ts";
import { type Changes, type Encoding, legendOf } from "../scene/legend.ts";
import { applyPlacement, planOf, type Scene, stage } from "../scene/scene.ts";
import { captionOf, paintCaption, titleOf } from "./caption.ts";
import { SvgPen } from "./svg-renderer.ts";

const SHEET = { width: 1600, height: 1000 };
/** A large site gets a larger sheet, so that every page and link is drawn at a size that can be read. */
const LEAST_SCALE = 0.65;
const LABEL_ROOM = 220;
const EDGE = 8;

/** A graph's map, from the same layout, labels and painter as the screen. Needs no DOM. */
export function graphToSvg(graph: Graph, chosen: Partial<Encoding> = {}): string {
  const encoding: Encoding = { theme: "dark", colourBy: "depth", sizeBy: "bytes", ...chosen };
  const scene = stage(graph, encoding);
  applyPlacement(scene, layOut(planOf(scene)));
  return sceneToSvg(scene, encoding, NO_ATTENTION, null);
}

export function sceneToSvg(
  scene: Scene,
  encoding: Encoding,
  attention: Attention,
  changes: Changes | null,
): string {
  const extent = extentOf(scene.marks);
  const width = Math.ceil(Math.max(SHEET.width, (extent.right - extent.left) * LEAST_SCALE + LABEL_ROOM));
  const height = Math.ceil(
    Math.max(SHEET.height, (extent.bottom - extent.top) * LEAST_SCALE + LABEL_ROOM / 2),
  );
  const frame = { left: 0, top: 0, right: width, bottom: height };
  const lens = fitted(extent, frame);

  const pen = new SvgPen();
  const look = lookOf(scene, encoding, changes);
  const emphasis = emphasise(scene, attention);
  const labels = placeLabels(scene, emphasis, lens, grown(frame, -EDGE), pen.measure);
  const title = titleOf(scene.graph);
  const caption = captionOf(title, legendOf(scene.graph, encoding, changes), width, pen.measure);
  const bottom = height + caption.height;
  fillBox(pen, { ...frame, bottom }, look.palette.background);
  paint(pen, { scene, look, emphasis, labels, lens, frame, dimming: emphasis.lit ? 1 : 0, labelAlpha: 1 });
  paintCaption(pen, caption, height, look.palette);
  return pen.document(title, width, bottom);
}
