import { z } from "@hono/zod-openapi";
import { crawlJob } from "../../durable/jobs/crawl-job.ts";
import { jobIndex } from "../../durable/jobs/job-index.ts";
import { jobFindingsQuery, listedFindingSchema } from "../../durable/jobs/results/finding-list.ts";
import { pagesQuery } from "../../durable/jobs/store/page-list.ts";
import { type Listing, type Paging, pageQuery } from "../../durable/listing.ts";
import { attempt } from "../../durable/rpc.ts";
import { jsonLines } from "../../durable/text-stream.ts";
import { findingSchema } from "../../model/graph/schema.ts";
import { isActive, type Job } from "../../model/jobs/job.ts";
import { jobSchema, pageReportSchema, pageRowSchema, pageTextSchema } from "../../model/jobs/schema.ts";
import { problemOf, Refusal } from "../../model/problem.ts";
import { FORMAT_VERSION } from "../../model/store/crawl-data.ts";
import { EVENTS, eventsResponse, json, list } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { graphRoutes } from "./graph-routes.ts";
import { newJobSchema, startJob } from "./start-job.ts";

const EVERY_MS = 500;
/** Each poll of the job is a subrequest, and an invocation may make 10,000. */
const MOST_POLLS = 7200;

const params = z.object({ id: z.string().max(100) });

const url = z.string("must be the URL of a page").max(10_000);

const JOB = json("The job", jobSchema);

const CONTROLS = [
  ["pause", "Pause a job"],
  ["resume", "Resume a paused or failed job"],
  ["cancel", "End a job, and keep what it found"],
] as const;

export const JOB_ROUTES = [
  route("POST /api/crawls", "Start a job", {
    takes: json("The address, and any crawl options", newJobSchema),
    gives: JOB,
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
    gives: JOB,
    handle: ({ env, params }) => crawlJob(env, params.id).status(),
  }),
  ...CONTROLS.map(([action, summary]) =>
    route(`POST /api/crawls/{id}/${action}`, summary, {
      params,
      gives: JOB,
      handle: ({ env, params }) => crawlJob(env, params.id).control(action),
    }),
  ),
  route("DELETE /api/crawls/{id}", "Delete a job and all it found", {
    params,
    handle: ({ env, params }) => crawlJob(env, params.id).remove(),
  }),
  ...graphRoutes("/api/crawls/{id}", params, (env, { id }) => crawlJob(env, id)),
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
    query: jobFindingsQuery,
    gives: list("Findings", listedFindingSchema),
    handle: ({ env, params, query }) => crawlJob(env, params.id).findings(query),
  }),
  route("GET /api/crawls/{id}/page", "One page, with its click path and its links", {
    params,
    query: z.strictObject({ url }),
    gives: json("The page's report", pageReportSchema),
    handle: ({ env, params, query }) => crawlJob(env, params.id).page(query.url),
  }),
  route("GET /api/crawls/{id}/text", "One page's Markdown and fields. A page that failed has neither", {
    params,
    query: z.strictObject({ url }),
    gives: json("The page's text", pageTextSchema),
    handle: ({ env, params, query }) => crawlJob(env, params.id).text(query.url),
  }),
  route(
    "GET /api/crawls/{id}/referrers",
    "List the pages that link to a page. This reads every link, which takes seconds on a large site",
    {
      params,
      query: z.strictObject({ url, ...pageQuery.shape }),
      gives: list("Referrers", findingSchema.shape.from.element),
      handle: ({ env, params, query }) => crawlJob(env, params.id).referrers(query),
    },
  ),
];

/** Leaves out a job that is in the index but does not exist, as when it is just being created or deleted. */
async function listJobs(env: Env, paging: Paging): Promise<Listing<Job>> {
  const { items, ...rest } = await jobIndex(env).list(paging);
  const jobs = await Promise.all(items.map(({ id }) => attempt(() => crawlJob(env, id).status())));
  return { items: jobs.flatMap((job) => (job.problem ? [] : [job.value])), ...rest };
}

/** A job's progress, until it no longer runs. */
async function* jobEvents(first: Job, poll: () => Promise<Job>): AsyncGenerator<object> {
  let job = first;
  yield { type: "start", version: FORMAT_VERSION, ...job };
  try {
    for (let polls = 0; isActive(job.state) && polls < MOST_POLLS; polls++) {
      await scheduler.wait(EVERY_MS);
      job = await poll();
      yield { type: "progress", ...job };
    }
    if (job.state === "failed")
      throw new Refusal(502, job.error ?? "The job failed.", { code: job.code ?? "site-failed" });
    yield { type: "end", ...job };
  } catch (error) {
    yield { type: "error", ...problemOf(error) };
  }
}
