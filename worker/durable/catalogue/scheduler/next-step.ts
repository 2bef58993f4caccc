import { isActive } from "../../../model/jobs/job.ts";
import type { Settings } from "../../settings.ts";
import type { QueueEntry } from "./queue.ts";
import type { ScanJobStatus } from "./scan-jobs.ts";

/** Longer than a slice of a job can last. */
const STUCK_AFTER_MS = 900_000;

/** A job's status, or "missing" if the job does not exist, or "no answer" if the call failed. */
type PollResult = ScanJobStatus | "missing" | "no answer";

type Step =
  | { action: "continue" | "may pause" | "start" }
  | { action: "restart" | "unreachable" | "failed"; why: string };

/**
 * Decides what to do with a scan that the queue holds as running. The first case that applies wins.
 * A scan that ends well never gets here, since its report takes it out of the queue.
 */
export function nextStep(entry: QueueEntry, polled: PollResult, settings: Settings, now: number): Step {
  const { job, refused } = typeof polled === "object" ? polled : {};
  const { since, progressAt, downSince, turns } = entry;
  const unreachable: Step = { action: "unreachable", why: entry.trouble ?? "" };

  // The site is at fault, so a new job would do no better: its start could not be crawled, or it stayed down.
  if (job?.state === "failed" && refused) return { action: refused, why: job.error ?? "" };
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
