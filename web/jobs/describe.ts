import type { Job, JobState } from "../../worker/model/jobs/job.ts";
import { counted } from "../../worker/model/text.ts";
import { formatCount, formatDate, formatMs } from "../ui/format.ts";

const STATES: Record<JobState, { label: string; tone: string }> = {
  queued: { label: "Queued", tone: "info" },
  running: { label: "Running", tone: "info" },
  paused: { label: "Paused", tone: "quiet" },
  done: { label: "Done", tone: "ok" },
  cancelled: { label: "Cancelled", tone: "quiet" },
  failed: { label: "Failed", tone: "error" },
};

export function stateOf({ state, waiting }: Job): { label: string; tone: string } {
  return waiting ? { label: "Waiting", tone: "warning" } : STATES[state];
}

/** It will never crawl again. */
export function isOver({ state }: Job): boolean {
  return state === "done" || state === "cancelled";
}

/** The URLs that it knows of and will still ask for. Pages beyond its limit are not among them. */
export function remaining({ pages, pending, unchecked, options }: Job): number {
  const room = Number(options.maxPages ?? Infinity) - pages;
  return Math.max(0, Math.min(pending, room)) + unchecked;
}

/** As in "1,200 pages · 300 URLs to go · 45 a second · at least 7 s more". */
export function progressOf(job: Job): string {
  const { pages, pending, rate, ms, stop } = job;
  if (isOver(job)) {
    const limit =
      stop === "pages" || stop === "depth"
        ? `stopped at its ${stop === "pages" ? "page" : "depth"} limit`
        : "";
    const left = pending > 0 ? `${formatCount(pending)} more found` : "";
    return [`${counted(pages, "page")} in ${formatMs(ms)}`, limit, left].filter(Boolean).join(" · ");
  }
  const left = remaining(job);
  const parts = [counted(pages, "page")];
  if (left > 0) parts.push(`${counted(left, "URL")} to go`);
  if (rate > 0) parts.push(`${formatCount(Number(rate.toPrecision(2)))} a second`);
  // "At least", since the pages to come will name others.
  if (rate > 0 && left > rate) parts.push(`at least ${formatMs(1000 * Math.round(left / rate))} more`);
  return parts.join(" · ");
}

export function expiryOf({ expiresAt }: Job): string {
  return expiresAt ? `Kept until ${formatDate(expiresAt)}` : "";
}

/** Why it is not getting on, if that is not its owner's doing. */
export function obstacleOf({ waiting, error }: Job): string | undefined {
  if (!waiting) return error;
  const [since, until] = [waiting.since, waiting.until].map((time) => new Date(time).toLocaleTimeString());
  return `The site has been down since ${since}: ${waiting.reason}. The job tries again at ${until}.`;
}
