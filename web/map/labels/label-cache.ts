import { type Box, encloses, grown } from "../../layout/geometry.ts";
import type { Camera } from "../camera/camera.ts";
import { type Lens, unproject } from "../camera/transform.ts";
import type { Emphasis } from "../scene/emphasis.ts";
import type { Scene } from "../scene/scene.ts";
import type { Measure } from "./font.ts";
import { type Label, placeLabels } from "./labels.ts";

/** Labels placed for one scale hold until the map is this much larger. */
const ZOOM_A_PLACING = 1.2;
const ZOOM_OUT_AHEAD = 1.1;
/** Pixels beyond the canvas that get labels too, so that a pan seldom needs new ones. */
const OVERSCAN = 400;
const EDGE = 4;

/** Places labels again only when the view has outrun them, so that they hold still in a pan. */
export class LabelCache {
  #placed: { labels: Label[]; scale: number; covers: Box; wasFitting: boolean } | null = null;

  forget(): void {
    this.#placed = null;
  }

  labelsFor(scene: Scene, emphasis: Emphasis, camera: Camera, measure: Measure): Label[] {
    const { lens, isFitting } = camera;
    const last = this.#placed;
    const isAtRest = isFitting && !camera.isFlying;
    if (last && last.wasFitting === isAtRest && lens.scale >= last.scale) {
      const mostScale = isAtRest ? last.scale : ZOOM_A_PLACING * last.scale;
      if (lens.scale <= mostScale && encloses(last.covers, onMap(camera.frame, lens))) return last.labels;
    }

    // A fitted map keeps its labels on the canvas and out from under the panels.
    const region = isAtRest ? grown(camera.opening, -EDGE) : grown(camera.frame, OVERSCAN);
    const shrink = !isAtRest && last && lens.scale < last.scale ? 1 / ZOOM_OUT_AHEAD : 1;
    const scaled = { x: lens.x * shrink, y: lens.y * shrink, scale: lens.scale * shrink };
    const { left, top, right, bottom } = region;
    const within = { left: left * shrink, top: top * shrink, right: right * shrink, bottom: bottom * shrink };
    const labels = placeLabels(scene, emphasis, scaled, within, measure);
    const covers = onMap(isAtRest ? camera.frame : region, lens);
    this.#placed = { labels, scale: scaled.scale, covers, wasFitting: isAtRest };
    return labels;
  }
}

function onMap({ left, top, right, bottom }: Box, lens: Lens): Box {
  const from = unproject({ x: left, y: top }, lens);
  const to = unproject({ x: right, y: bottom }, lens);
  return { left: from.x, top: from.y, right: to.x, bottom: to.y };
}
