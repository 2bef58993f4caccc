import { DAY_MS, HOUR_MS } from "../../model/time.ts";
import { readFact, writeFact } from "../facts.ts";
import type { Books } from "./books.ts";
import { enqueueDue } from "./queue.ts";
import { type Scanners, succeeds, takeTurns } from "./turns.ts";

/** How often the scans that run are looked at. */
const LOOK_MS = 1000;
const DISCARDS_AT_ONCE = 10;
const KEPT_MS = { alerts: 90 * DAY_MS, mended: 90 * DAY_MS, audits: 30 * DAY_MS };

/** The two kinds of request that the catalogue has others make, and the tables that say when. */
const ERRANDS = { rechecks: "findings", alerts: "alerts" } as const;
export type ErrandKind = keyof typeof ERRANDS;

/** All that the catalogue does by itself. It may be cut off at any point, and run again. */
export async function tick(
  books: Books,
  scanners: Scanners,
  wake: (kind: ErrandKind) => Promise<void>,
): Promise<void> {
  books.atomically(() => {
    enqueueDue(books);
    sweep(books);
  });
  await takeTurns(books, scanners);
  const discards = books.column<string>("SELECT job FROM discards LIMIT ?", DISCARDS_AT_ONCE);
  const kinds = (Object.keys(ERRANDS) as ErrandKind[]).filter(
    (kind) => soonest(books, ERRANDS[kind]) <= books.now(),
  );
  await Promise.all([
    ...kinds.map((kind) => succeeds(wake(kind))),
    ...discards.map(async (job) => {
      if (await succeeds(scanners.discard(job))) books.run("DELETE FROM discards WHERE job = ?", job);
    }),
  ]);
}

/** Infinity if nothing will ever be due. */
export function nextTickAt(books: Books): number {
  const now = books.now();
  const has = (rows: string): boolean => books.number(`SELECT EXISTS (SELECT 1 FROM ${rows})`) === 1;
  const isFree = books.number("SELECT count(*) FROM queue WHERE running = 1") < books.settings.SITELUME_SCANS;
  if (isFree && has("queue WHERE running = 0")) return now;
  // An errand that is overdue is in a courier's hands, who only needs waking again if it died.
  const errands = Object.values(ERRANDS)
    .map((table) => soonest(books, table))
    .map((at) => (at <= now ? now + LOOK_MS : at));
  const isBusy = has("queue") || has("discards");
  return Math.min(Math.max(now, soonest(books, "sites")), ...errands, isBusy ? now + LOOK_MS : Infinity);
}

function soonest(books: Books, table: string): number {
  return books.number(`SELECT min(dueAt) FROM ${table} WHERE dueAt IS NOT NULL`) || Infinity;
}

function sweep(books: Books): void {
  const now = books.now();
  if (now < (readFact<number>(books.sql, "swept") ?? 0) + HOUR_MS) return;
  writeFact(books.sql, "swept", now);
  books.run("DELETE FROM alerts WHERE at < ?", now - KEPT_MS.alerts);
  books.run("DELETE FROM findings WHERE goneAt < ?", now - KEPT_MS.mended);
  books.run("DELETE FROM audits WHERE NOT saved AND ranAt < ?", now - KEPT_MS.audits);
}
