import {
  boxAround,
  boxBetween,
  distance,
  distanceToSegment,
  grown,
  length,
  segmentsCross,
  shareAlong,
} from "../geometry.ts";
import { Grid } from "../grid.ts";
import type { Body } from "./body.ts";

const CELL = 160;
/** Less than the rim of a disc, which holds no page. */
const TOLERANCE = 1.5;

/** What is near enough to touch soon. */
export interface Contacts {
  discs: DiscContact[];
  stems: StemContact[];
}

export interface DiscContact {
  a: Body;
  b: Body;
}

export interface StemContact {
  from: Body;
  to: Body;
  disc: Body;
}

/** After the coming step. */
export function roomBetween({ a, b }: DiscContact): number {
  return length(b.x + b.vx - a.x - a.vx, b.y + b.vy - a.y - a.vy) - a.r - b.r;
}

/** After the coming step. Measured from the disc's present side of the stem, so negative if it would jump across. */
export function roomBeside({ from, to, disc }: StemContact): number {
  const along = shareAlong(from, to, disc);
  const back = 1 - along;
  const dx = disc.x - back * from.x - along * to.x;
  const dy = disc.y - back * from.y - along * to.y;
  const vx = disc.vx - back * from.vx - along * to.vx;
  const vy = disc.vy - back * from.vy - along * to.vy;
  const apart = length(dx, dy) || 1;
  return apart + (vx * dx + vy * dy) / apart - disc.r;
}

export function contactsOf(bodies: Body[], margin: number): Contacts {
  const grid = new Grid<Body>(CELL);
  for (const body of bodies) grid.add(body, boxAround(body, body.r));
  const contacts: Contacts = { discs: [], stems: [] };
  const lastSeenBy = new Int32Array(bodies.length).fill(-1);

  bodies.forEach((body, index) => {
    const from = body.parent ?? body;
    grid.some(grown(boxBetween(from, body), body.r + margin), (disc) => {
      const other = disc.index;
      if (disc === body || lastSeenBy[other] === index) return false;
      lastSeenBy[other] = index;
      if (other < index && distance(body, disc) < body.r + disc.r + margin)
        contacts.discs.push({ a: body, b: disc });
      if (from !== body && disc !== from && distanceToSegment(from, body, disc) < disc.r + margin) {
        contacts.stems.push({ from, to: body, disc });
      }
      return false;
    });
  });
  return contacts;
}

/** Whether discs overlap, a stem runs over a disc that is not at its ends, or two stems cross. */
export function isTangled(bodies: Body[]): boolean {
  const { discs, stems } = contactsOf(bodies, -TOLERANCE);
  if (discs.length > 0 || stems.length > 0) return true;

  const grid = new Grid<[Body, Body]>(CELL);
  return bodies.some((body) => {
    const { parent } = body;
    if (!parent) return false;
    const box = boxBetween(parent, body);
    const crosses = grid.some(box, ([from, to]) => segmentsCross(from, to, parent, body));
    grid.add([parent, body], box);
    return crosses;
  });
}
