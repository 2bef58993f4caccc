import { z } from "@hono/zod-openapi";
import { crawlJob } from "../../durable/jobs/crawl-job.ts";
import { findingSchema, graphSchema } from "../../model/graph/schema.ts";
import { MOST_OPEN } from "../../model/jobs/job-map.ts";
import { foldedNodeSchema, pageReportSchema } from "../../model/jobs/schema.ts";
import { json, list, pageQuery } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { params } from "./schema.ts";

const open = z
  .string()
  .regex(
    new RegExp(`^(\\d{1,9}(,\\d{1,9}){0,${MOST_OPEN - 1}})?$`),
    `must be up to ${MOST_OPEN} page ids, with commas`,
  )
  .default("")
  .describe(
    "Ids of pages to draw, each with its section open. If the map grows too large, the last are left out",
  );
const url = z.string("must be the URL of a page").max(10_000);

export const JOB_MAP_ROUTES = [
  route(
    "GET /api/crawls/{id}/map",
    "A part of the graph that is small enough to draw, with the other pages folded into its nodes",
    {
      params,
      query: z.strictObject({ open }),
      gives: json("The map", graphSchema.extend({ nodes: z.array(foldedNodeSchema) })),
      handle: ({ env, params, query }) =>
        crawlJob(env, params.id).map(query.open.split(",").filter(Boolean).map(Number)),
    },
  ),
  route("GET /api/crawls/{id}/page", "One page, with its click path and its links", {
    params,
    query: z.strictObject({ url }),
    gives: json("The page's report", pageReportSchema),
    handle: ({ env, params, query }) => crawlJob(env, params.id).page(query.url),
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
