import type { Job } from "../../worker/model/jobs/job.ts";
import { type ApiResult, api } from "../services/api.ts";

export const JOBS = "/api/crawls";

export const jobHref = (id: string): string => `/jobs/${id}`;

/** A route below a job's. Empty parameters are left out. */
export function routeOf(id: string, below: string, query: Record<string, string> = {}): string {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ""));
  return `${JOBS}/${id}/${below}${given.size > 0 ? `?${given}` : ""}`;
}

export function startJob(target: string, options: string): Promise<ApiResult<Job>> {
  const given = new URLSearchParams(options);
  const entries = [...given.keys()].map((name) => {
    const values = given.getAll(name);
    return [name, values.length === 1 ? values[0] : values];
  });
  return api<Job>(JOBS, { json: { ...Object.fromEntries(entries), url: target.trim() } });
}
