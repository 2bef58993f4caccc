import { type Box, inflated } from "../../layout/geometry.ts";
import { project, type Transform } from "../camera/transform.ts";
import type { Mark, Scene } from "../scene/scene.ts";
import { boxOf, type Label } from "./label.ts";
import { LabelSpace } from "./label-space.ts";

/** On a larger map it takes too long to check the labels against every page in every frame. */
const MOST_PAGES_AVOIDED = 400;
/** A label may come this many pixels nearer to its neighbours than when it was placed. */
const GIVE = 3;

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
