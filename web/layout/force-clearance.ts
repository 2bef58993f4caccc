import { type Contacts, contactsOf } from "./contacts.ts";
import { length, mix, shareAlong } from "./geometry.ts";
import { DISC_GAP, type Hub } from "./hub.ts";
export const P = {
  reel: 0.03,
  odd: 1,
  tops: 0.01,
  comfort: 30,
  soft: 0.25,
  passes: 3,
  top: 14,
  every: 4,
  margin: 50,
  link: 0.25,
  gx: 0.004,
  gy: 0.02,
  ticks: 100,
  alpha: 0.6,
  end: 0.02,
  decay: 0.4,
  rest: 16,
  fan: 0.1,
  stem: 4,
  log: false,
};

/**
 * Keeps discs off each other and off stems. It is the last force to run, and corrects the step that
 * the others propose. d3's own collision knows no stems, and rebuilds a quadtree at every tick.
 */
export function forceClearance(hubs: Hub[], comfort: number, top: number): (alpha: number) => void {
  let contacts: Contacts = { discs: [], stems: [] };
  let tick = 0;
  return (alpha) => {
    if (tick++ % P.every === 0) contacts = contactsOf(hubs, Math.max(P.margin, comfort, 2 * top));
    for (const { a, b } of contacts.discs) separate(a, b, comfort, alpha * P.soft);
    for (const hub of hubs) limitSpeed(hub, top);
    for (let pass = 0; pass < P.passes; pass++) {
      for (const { a, b } of contacts.discs) separate(a, b, DISC_GAP, 1);
      for (const { from, to, disc } of contacts.stems) clearStem(from, to, disc);
    }
  };
}

function limitSpeed(hub: Hub, top: number): void {
  const brake = Math.min(1, top / length(hub.vx, hub.vy));
  hub.vx *= brake;
  hub.vy *= brake;
}

function separate(a: Hub, b: Hub, gap: number, strength: number): void {
  const dx = b.x + b.vx - a.x - a.vx;
  const dy = b.y + b.vy - a.y - a.vy;
  const wanted = a.r + b.r + gap;
  if (dx * dx + dy * dy >= wanted * wanted) return;
  const apart = length(dx, dy) || 1;
  const push = (strength * (wanted - apart)) / apart;
  const share = a.r / (a.r + b.r);
  a.vx -= dx * push * (1 - share);
  a.vy -= dy * push * (1 - share);
  b.vx += dx * push * share;
  b.vy += dy * push * share;
}

/** The way out is read from where the disc is now, so that a long step cannot carry it across the stem. */
function clearStem(from: Hub, to: Hub, disc: Hub): void {
  const along = shareAlong(from, to, disc);
  if (along === 0 || along === 1) return;
  const dx = disc.x - mix(from.x, to.x, along);
  const dy = disc.y - mix(from.y, to.y, along);
  const apart = length(dx, dy) || 1;
  const vx = disc.vx - mix(from.vx, to.vx, along);
  const vy = disc.vy - mix(from.vy, to.vy, along);
  const lack = disc.r + P.stem - apart - (vx * dx + vy * dy) / apart;
  if (lack <= 0) return;

  const push = lack / apart / (1 + along ** 2 + (1 - along) ** 2);
  disc.vx += dx * push;
  disc.vy += dy * push;
  from.vx -= dx * push * (1 - along);
  from.vy -= dy * push * (1 - along);
  to.vx -= dx * push * along;
  to.vy -= dy * push * along;
}
