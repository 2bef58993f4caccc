import { type Box, encloses, inflated } from "../../layout/geometry.ts";
import type { Camera } from "../camera.ts";
import type { Emphasis } from "../scene/emphasis.ts";
import type { Overview } from "../scene/overview.ts";
import type { Mark, Scene } from "../scene/scene.ts";
import { project, type Transform, unprojectBox } from "../transform.ts";
import { boxOf, type Label, type Measure } from "./label.ts";
import { LabelSpace } from "./label-space.ts";
import { placeLabels } from "./labels.ts";

/** Labels that were placed at one scale are kept until the map is this many times larger. */
const ZOOM_PER_PLACEMENT = 1.2;
/** Zooming out makes labels collide, so they are then placed for a map this many times smaller than it is. */
const ZOOM_OUT_AHEAD = 1.1;
/** Pixels beyond the canvas that get labels too, so that a pan seldom needs new ones. */
const OVERSCAN = 400;
const EDGE = 4;
/** On a larger map it takes too long to check the labels against every page in every frame. */
const MOST_PAGES_AVOIDED = 400;
/** A label may come this many pixels nearer to its neighbours than when it was placed. */
const GIVE = 3;

/** Keeps labels until the camera has moved too far for them, so that they hold still during a pan. */
export class LabelCache {
  #placed: { labels: Label[]; scale: number; covers: Box; wasFitting: boolean } | null = null;

  invalidate(): void {
    this.#placed = null;
  }

  labelsFor(
    scene: Scene,
    emphasis: Emphasis,
    camera: Camera,
    measure: Measure,
    overview?: Overview,
  ): Label[] {
    const { transform, isFitting } = camera;
    const last = this.#placed;
    const isAtRest = isFitting && !camera.isFlying;
    if (last && last.wasFitting === isAtRest && transform.scale >= last.scale) {
      const mostScale = isAtRest ? last.scale : ZOOM_PER_PLACEMENT * last.scale;
      if (transform.scale <= mostScale && encloses(last.covers, unprojectBox(camera.frame, transform)))
        return last.labels;
    }

    // A fitted map keeps its labels inside the part of the canvas that nothing covers.
    const region = isAtRest ? inflated(camera.uncovered, -EDGE) : inflated(camera.frame, OVERSCAN);
    const shrink = !isAtRest && last && transform.scale < last.scale ? 1 / ZOOM_OUT_AHEAD : 1;
    const scaled = { x: transform.x * shrink, y: transform.y * shrink, scale: transform.scale * shrink };
    const { left, top, right, bottom } = region;
    const within = { left: left * shrink, top: top * shrink, right: right * shrink, bottom: bottom * shrink };
    const labels = placeLabels(scene, emphasis, scaled, within, measure, overview);
    const covers = unprojectBox(isAtRest ? camera.frame : region, transform);
    this.#placed = { labels, scale: scaled.scale, covers, wasFitting: isAtRest };
    return labels;
  }
}

/**
 * Returns a function that gives these labels, each moved as far as its mark has moved since. A label that runs
 * into something is dropped for good, so that it does not flicker. Only that of the `held` mark always stays.
 */
export function carried(
  labels: Label[],
  { marks }: Scene,
  held: Mark,
): (transform: Transform, frame: Box) => Label[] {
  const obstacles = marks.length <= MOST_PAGES_AVOIDED ? marks : [];
  let offsets = labels.map((label) => ({
    label,
    dx: label.anchor.x - label.mark.x,
    dy: label.anchor.y - label.mark.y,
  }));
  return (transform, frame) => {
    const space = new LabelSpace(obstacles, transform, inflated(frame, frame.right));
    const moved: Label[] = [];
    offsets = offsets.filter(({ label, dx, dy }) => {
      const anchor = { x: label.mark.x + dx, y: label.mark.y + dy };
      const box = boxOf(label, project(anchor, transform));
      if (label.mark !== held && !space.isFree(inflated(box, -GIVE))) return false;
      space.take(box);
      moved.push({ ...label, anchor });
      return true;
    });
    return moved;
  };
}
