// Scans take turns. One that has had its time while others wait is paused, and joins the tail of the queue.
import { isActive, type Job } from "../../model/jobs/job.ts";
import { readFact, writeFact } from "../facts.ts";
import type { Books } from "./books.ts";
import { abandon, placeAt, type Turn, turnOf } from "./queue.ts";
import { orderFor, type ScanOrder } from "./scan-order.ts";

/** Longer than a slice of a job can last. */
const STUCK_AFTER_MS = 900_000;
const MOST_HEALS = 3;
const SIGN_OF_LIFE_MS = 60_000;

export interface Sighting {
  job: Job;
  /** Why the start could not be crawled. */
  refused?: "unreachable" | "failed" | undefined;
}

/** The scans' Durable Objects. Any call may fail, and every call may be repeated. */
export interface Scanners {
  /** Creates the job if it does not exist, and sets it going. */
  start(order: ScanOrder): Promise<void>;
  /** Nothing if the job does not exist. */
  look(job: string): Promise<Sighting | undefined>;
  pause(job: string): Promise<void>;
  discard(job: string): Promise<void>;
}

/** Looks after the scans that run, then fills the free places. */
export async function takeTurns(books: Books, scanners: Scanners): Promise<void> {
  const running = (): Turn[] => books.all("SELECT * FROM queue WHERE running = 1 ORDER BY since, scan");
  const waiting = (most: number): Turn[] =>
    books.all("SELECT * FROM queue WHERE running = 0 ORDER BY place LIMIT ?", Math.max(0, most));
  const cap = books.settings.SITELUME_SCANS;

  forgiveAbsence(books);
  const willing = await Promise.all(running().map(({ scan }) => tend(books, scanners, scan)));
  const crowd = running().length + waiting(cap).length - cap;
  for (const scan of willing.flatMap((one) => one ?? []).slice(0, Math.max(0, crowd))) {
    const job = jobOf(books, scan);
    if (job && (await succeeds(scanners.pause(job)))) sendBack(books, scan);
  }
  await Promise.all(waiting(cap - running().length).map((turn) => start(books, scanners, turn)));
}

/** A scan that got no further while the whole server was off is not stuck. */
function forgiveAbsence(books: Books): void {
  const now = books.now();
  const silentMs = now - (readFact<number>(books.sql, "alive") ?? 0);
  if (silentMs > SIGN_OF_LIFE_MS) writeFact(books.sql, "alive", now);
  if (silentMs > 2 * SIGN_OF_LIFE_MS) books.run("UPDATE queue SET progressAt = ? WHERE running = 1", now);
}

/** Recorded first, so that no job can run unseen. If the call is lost, the next look repeats it. */
async function start(books: Books, scanners: Scanners, turn: Turn): Promise<void> {
  const known = jobOf(books, turn.scan);
  const order = orderFor(books, turn, known ?? crypto.randomUUID());
  const now = books.now();
  const audits = known ? turn.audits : JSON.stringify(order.brief.audits.map(({ id }) => Number(id)));
  books.update("scans", ["id", turn.scan], { state: "running", job: order.id });
  if (!turn.running)
    books.update("queue", ["scan", turn.scan], { running: 1, since: now, progressAt: now, audits });
  await succeeds(scanners.start(order));
}

/** Gives the scan back if it could make way for another. */
async function tend(books: Books, scanners: Scanners, scan: number): Promise<number | undefined> {
  const job = jobOf(books, scan) ?? "";
  const look = await scanners.look(job).then(
    (sighting) => ({ sighting }),
    () => undefined,
  );
  if (look?.sighting) note(books, scan, look.sighting.job);
  const turn = turnOf(books, scan);
  if (!turn) return undefined;

  const now = books.now();
  const { job: seen, refused } = look?.sighting ?? {};
  const { SITELUME_OUTAGE_SECONDS: patience, SITELUME_TURN_SECONDS: turnSeconds } = books.settings;
  // A pause makes a job forget how long its site has been down, so the catalogue counts too.
  const staysDown =
    seen?.waiting && turn.downSince !== null && turn.turns > 0 && now - turn.downSince > patience * 1000;
  if (seen?.state === "failed" && (refused || turn.downSince !== null)) {
    abandon(books, scan, refused ?? "unreachable", (refused ? seen.error : turn.trouble) ?? "");
  } else if (staysDown) {
    abandon(books, scan, "unreachable", turn.trouble ?? "");
  } else if (seen?.waiting) {
    return scan;
  } else if (seen && !isActive(seen.state) && seen.state !== "paused") {
    heal(books, turn, seen.error ?? "It ended without a report.");
  } else if (now - (turn.progressAt ?? now) > STUCK_AFTER_MS) {
    heal(books, turn, `It got no further for ${STUCK_AFTER_MS / 60_000} minutes.`);
  } else if (look && (!seen || seen.state === "paused")) {
    await start(books, scanners, turn);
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

function note(books: Books, scan: number, { pages, pending, unchecked, stop, waiting }: Job): void {
  const turn = turnOf(books, scan);
  if (!turn) return;
  const progress = [pages, pending, unchecked, stop].join();
  const now = books.now();
  if (progress !== turn.progress) {
    const moved = { progress, progressAt: now, downSince: null, trouble: null };
    books.update("queue", ["scan", scan], { ...moved, pending: stop ? 0 : pending + unchecked });
    books.update("scans", ["id", scan], { pages });
  }
  if (waiting) {
    const downSince = (progress === turn.progress && turn.downSince) || now;
    const trouble = `The site went down during the scan: ${waiting.reason}.`;
    books.update("queue", ["scan", scan], { downSince, trouble, progressAt: now });
  }
}

/** Begins again with a new job, since nothing about the old one can be trusted. */
function heal(books: Books, { scan, heals }: Turn, trouble: string): void {
  if (heals >= MOST_HEALS) {
    abandon(books, scan, "failed", `${trouble} It was begun ${heals + 1} times.`);
    return;
  }
  books.run("INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE id = ?", scan);
  books.update("scans", ["id", scan], { job: null, pages: 0 });
  const fresh = { progress: null, downSince: null, pending: 0 };
  books.update("queue", ["scan", scan], {
    ...fresh,
    heals: heals + 1,
    trouble: `${trouble} It begins again.`,
  });
  sendBack(books, scan);
}

function sendBack(books: Books, scan: number): void {
  const turn = turnOf(books, scan);
  if (!turn) return;
  const change = { running: 0, place: placeAt(books, "tail"), since: books.now(), turns: turn.turns + 1 };
  books.update("queue", ["scan", scan], change);
  books.update("scans", ["id", scan], { state: "queued" });
}

function jobOf(books: Books, scan: number): string | undefined {
  return books.column<string | null>("SELECT job FROM scans WHERE id = ?", scan)[0] ?? undefined;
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
