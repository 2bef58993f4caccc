// Scans take turns. One that has had its time while others wait is paused, and joins the tail of the queue.
import { isActive, type Job } from "../../../model/jobs/job.ts";
import { readValue, writeValue } from "../../named-values.ts";
import type { CatalogueDb } from "../db.ts";
import { abandon, placeAt, type QueueEntry, queueEntry } from "./queue.ts";
import { type ScanRequest, scanRequest } from "./scan-request.ts";

/** Longer than a slice of a job can last. */
const STUCK_AFTER_MS = 900_000;
const MOST_HEALS = 3;
const SIGN_OF_LIFE_MS = 60_000;

export interface ScanJobStatus {
  job: Job;
  /** Why the start could not be crawled. */
  refused?: "unreachable" | "failed" | undefined;
}

/** The scans' Durable Objects. Any call may fail, and every call may be repeated. */
export interface ScanJobs {
  /** Creates the job if it does not exist, and sets it going. */
  start(order: ScanRequest): Promise<void>;
  /** Nothing if the job does not exist. */
  look(job: string): Promise<ScanJobStatus | undefined>;
  pause(job: string): Promise<void>;
  discard(job: string): Promise<void>;
}

/** Looks after the scans that run, then fills the free places. */
export async function takeTurns(db: CatalogueDb, scanners: ScanJobs): Promise<void> {
  const running = (): QueueEntry[] => db.all("SELECT * FROM queue WHERE running = 1 ORDER BY since, scan");
  const waiting = (most: number): QueueEntry[] =>
    db.all("SELECT * FROM queue WHERE running = 0 ORDER BY place LIMIT ?", Math.max(0, most));
  const cap = db.settings.SITELUME_SCANS;

  forgiveAbsence(db);
  const willing = await Promise.all(running().map(({ scan }) => tend(db, scanners, scan)));
  const crowd = running().length + waiting(cap).length - cap;
  for (const scan of willing.flatMap((one) => one ?? []).slice(0, Math.max(0, crowd))) {
    const job = jobOf(db, scan);
    if (job && (await succeeds(scanners.pause(job)))) sendBack(db, scan);
  }
  await Promise.all(waiting(cap - running().length).map((turn) => start(db, scanners, turn)));
}

/** A scan that got no further while the whole server was off is not stuck. */
function forgiveAbsence(db: CatalogueDb): void {
  const now = db.now();
  const silentMs = now - (readValue<number>(db.sql, "alive") ?? 0);
  if (silentMs > SIGN_OF_LIFE_MS) writeValue(db.sql, "alive", now);
  if (silentMs > 2 * SIGN_OF_LIFE_MS) db.run("UPDATE queue SET progressAt = ? WHERE running = 1", now);
}

/** Recorded first, so that no job can run unseen. If the call is lost, the next look repeats it. */
async function start(db: CatalogueDb, scanners: ScanJobs, turn: QueueEntry): Promise<void> {
  const known = jobOf(db, turn.scan);
  const order = scanRequest(db, turn, known ?? crypto.randomUUID());
  const now = db.now();
  const audits = known ? turn.audits : JSON.stringify(order.brief.audits.map(({ id }) => Number(id)));
  db.update("scans", ["id", turn.scan], { state: "running", job: order.id });
  if (!turn.running)
    db.update("queue", ["scan", turn.scan], { running: 1, since: now, progressAt: now, audits });
  await succeeds(scanners.start(order));
}

/** Gives the scan back if it could make way for another. */
async function tend(db: CatalogueDb, scanners: ScanJobs, scan: number): Promise<number | undefined> {
  const job = jobOf(db, scan) ?? "";
  const look = await scanners.look(job).then(
    (sighting) => ({ sighting }),
    () => undefined,
  );
  if (look?.sighting) note(db, scan, look.sighting.job);
  const turn = queueEntry(db, scan);
  if (!turn) return undefined;

  const now = db.now();
  const { job: seen, refused } = look?.sighting ?? {};
  const { SITELUME_OUTAGE_SECONDS: patience, SITELUME_TURN_SECONDS: turnSeconds } = db.settings;
  // A pause makes a job forget how long its site has been down, so the catalogue counts too.
  const staysDown =
    seen?.waiting && turn.downSince !== null && turn.turns > 0 && now - turn.downSince > patience * 1000;
  if (seen?.state === "failed" && (refused || turn.downSince !== null)) {
    abandon(db, scan, refused ?? "unreachable", (refused ? seen.error : turn.trouble) ?? "");
  } else if (staysDown) {
    abandon(db, scan, "unreachable", turn.trouble ?? "");
  } else if (seen?.waiting) {
    return scan;
  } else if (seen && !isActive(seen.state) && seen.state !== "paused") {
    heal(db, turn, seen.error ?? "It ended without a report.");
  } else if (now - (turn.progressAt ?? now) > STUCK_AFTER_MS) {
    heal(db, turn, `It got no further for ${STUCK_AFTER_MS / 60_000} minutes.`);
  } else if (look && (!seen || seen.state === "paused")) {
    await start(db, scanners, turn);
  } else if (
    seen &&
    !seen.stop &&
    (turn.progressAt ?? 0) > turn.since &&
    now - turn.since >= turnSeconds * 1000
  ) {
    // Only after progress, or a site slower than a turn would never get anywhere.
    return scan;
  }
  return undefined;
}

function note(db: CatalogueDb, scan: number, { pages, pending, unchecked, stop, waiting }: Job): void {
  const turn = queueEntry(db, scan);
  if (!turn) return;
  const progress = [pages, pending, unchecked, stop].join();
  const now = db.now();
  if (progress !== turn.progress) {
    const moved = { progress, progressAt: now, downSince: null, trouble: null };
    db.update("queue", ["scan", scan], { ...moved, pending: stop ? 0 : pending + unchecked });
    db.update("scans", ["id", scan], { pages });
  }
  if (waiting) {
    const downSince = (progress === turn.progress && turn.downSince) || now;
    const trouble = `The site went down during the scan: ${waiting.reason}.`;
    db.update("queue", ["scan", scan], { downSince, trouble, progressAt: now });
  }
}

/** Begins again with a new job, since nothing about the old one can be trusted. */
function heal(db: CatalogueDb, { scan, heals }: QueueEntry, trouble: string): void {
  if (heals >= MOST_HEALS) {
    abandon(db, scan, "failed", `${trouble} It was begun ${heals + 1} times.`);
    return;
  }
  db.run("INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE id = ?", scan);
  db.update("scans", ["id", scan], { job: null, pages: 0 });
  const fresh = { progress: null, downSince: null, pending: 0 };
  db.update("queue", ["scan", scan], {
    ...fresh,
    heals: heals + 1,
    trouble: `${trouble} It begins again.`,
  });
  sendBack(db, scan);
}

function sendBack(db: CatalogueDb, scan: number): void {
  const turn = queueEntry(db, scan);
  if (!turn) return;
  const change = { running: 0, place: placeAt(db, "tail"), since: db.now(), turns: turn.turns + 1 };
  db.update("queue", ["scan", scan], change);
  db.update("scans", ["id", scan], { state: "queued" });
}

function jobOf(db: CatalogueDb, scan: number): string | undefined {
  return db.column<string | null>("SELECT job FROM scans WHERE id = ?", scan)[0] ?? undefined;
}

export function succeeds(call: Promise<void>): Promise<boolean> {
  return call.then(
    () => true,
    (error) => {
      console.error(error);
      return false;
    },
  );
}
