import { boundsOf, type Circle, distance, distanceToSegment, type Point } from "../geometry.ts";
import type { Spray } from "./hub.ts";
import { DISC_GAP, type Hub } from "./hub.ts";

const STEPS = 16;
const FAR_BEHIND: Point = { x: -1e7, y: 0 };

interface Parcel {
  spray: Spray;
  head: Point;
  outline: Circle;
}

/**
 * A ring of wedges is hollow. This slides each section in along its stem, as far as the circle around
 * it stays clear of the other sections and their stems, so that they settle in tiers.
 */
export function tuck(hub: Hub, sprays: Spray[]): void {
  const parcels = sprays.flatMap((spray) =>
    spray[0] ? { spray, head: spray[0], outline: outlineOf(spray) } : [],
  );
  for (const parcel of parcels) {
    const { spray, head, outline } = parcel;
    for (let step = STEPS - 1; step > 0; step--) {
      const dx = (-head.x * step) / STEPS;
      const dy = (-head.y * step) / STEPS;
      const moved = { x: outline.x + dx, y: outline.y + dy, r: outline.r };
      if (!isClear(hub, moved, parcels, parcel)) continue;
      for (const each of spray) Object.assign(each, { x: each.x + dx, y: each.y + dy });
      parcel.outline = moved;
      break;
    }
  }
}

function isClear(hub: Hub, moved: Circle, parcels: Parcel[], own: Parcel): boolean {
  if (distance(hub, moved) < hub.r + moved.r + DISC_GAP) return false;
  if (hub.parent && distanceToSegment(FAR_BEHIND, hub, moved) < moved.r) return false;
  return parcels.every(
    (other) =>
      other === own ||
      (distance(other.outline, moved) > other.outline.r + moved.r &&
        distanceToSegment(hub, other.head, moved) > moved.r),
  );
}

function outlineOf(spray: Spray): Circle {
  const { left, top, right, bottom } = boundsOf(spray);
  const centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const reach = spray.reduce((most, each) => Math.max(most, distance(centre, each) + each.r), 0);
  return { x: centre.x, y: centre.y, r: reach + DISC_GAP / 2 };
}
