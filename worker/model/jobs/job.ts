import type { Stop } from "../store/crawl-data.ts";

export const JOB_STATES = ["queued", "running", "paused", "done", "cancelled", "failed"] as const;
export type JobState = (typeof JOB_STATES)[number];

/** A durable crawl, as the API shows it. */
export interface Job {
  id: string;
  url: string;
  state: JobState;
  /** Nodes so far, pages that wait, and other URLs that wait. */
  pages: number;
  pending: number;
  unchecked: number;
  /** URLs answered a second, lately; 0 unless it is running. */
  rate: number;
  /** Time spent crawling, without pauses and waits. */
  ms: number;
  options: Record<string, unknown>;
  createdAt: string;
  /** When it will be deleted. Null while it is queued or running. */
  expiresAt: string | null;
  stop?: Stop;
  /** Why it failed. */
  error?: string;
  /** The site is down, and will be tried again. */
  waiting?: { reason: string; since: string; until: string };
}

export function isActive(state: JobState): boolean {
  return state === "queued" || state === "running";
}
