// Scans take turns. One that has had its time while others wait is paused, and joins the tail of the queue.

import { isActive, type Job } from "../../../model/jobs/job.ts";
import { readValue, writeValue } from "../../named-values.ts";
import { attempt } from "../../rpc.ts";
import type { Settings } from "../../settings.ts";
import type { CatalogueDb } from "../db.ts";
import { discardJobs, updateScan } from "../history/scans.ts";
import { storedLogin, withLogin } from "../logins/logins.ts";
import { abandon, abandonForLogin, placeAt, type QueueEntry, queueEntry, updateEntry } from "./queue.ts";
import { type ScanJobStatus, type ScanJobs, scanRequest, succeeds } from "./scan-jobs.ts";

const MOST_RESTARTS = 3;
/** How often the scheduler records that it is running. */
const HEARTBEAT_MS = 60_000;

/** Polls the scans that run, pauses as many as it must to make room, and starts those that are next. */
export async function takeTurns(db: CatalogueDb, jobs: ScanJobs): Promise<void> {
  const running = (): QueueEntry[] => db.all("SELECT * FROM queue WHERE running = 1 ORDER BY since, scan");
  const waiting = (most: number): QueueEntry[] =>
    db.all("SELECT * FROM queue WHERE running = 0 ORDER BY place LIMIT ?", Math.max(0, most));
  const cap = db.settings.SITELUME_SCANS;

  allowForDowntime(db);
  const polled = running();
  const mayPause = await Promise.all(polled.map(({ scan }) => poll(db, jobs, scan)));
  const placesNeeded = Math.max(0, running().length + waiting(cap).length - cap);
  for (const { scan } of polled.filter((_, at) => mayPause[at]).slice(0, placesNeeded)) {
    const job = jobOf(db, scan);
    if (job && (await succeeds(jobs(job).pause()))) sendBack(db, scan);
  }
  await Promise.all(waiting(cap - running().length).map((entry) => start(db, jobs, entry)));
}

/** After a gap in the heartbeat the whole server has been off, and that time must not make a scan look stuck. */
function allowForDowntime(db: CatalogueDb): void {
  const now = db.now();
  const silentMs = now - (readValue<number>(db.sql, "alive") ?? 0);
  if (silentMs > HEARTBEAT_MS) writeValue(db.sql, "alive", now);
  if (silentMs > 2 * HEARTBEAT_MS) db.run("UPDATE queue SET progressAt = ? WHERE running = 1", now);
}

/** The job's name is stored before the job is called, so none can run unrecorded. If the call is lost, a poll repeats it. */
async function start(db: CatalogueDb, jobs: ScanJobs, entry: QueueEntry): Promise<void> {
  const job = jobOf(db, entry.scan) ?? crypto.randomUUID();
  const request = scanRequest(db, entry, job);
  const now = db.now();
  updateScan(db, entry.scan, { state: "running", job });
  if (!entry.running) updateEntry(db, entry.scan, { running: 1, since: now, progressAt: now });
  const login = storedLogin(db, entry.site);
  const options = await attempt(() =>
    login ? withLogin(request.options, login, db.settings) : request.options,
  );
  if (options.problem) abandonForLogin(db, entry.scan, options.problem.detail);
  else await succeeds(jobs(job).start({ ...request, options: options.value }));
}

/** Asks a running scan's job how it is doing, and acts on the answer. Returns whether it may be paused for another. */
async function poll(db: CatalogueDb, jobs: ScanJobs, scan: number): Promise<boolean> {
  const job = jobs(jobOf(db, scan) ?? "");
  const polled = (await job.status().catch(() => "no answer" as const)) ?? "missing";
  if (typeof polled === "object") recordProgress(db, scan, polled.job);
  // It may have reported, or been cancelled, while the call was under way.
  const entry = queueEntry(db, scan);
  if (!entry) return false;

  const step = nextStep(entry, polled, db.settings, db.now());
  if (step.action === "start") await start(db, jobs, entry);
  if (step.action === "restart") restart(db, entry, step.why);
  if (step.action === "login failed") abandonForLogin(db, scan, step.why);
  if (step.action === "unreachable" || step.action === "failed") abandon(db, scan, step.action, step.why);
  return step.action === "may pause";
}

