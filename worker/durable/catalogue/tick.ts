import { HOUR_MS } from "../../model/time.ts";
import { readValue, writeValue } from "../named-values.ts";
import { deleteOldAlerts } from "./alerts/alerts.ts";
import type { CatalogueDb } from "./db.ts";
import { bringBackDue } from "./edit-set-aside.ts";
import { deleteOldFindings } from "./findings/findings.ts";
import { markJobDeleted } from "./history/scans.ts";
import { enqueueDue } from "./scheduler/queue.ts";
import { type ScanJobs, succeeds } from "./scheduler/scan-jobs.ts";
import { takeTurns } from "./scheduler/turns.ts";
import { deleteOldSearches } from "./searches/searches.ts";

/** How often the scans that run are polled. */
const POLL_MS = 1000;
const DISCARDS_AT_ONCE = 10;

/** For each kind of task, the table whose `dueAt` says when its `TaskRunner` has work. */
const TASK_TABLES = { rechecks: "findings", alerts: "alerts", regrades: "regrades" } as const;
export type TaskKind = keyof typeof TASK_TABLES;

/** What the catalogue does on each alarm. It may be cut off at any point, and run again. */
export async function tick(
  db: CatalogueDb,
  jobs: ScanJobs,
  wake: (kind: TaskKind) => Promise<void>,
): Promise<void> {
  db.atomically(() => {
    bringBackDue(db);
    enqueueDue(db);
    sweep(db);
  });
  await takeTurns(db, jobs);
  const discards = db.column<string>("SELECT job FROM discards LIMIT ?", DISCARDS_AT_ONCE);
  const kinds = (Object.keys(TASK_TABLES) as TaskKind[]).filter(
    (kind) => soonest(db, TASK_TABLES[kind]) <= db.now(),
  );
  await Promise.all([
    ...kinds.map((kind) => succeeds(wake(kind))),
    ...discards.map(async (job) => {
      if (await succeeds(jobs(job).discard())) markJobDeleted(db, job);
    }),
  ]);
}

/** Infinity if nothing will ever be due. */
export function nextTickAt(db: CatalogueDb): number {
  const now = db.now();
  const has = (rows: string): boolean => db.number(`SELECT EXISTS (SELECT 1 FROM ${rows})`) === 1;
  const isFree = db.number("SELECT count(*) FROM queue WHERE running = 1") < db.settings.SITELUME_SCANS;
  if (isFree && has("queue WHERE running = 0")) return now;
  // A runner should be working on an overdue task. It is woken again shortly, in case it died.
  const tasks = Object.values(TASK_TABLES)
    .map((table) => soonest(db, table))
    .map((at) => (at <= now ? now + POLL_MS : at));
  const isBusy = has("queue") || has("discards");
  const scheduled = Math.min(soonest(db, "sites"), soonest(db, "set_asides"));
  return Math.min(Math.max(now, scheduled), ...tasks, isBusy ? now + POLL_MS : Infinity);
}

function soonest(db: CatalogueDb, table: string): number {
  return db.number(`SELECT min(dueAt) FROM ${table} WHERE dueAt IS NOT NULL`) || Infinity;
}

/** Deletes what has expired, at most once an hour. */
function sweep(db: CatalogueDb): void {
  const now = db.now();
  if (now < (readValue<number>(db.sql, "swept") ?? 0) + HOUR_MS) return;
  writeValue(db.sql, "swept", now);
  deleteOldAlerts(db);
  deleteOldFindings(db);
  deleteOldSearches(db);
}
