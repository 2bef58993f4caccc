import type { Job } from "../../worker/model/jobs/job.ts";
import type { Problem } from "../../worker/model/problem.ts";
import type { Credentials } from "../options/login.ts";
import { send } from "../services/api.ts";
import { router } from "../services/router.svelte.ts";

export const JOBS = "/api/crawls";

export const jobHref = (id: string): string => `/jobs/${id}`;

/** Starts a job with the options of a query string, and shows its screen. */
export function startJob(
  target: string,
  options: string,
  credentials?: Credentials | null,
): Promise<Problem | undefined> {
  const given = new URLSearchParams(options);
  const entries = [...given.keys()].map((name) => {
    const values = given.getAll(name);
    return [name, values.length === 1 ? values[0] : values];
  });
  const json = { ...Object.fromEntries(entries), ...credentials, url: target.trim() };
  return send<Job>(JOBS, { json }, ({ id }) => router.go(jobHref(id)));
}
