import type { Job } from "../../worker/model/jobs/job.ts";
import type { Problem } from "../../worker/model/problem.ts";
import type { Credentials } from "../options/login.ts";
import { request, send } from "../services/api.ts";
import { router } from "../services/router.svelte.ts";
import { showProblem } from "../ui/dialogs/open.ts";

export const JOBS = "/api/crawls";

export const jobHref = (id: string): string => `/jobs/${id}`;

/** Starts a job with the options of a query string, and shows its screen. After `cancelled`, it deletes the job instead. */
export function startJob(
  target: string,
  options: string,
  credentials?: Credentials | null,
  cancelled?: AbortSignal,
): Promise<Problem | undefined> {
  const given = new URLSearchParams(options);
  const entries = [...given.keys()].map((name) => {
    const values = given.getAll(name);
    return [name, values.length === 1 ? values[0] : values];
  });
  const json = { ...Object.fromEntries(entries), ...credentials, url: target.trim() };
  // The request is not aborted: the server may have it already, and only its answer names the job.
  return send<Job>(JOBS, { json }, ({ id }) => (cancelled?.aborted ? discard(id) : router.go(jobHref(id))));
}

async function discard(id: string): Promise<void> {
  const { problem } = await request(`${JOBS}/${id}`, { method: "DELETE" });
  const title = "The job was started, and could not be stopped";
  showProblem(problem && { title, detail: `${problem.detail} Delete it from the list of jobs.` });
}