function recordProgress(db: CatalogueDb, scan: number, job: Job): void {
  const { pages, pending, unchecked, stop, waiting } = job;
  const entry = queueEntry(db, scan);
  if (!entry) return;
  const progress = [pages, pending, unchecked, stop].join();
  const now = db.now();
  if (progress !== entry.progress) {
    const moved = { progress, progressAt: now, downSince: null, trouble: null };
    updateEntry(db, scan, { ...moved, pending: stop ? 0 : pending + unchecked });
    updateScan(db, scan, { pages });
  }
  if (waiting) {
    const downSince = (progress === entry.progress && entry.downSince) || now;
    const trouble = `The site went down during the scan: ${waiting.reason}.`;
    // Waiting for the site is not being stuck, so it counts as progress.
    updateEntry(db, scan, { downSince, trouble, progressAt: now });
  }
}

/** Sends a scan back to begin again with a new job, since nothing about the old one can be trusted. */
function restart(db: CatalogueDb, { scan, heals: restarts }: QueueEntry, why: string): void {
  if (restarts >= MOST_RESTARTS) {
    abandon(db, scan, "failed", `${why} It was begun ${restarts + 1} times.`);
    return;
  }
  discardJobs(db, "id = ?", scan);
  updateScan(db, scan, { pages: 0 });
  const fresh = { progress: null, downSince: null, pending: 0 };
  updateEntry(db, scan, { ...fresh, heals: restarts + 1, trouble: `${why} It begins again.` });
  sendBack(db, scan);
}

function sendBack(db: CatalogueDb, scan: number): void {
  const entry = queueEntry(db, scan);
  if (!entry) return;
  updateEntry(db, scan, { running: 0, place: placeAt(db, "tail"), since: db.now(), turns: entry.turns + 1 });
  updateScan(db, scan, { state: "queued" });
}

function jobOf(db: CatalogueDb, scan: number): string | undefined {
  return db.column<string | null>("SELECT job FROM scans WHERE id = ?", scan)[0] ?? undefined;
}

/** Longer than a slice of a job can last. */
const STUCK_AFTER_MS = 900_000;

/** A job's status, or "missing" if the job does not exist, or "no answer" if the call failed. */
type PollResult = ScanJobStatus | "missing" | "no answer";

type Step =
  | { action: "continue" | "may pause" | "start" }
  | { action: "restart" | "unreachable" | "failed" | "login failed"; why: string };

function whyRefused({ error = "", code }: Job): string {
  const advice = "Let sitelume in there, or turn “Obey robots.txt” off in the site's crawl options.";
  return code === "robots" ? `${error} ${advice}` : error;
}

/**
 * Decides what to do with a scan that the queue holds as running. The first case that applies wins.
 * A scan that ends well never gets here, since its report takes it out of the queue.
 */
function nextStep(entry: QueueEntry, polled: PollResult, settings: Settings, now: number): Step {
  const { job, refused } = typeof polled === "object" ? polled : {};
  const { since, progressAt, downSince, turns } = entry;
  const unreachable: Step = { action: "unreachable", why: entry.trouble ?? "" };

  // A new job would only send the same credentials again.
  if (job?.state === "failed" && job.code === "login" && job.credentials.length > 0)
    return { action: "login failed", why: job.error ?? "" };

  // The site is at fault, so a new job would do no better: its start could not be crawled, or it stayed down.
  if (job?.state === "failed" && refused) return { action: refused, why: whyRefused(job) };
  if (job?.state === "failed" && downSince !== null) return unreachable;

  // The site is down, so the scan may as well make room. A pause resets the job's own count of how long
  // the outage has lasted, so for a scan that has been paused the limit is enforced here.
  if (job?.waiting) {
    const isOverdue = downSince !== null && now - downSince > settings.SITELUME_OUTAGE_SECONDS * 1000;
    return isOverdue && turns > 0 ? unreachable : { action: "may pause" };
  }

  // The job is at fault: it ended without reporting, or it is stuck. One that never answers counts as stuck.
  if (job && !isActive(job.state) && job.state !== "paused")
    return { action: "restart", why: job.error ?? "It ended without a report." };
  if (now - (progressAt ?? now) > STUCK_AFTER_MS)
    return { action: "restart", why: `It got no further for ${STUCK_AFTER_MS / 60_000} minutes.` };

  // The call that should have created or resumed the job was lost.
  if (polled === "missing" || job?.state === "paused") return { action: "start" };

  // Its turn is over. It is not paused while it is being graded, nor before it has made progress in
  // this turn, or a site whose pages take longer than a turn would never get anywhere.
  const isTurnOver = now - since >= settings.SITELUME_TURN_SECONDS * 1000;
  const canPause = job && !job.stop && (progressAt ?? 0) > since;
  return { action: isTurnOver && canPause ? "may pause" : "continue" };
}
