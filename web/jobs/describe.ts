import { isActive, isOver, type Job, type JobState } from "../../worker/model/jobs/job.ts";
import { counted } from "../../worker/model/text.ts";
import { describeLogin } from "../options/login.ts";
import { CHECKS, RENDERING, ruleChoices, SCOPES } from "../options/options.ts";
import { IDLE_POLL_MS } from "../services/api.ts";
import { optionLabel, withOwnersAdvice } from "../services/screen-wording.ts";
import { formatCount, formatDate, formatMs, joinDetails } from "../ui/format.ts";

const RESUMABLE_POLL_MS = 3000;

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

/** How soon to ask about these jobs again. One that is paused or failed may be resumed from elsewhere, and any may be deleted. */
export function pollMsFor(jobs: Job[], activeMs: number): number {
  if (jobs.some(({ state }) => isActive(state))) return activeMs;
  return jobs.every(({ state }) => isOver(state)) ? IDLE_POLL_MS : RESUMABLE_POLL_MS;
}

/** How many known URLs the job will still request. Pages beyond its `maxPages` do not count. */
export function remaining({ pages, pending, unchecked, options }: Job): number {
  const room = Number(options.maxPages ?? Infinity) - pages;
  return Math.max(0, Math.min(pending, room)) + unchecked;
}

/** As in "1,200 pages · 300 URLs to go · 45 a second · at least 7 s more". */
export function progressOf(job: Job): string {
  const { pages, pending, rate, ms, stop } = job;
  if (isOver(job.state)) {
    const limit =
      stop === "pages" || stop === "depth"
        ? `stopped at its ${stop === "pages" ? "page" : "depth"} limit`
        : "";
    const left = pending > 0 ? `${formatCount(pending)} more found` : "";
    return joinDetails(`${counted(pages, "page")} in ${formatMs(ms)}`, limit, left);
  }
  const left = remaining(job);
  const parts = [counted(pages, "page")];
  if (left > 0) parts.push(`${counted(left, "URL")} to go`);
  if (rate > 0) parts.push(`${formatCount(Number(rate.toPrecision(2)))} a second`);
  // "At least", because the remaining pages will link to more.
  if (rate > 0 && left > rate) parts.push(`at least ${formatMs(1000 * Math.round(left / rate))} more`);
  return parts.join(" · ");
}

/** The forms' words for the values of some options. */
const CHOICES: Record<string, Record<string, string>> = {
  scope: { ...SCOPES, auto: SCOPES[""] },
  verify: { ...CHECKS, assets: CHECKS[""] },
  render: RENDERING,
  rules: ruleChoices(""),
  content: { none: "No", markdown: "Yes" },
};

/** A job's options, as labels and values. */
export function optionsOf({ options, credentials }: Job): [string, string][] {
  const lines = Object.entries(options).map(([name, value]): [string, string] => [
    optionLabel(name),
    name === "timeout" ? `${value} s` : (CHOICES[name]?.[String(value)] ?? describeValue(value)),
  ]);
  return credentials.length > 0 ? [["Logs in with", describeLogin(credentials)], ...lines] : lines;
}

function describeValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Number.isInteger(value)) return formatCount(Number(value));
  // A pattern may hold a comma, so each text has a line of its own.
  return Array.isArray(value) ? value.join(typeof value[0] === "number" ? ", " : "\n") : String(value);
}

export function expiryOf({ expiresAt }: Job): string {
  return expiresAt ? `Kept until ${formatDate(expiresAt)}` : "";
}

/** Why the job makes no progress: its error, or the outage that it is waiting out. */
export function obstacleOf({ waiting, error, code }: Job): string | undefined {
  if (!waiting) return error && withOwnersAdvice(error, code);
  const [since, until] = [waiting.since, waiting.until].map((time) => new Date(time).toLocaleTimeString());
  return `The site has been down since ${since}: ${waiting.reason}. The job tries again at ${until}.`;
}
