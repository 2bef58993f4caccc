import { boxAround, boxBetween, distance, distanceToSegment, grown, segmentsCross } from "./geometry.ts";
import { Grid } from "./grid.ts";
import type { Hub } from "./hub.ts";

const CELL = 160;

/** What is near enough to touch soon. */
export interface Contacts {
  discs: { a: Hub; b: Hub }[];
  stems: { from: Hub; to: Hub; disc: Hub }[];
}

export function contactsOf(hubs: Hub[], margin: number): Contacts {
  const grid = new Grid<Hub>(CELL);
  for (const hub of hubs) grid.add(hub, boxAround(hub, hub.r));
  const contacts: Contacts = { discs: [], stems: [] };
  const lastSeenBy = new Int32Array(hubs.length).fill(-1);

  hubs.forEach((hub, index) => {
    const from = hub.parent ?? hub;
    grid.some(grown(boxBetween(from, hub), hub.r + margin), (disc) => {
      const other = disc.index ?? 0;
      if (disc === hub || lastSeenBy[other] === index) return false;
      lastSeenBy[other] = index;
      if (other < index && distance(hub, disc) < hub.r + disc.r + margin)
        contacts.discs.push({ a: hub, b: disc });
      if (from !== hub && disc !== from && distanceToSegment(from, hub, disc) < disc.r + margin) {
        contacts.stems.push({ from, to: hub, disc });
      }
      return false;
    });
  });
  return contacts;
}

/** Whether discs overlap, a stem runs over a disc that is not at its ends, or two stems cross. */
export function isTangled(hubs: Hub[]): boolean {
  const { discs, stems } = contactsOf(hubs, 0);
  if (discs.length > 0 || stems.length > 0) return true;

  const grid = new Grid<[Hub, Hub]>(CELL);
  return hubs.some((hub) => {
    const { parent } = hub;
    if (!parent) return false;
    const box = boxBetween(parent, hub);
    const crosses = grid.some(box, ([from, to]) => segmentsCross(from, to, parent, hub));
    grid.add([parent, hub], box);
    return crosses;
  });
}
