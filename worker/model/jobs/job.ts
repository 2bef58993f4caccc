import type * as z from "zod";
import type { jobSchema } from "./schema.ts";

/** A durable crawl, as the API shows it. */
export type Job = z.infer<typeof jobSchema>;
export type JobState = Job["state"];

export function isActive(state: JobState): boolean {
  return state === "queued" || state === "running";
}

/** Whether a job will never crawl again. A paused or failed one can be resumed. */
export function isOver(state: JobState): boolean {
  return state === "done" || state === "cancelled";
}
