import type * as z from "zod";
import type { jobSchema } from "./schema.ts";

/** A durable crawl, as the API shows it. */
export type Job = z.infer<typeof jobSchema>;
export type JobState = Job["state"];

export function isActive(state: JobState): boolean {
  return state === "queued" || state === "running";
}
