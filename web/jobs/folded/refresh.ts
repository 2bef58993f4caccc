/** A growing job is read again once it has grown by a share, or at all after a long while; never in haste. */
const GROWTH = 1.15;
const REST_MS = { least: 2000, most: 15_000 };

export interface JobSnapshot {
  pages: number;
  at: number;
}

export function isStale(shown: JobSnapshot, now: JobSnapshot, isRunning: boolean): boolean {
  if (now.pages === shown.pages) return false;
  const restMs = now.pages >= GROWTH * shown.pages ? REST_MS.least : REST_MS.most;
  return !isRunning || now.at - shown.at >= restMs;
}
