/**
 * Fetching a running job's graph is costly. It is fetched again after 2 s if the job has grown by 15%,
 * and after 15 s if it has grown by less.
 */
const GROWTH = 1.15;
const REST_MS = { least: 2000, most: 15_000 };
/** The crawl shares its processor with the making of the graph, so the rest is also this many times what that took. */
const REST_PER_WORK = 4;

/** How far a job had got at a time in milliseconds. */
export interface JobSnapshot {
  pages: number;
  /** Anything else about it whose change would show in its graph. */
  progress?: string;
  at: number;
}

export function isStale(shown: JobSnapshot, now: JobSnapshot, isRunning: boolean, tookMs = 0): boolean {
  if (now.pages === shown.pages && now.progress === shown.progress) return false;
  const restMs = now.pages >= GROWTH * shown.pages ? REST_MS.least : REST_MS.most;
  return !isRunning || now.at - shown.at >= tookMs + Math.max(restMs, REST_PER_WORK * tookMs);
}
