import { DAY_MS, HOUR_MS } from "../../model/time.ts";
import { readValue, writeValue } from "../named-values.ts";
import type { CatalogueDb } from "./db.ts";
import { enqueueDue } from "./scheduler/queue.ts";
import { type ScanJobs, succeeds, takeTurns } from "./scheduler/turns.ts";

/** How often the scans that run are looked at. */
const LOOK_MS = 1000;
const DISCARDS_AT_ONCE = 10;
const KEPT_MS = { alerts: 90 * DAY_MS, mended: 90 * DAY_MS, audits: 30 * DAY_MS };

/** The two kinds of request that the catalogue has others make, and the tables that say when. */
const ERRANDS = { rechecks: "findings", alerts: "alerts" } as const;
export type TaskKind = keyof typeof ERRANDS;

/** All that the catalogue does by itself. It may be cut off at any point, and run again. */
export async function tick(
  db: CatalogueDb,
  scanners: ScanJobs,
  wake: (kind: TaskKind) => Promise<void>,
): Promise<void> {
  db.atomically(() => {
    enqueueDue(db);
    sweep(db);
  });
  await takeTurns(db, scanners);
  const discards = db.column<string>("SELECT job FROM discards LIMIT ?", DISCARDS_AT_ONCE);
  const kinds = (Object.keys(ERRANDS) as TaskKind[]).filter((kind) => soonest(db, ERRANDS[kind]) <= db.now());
  await Promise.all([
    ...kinds.map((kind) => succeeds(wake(kind))),
    ...discards.map(async (job) => {
      if (await succeeds(scanners.discard(job))) db.run("DELETE FROM discards WHERE job = ?", job);
    }),
  ]);
}

/** Infinity if nothing will ever be due. */
export function nextTickAt(db: CatalogueDb): number {
  const now = db.now();
  const has = (rows: string): boolean => db.number(`SELECT EXISTS (SELECT 1 FROM ${rows})`) === 1;
  const isFree = db.number("SELECT count(*) FROM queue WHERE running = 1") < db.settings.SITELUME_SCANS;
  if (isFree && has("queue WHERE running = 0")) return now;
  // An errand that is overdue is in a courier's hands, who only needs waking again if it died.
  const errands = Object.values(ERRANDS)
    .map((table) => soonest(db, table))
    .map((at) => (at <= now ? now + LOOK_MS : at));
  const isBusy = has("queue") || has("discards");
  return Math.min(Math.max(now, soonest(db, "sites")), ...errands, isBusy ? now + LOOK_MS : Infinity);
}

function soonest(db: CatalogueDb, table: string): number {
  return db.number(`SELECT min(dueAt) FROM ${table} WHERE dueAt IS NOT NULL`) || Infinity;
}

function sweep(db: CatalogueDb): void {
  const now = db.now();
  if (now < (readValue<number>(db.sql, "swept") ?? 0) + HOUR_MS) return;
  writeValue(db.sql, "swept", now);
  db.run("DELETE FROM alerts WHERE at < ?", now - KEPT_MS.alerts);
  db.run("DELETE FROM findings WHERE goneAt < ?", now - KEPT_MS.mended);
  db.run("DELETE FROM audits WHERE NOT saved AND ranAt < ?", now - KEPT_MS.audits);
}
