import type { z } from "@hono/zod-openapi";
import { parseTarget } from "../../crawl/options/target.ts";
import { crawlJob } from "../../durable/jobs/crawl-job.ts";
import { jobIndex } from "../../durable/jobs/job-index.ts";
import type { Listing, Paging } from "../../durable/listing.ts";
import { attempt } from "../../durable/rpc.ts";
import { jsonLines } from "../../durable/text-stream.ts";
import type { Job } from "../../model/jobs/job.ts";
import { jobSchema, pageRowSchema } from "../../model/jobs/schema.ts";
import { formatQuery, GRAPH_RESPONSE, graphResponse } from "../formats.ts";
import { EVENTS, eventsResponse, json, list, pageQuery } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { assertCrawlable } from "../targets.ts";
import { jobEvents } from "./events.ts";
import { findingsQuery, listedFindingSchema, newJobSchema, pagesQuery, params } from "./schema.ts";

const CONTROLS = [
  ["pause", "Pause a job"],
  ["resume", "Resume a paused or failed job"],
  ["cancel", "End a job, and keep what it found"],
] as const;

export const JOB_ROUTES = [
  route("POST /api/crawls", "Start a job", {
    takes: json("The address, and any crawl options", newJobSchema),
    gives: json("The job", jobSchema),
    status: 202,
    location: ({ id }) => `/api/crawls/${id}`,
    handle: ({ env, body }) => startJob(env, body),
  }),
  route("GET /api/crawls", "List jobs, newest first", {
    query: pageQuery,
    gives: list("Jobs", jobSchema),
    handle: ({ env, query }) => listJobs(env, query),
  }),
  route("GET /api/crawls/{id}", "A job's state", {
    params,
    gives: json("The job", jobSchema),
    handle: ({ env, params }) => crawlJob(env, params.id).status(),
  }),
  ...CONTROLS.map(([action, summary]) =>
    route(`POST /api/crawls/{id}/${action}`, summary, {
      params,
      gives: json("The job", jobSchema),
      handle: ({ env, params }) => crawlJob(env, params.id).control(action),
    }),
  ),
  route("DELETE /api/crawls/{id}", "Delete a job and all it found", {
    params,
    handle: ({ env, params }) => crawlJob(env, params.id).remove(),
  }),
  route("GET /api/crawls/{id}/graph", "The graph so far, streamed", {
    params,
    query: formatQuery,
    gives: GRAPH_RESPONSE,
    handle: async ({ env, params, query: { format } }) =>
      graphResponse(await crawlJob(env, params.id).graph(format), format),
  }),
  route(
    "GET /api/crawls/{id}/events",
    "A job's state twice a second, until it no longer runs or an hour has passed",
    {
      params,
      gives: EVENTS,
      async handle({ env, params }) {
        const job = crawlJob(env, params.id);
        return eventsResponse(jsonLines(jobEvents(await job.status(), () => job.status())));
      },
    },
  ),
  route("GET /api/crawls/{id}/pages", "List a job's pages", {
    params,
    query: pagesQuery,
    gives: list("Pages", pageRowSchema),
    handle: ({ env, params, query }) => crawlJob(env, params.id).pages(query),
  }),
  route("GET /api/crawls/{id}/findings", "List a job's findings, errors first", {
    params,
    query: findingsQuery,
    gives: list("Findings", listedFindingSchema),
    handle: ({ env, params, query }) => crawlJob(env, params.id).findings(query),
  }),
];

async function startJob(env: Env, { url, ...options }: z.output<typeof newJobSchema>): Promise<Job> {
  const target = parseTarget(url);
  await assertCrawlable(env, target, options);
  const id = crypto.randomUUID();
  // It is put in the index first, so that no job can run without being listed.
  await jobIndex(env).add(id);
  return crawlJob(env, id).create({ id, target, options });
}

/** Leaves out a job that is in the index but does not exist, as when it is just being created or deleted. */
async function listJobs(env: Env, paging: Paging): Promise<Listing<Job>> {
  const { items, ...rest } = await jobIndex(env).list(paging);
  const jobs = await Promise.all(items.map(({ id }) => attempt(() => crawlJob(env, id).status())));
  return { items: jobs.flatMap((job) => (job.problem ? [] : [job.value])), ...rest };
}
