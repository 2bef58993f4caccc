/**
 * Fetching a running job's map is costly. It is fetched again after 2 s if the job has grown by 15%,
 * and after 15 s if it has grown by less.
 */
const GROWTH = 1.15;
const REST_MS = { least: 2000, most: 15_000 };

/** How many pages a job had at a time in milliseconds. */
export interface JobSnapshot {
  pages: number;
  at: number;
}

export function isStale(shown: JobSnapshot, now: JobSnapshot, isRunning: boolean): boolean {
  if (now.pages === shown.pages) return false;
  const restMs = now.pages >= GROWTH * shown.pages ? REST_MS.least : REST_MS.most;
  return !isRunning || now.at - shown.at >= restMs;
}
