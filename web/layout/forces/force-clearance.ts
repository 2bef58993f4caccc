import { DISC_GAP } from "../discs/hub.ts";
import { length, mix, shareAlong } from "../geometry.ts";
import type { Body } from "./body.ts";
import { halter } from "./collision-guard.ts";
import { type Contacts, contactsOf, roomBeside, roomBetween, type StemContact } from "./contacts.ts";

/** Discs drift apart to this gap where there is room, and strangers to a multiple of it. */
const COMFORT = { gap: 30, strangers: 2.5, strength: 0.7 };
const STEM_GAP = 6;
/** Only what the step brings this close is worth correcting. */
const CLOSE = 14;
const PASSES = 3;
/** Contacts are gathered this many steps ahead, and reused until they could be out of date. */
const STEPS_AHEAD = 4;

/**
 * Keeps discs off each other and off stems. It runs last and corrects the step that the other forces
 * propose; whatever would still collide stays where it is for this tick, so no tangle can form.
 */
export function forceClearance(bodies: Body[], room: number, topSpeed: number): (alpha: number) => void {
  const comfort = COMFORT.gap * room;
  const margin = Math.max(STEPS_AHEAD * topSpeed, COMFORT.strangers * comfort);
  let contacts: Contacts = { discs: [], stems: [] };
  let haltColliding = halter(contacts, bodies);
  let travelled = Infinity;
  return (alpha) => {
    // Two bodies that were a margin apart could meet in this tick.
    if (2 * (travelled + topSpeed) > margin) {
      contacts = contactsOf(bodies, margin);
      haltColliding = halter(contacts, bodies);
      travelled = 0;
    }
    for (const { a, b } of contacts.discs)
      separate(a, b, areKin(a, b) ? comfort : COMFORT.strangers * comfort, alpha * COMFORT.strength);
    limitSpeeds(bodies, topSpeed);
    const close = closeAfterStep(contacts);
    for (let pass = 0; pass < PASSES; pass++) {
      for (const { a, b } of close.discs) separate(a, b, DISC_GAP, 1);
      for (const stem of close.stems) clearStem(stem);
    }
    travelled += limitSpeeds(bodies, topSpeed);
    haltColliding();
  };
}

function closeAfterStep({ discs, stems }: Contacts): Contacts {
  return {
    discs: discs.filter((pair) => roomBetween(pair) < CLOSE),
    stems: stems.filter((stem) => roomBeside(stem) < CLOSE),
  };
}

/** Discs of different sections keep further apart, which leaves a channel between the sections. */
function areKin(a: Body, b: Body): boolean {
  return a.parent === b.parent || a.parent === b || b.parent === a;
}

/** Returns the highest speed left. */
function limitSpeeds(bodies: Body[], topSpeed: number): number {
  let highest = 0;
  for (const body of bodies) {
    const speed = length(body.vx, body.vy);
    const brake = body.fx === null ? Math.min(1, topSpeed / speed) : 0;
    body.vx *= brake;
    body.vy *= brake;
    highest = Math.max(highest, speed * brake);
  }
  return highest;
}

function separate(a: Body, b: Body, gap: number, strength: number): void {
  const dx = b.x + b.vx - a.x - a.vx;
  const dy = b.y + b.vy - a.y - a.vy;
  const wanted = a.r + b.r + gap;
  if (dx * dx + dy * dy >= wanted * wanted) return;
  const apart = length(dx, dy) || 1;
  const push = (strength * (wanted - apart)) / apart;
  const share = a.fx === null ? (b.fx === null ? a.r / (a.r + b.r) : 0) : 1;
  a.vx -= dx * push * (1 - share);
  a.vy -= dy * push * (1 - share);
  b.vx += dx * push * share;
  b.vy += dy * push * share;
}

function clearStem(stem: StemContact): void {
  const { from, to, disc } = stem;
  const lack = STEM_GAP - roomBeside(stem);
  if (lack <= 0) return;

  const along = shareAlong(from, to, disc);
  const dx = disc.x - mix(from.x, to.x, along);
  const dy = disc.y - mix(from.y, to.y, along);
  const atFrom = from.fx === null ? 1 - along : 0;
  const atTo = to.fx === null ? along : 0;
  const push = lack / (length(dx, dy) || 1) / (1 + atFrom * atFrom + atTo * atTo);
  disc.vx += dx * push;
  disc.vy += dy * push;
  from.vx -= dx * push * atFrom;
  from.vy -= dy * push * atFrom;
  to.vx -= dx * push * atTo;
  to.vy -= dy * push * atTo;
}
