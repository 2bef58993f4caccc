import { createRoute, z } from "@hono/zod-openapi";
import { parseTarget } from "../../crawl/options/target.ts";
import type { CrawlJob } from "../../durable/jobs/crawl-job.ts";
import { crawlJob } from "../../durable/jobs/crawl-job.ts";
import { jobIndex } from "../../durable/jobs/job-index.ts";
import type { Attempt, Remote } from "../../durable/rpc.ts";
import { attempt } from "../../durable/rpc.ts";
import { FORMATS } from "../../model/exports/formats.ts";
import type { Job } from "../../model/jobs/job.ts";
import { GRAPH_RESPONSE } from "../graph-schema.ts";
import { OWNER, ownerOnly } from "../http/auth.ts";
import { smallBody } from "../http/body-limit.ts";
import {
  DELETED,
  EVENTS_RESPONSE,
  gives,
  json,
  PROBLEMS,
  pageQuery,
  STREAMING,
  takes,
} from "../http/responses.ts";
import { type Call, router } from "../http/router.ts";
import { assertCrawlable, formatSchema } from "../instant/read-request.ts";
import { jobEvents } from "./events.ts";
import {
  findingList,
  findingsQuery,
  jobList,
  jobOrderSchema,
  jobSchema,
  pageList,
  pagesQuery,
} from "./schema.ts";

export const common = { tags: ["Jobs"], security: OWNER };
export const params = z.object({ id: z.string().max(100) });
const theJob = gives("The job", jobSchema);

export const jobOf = (c: Call, id = c.req.param("id") ?? ""): Remote<CrawlJob> => crawlJob(c.env, id);
const statusOf = async (c: Call): Promise<Job> => await jobOf(c).status();

export const jobRoutes = router();
jobRoutes.use("/api/crawls/*", ownerOnly, smallBody);

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "post",
    path: "/api/crawls",
    summary: "Start a job",
    request: { body: takes("The address, and any crawl options", jobOrderSchema) },
    responses: { 202: json("The job", jobSchema), ...PROBLEMS },
  }),
  async (c) => {
    const { url, ...options } = c.req.valid("json");
    const target = parseTarget(url);
    await assertCrawlable(c.env, target, options);
    const id = crypto.randomUUID();
    // Listed first, so that no job can run unseen.
    await jobIndex(c.env).add(id);
    const job: Job = await jobOf(c, id).create({ id, target, options });
    return c.json(job, 202, { location: `/api/crawls/${id}` });
  },
);

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls",
    summary: "List jobs, newest first",
    request: { query: pageQuery },
    responses: gives("Jobs", jobList),
  }),
  async (c) => {
    const { items, ...rest } = await jobIndex(c.env).list(c.req.valid("query"));
    const looks: Attempt<Job>[] = await Promise.all(
      items.map(({ id }) => attempt(() => jobOf(c, id).status())),
    );
    return c.json({ items: looks.flatMap((look) => (look.problem ? [] : [look.value])), ...rest }, 200);
  },
);

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}",
    summary: "A job's state",
    request: { params },
    responses: theJob,
  }),
  async (c) => c.json(await statusOf(c), 200),
);

const ACTIONS = [
  ["pause", "Pause a job"],
  ["resume", "Resume a paused or failed job"],
  ["cancel", "End a job, and keep what it found"],
] as const;

for (const [action, summary] of ACTIONS) {
  jobRoutes.openapi(
    createRoute({
      ...common,
      method: "post",
      path: `/api/crawls/{id}/${action}`,
      summary,
      request: { params },
      responses: theJob,
    }),
    async (c) => c.json(await jobOf(c).control(action), 200),
  );
}

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "delete",
    path: "/api/crawls/{id}",
    summary: "Delete a job and all it found",
    request: { params },
    responses: DELETED,
  }),
  async (c) => {
    await jobOf(c).remove();
    return c.body(null, 204);
  },
);

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}/graph",
    summary: "The graph so far, streamed",
    request: { params, query: z.strictObject({ format: formatSchema }) },
    responses: { 200: GRAPH_RESPONSE, ...PROBLEMS },
  }),
  async (c) => {
    const { format } = c.req.valid("query");
    const graph = await jobOf(c).graph(format);
    return c.body(graph, 200, { "content-type": `${FORMATS[format].mediaType}; charset=utf-8` });
  },
);

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}/events",
    summary: "A job's state twice a second, until it no longer runs or an hour has passed",
    request: { params },
    responses: {
      200: EVENTS_RESPONSE,
      ...PROBLEMS,
    },
  }),
  async (c) => {
    const events = jobEvents(await statusOf(c), () => statusOf(c));
    return c.body(events, 200, STREAMING);
  },
);

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}/pages",
    summary: "List a job's pages",
    request: { params, query: pagesQuery },
    responses: gives("Pages", pageList),
  }),
  async (c) => c.json(await jobOf(c).pages(c.req.valid("query")), 200),
);

jobRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}/findings",
    summary: "List a job's findings, errors first",
    request: { params, query: findingsQuery },
    responses: gives("Findings", findingList),
  }),
  async (c) => c.json(await jobOf(c).findings(c.req.valid("query")), 200),
);
