import { boundsOf, type Circle, centreOf, distance, distanceToSegment, type Point } from "../geometry.ts";
import { DISC_GAP, type Hub, type Subtree } from "./hub.ts";

const STEPS = 16;
/** Stands for the parent, whose position is not known yet. Only the direction of its stem is. */
const FAR_LEFT: Point = { x: -1e7, y: 0 };

interface Movable {
  subtree: Subtree;
  /** The subtree's top hub, where its stem ends. */
  head: Point;
  bounds: Circle;
}

/**
 * Wedges put all subtrees at about the same distance from the hub, which leaves the middle empty. This slides
 * each subtree along its stem towards the hub, to the nearest of `STEPS` places that is free.
 */
export function compact(hub: Hub, subtrees: Subtree[]): void {
  const movables = subtrees.flatMap((subtree) =>
    subtree[0] ? { subtree, head: subtree[0], bounds: boundingCircle(subtree) } : [],
  );
  for (const movable of movables) {
    const { subtree, head, bounds } = movable;
    for (let step = STEPS - 1; step > 0; step--) {
      const dx = (-head.x * step) / STEPS;
      const dy = (-head.y * step) / STEPS;
      const moved = { x: bounds.x + dx, y: bounds.y + dy, r: bounds.r };
      if (!isClear(hub, moved, movables, movable)) continue;
      for (const each of subtree) Object.assign(each, { x: each.x + dx, y: each.y + dy });
      movable.bounds = moved;
      break;
    }
  }
}

/** Whether a subtree's bounding circle would keep off the hub, the other subtrees, and all their stems. */
function isClear(hub: Hub, moved: Circle, movables: Movable[], own: Movable): boolean {
  if (distance(hub, moved) < hub.r + moved.r + DISC_GAP) return false;
  if (hub.parent && distanceToSegment(FAR_LEFT, hub, moved) < moved.r) return false;
  return movables.every(
    (other) =>
      other === own ||
      (distance(other.bounds, moved) > other.bounds.r + moved.r &&
        distanceToSegment(hub, other.head, moved) > moved.r),
  );
}

function boundingCircle(subtree: Subtree): Circle {
  const centre = centreOf(boundsOf(subtree));
  const reach = subtree.reduce((most, each) => Math.max(most, distance(centre, each) + each.r), 0);
  return { x: centre.x, y: centre.y, r: reach + DISC_GAP / 2 };
}
