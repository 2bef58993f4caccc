import { createRoute } from "@hono/zod-openapi";
import { walksOf } from "../../durable/walks/walks.ts";
import type { LogColumn } from "../../model/walk/hit.ts";
import { graphSchema } from "../graph-schema.ts";
import { gives, listOf } from "../http/responses.ts";
import { router } from "../http/router.ts";
import {
  comparisonQuery,
  comparisonSchema,
  groupSchema,
  hitsQuery,
  overviewSchema,
  params,
  sampleSchema,
  summaryQuery,
  WALK_ROUTE,
  whereQuery,
} from "./schema.ts";

const GET = { ...WALK_ROUTE, method: "get" as const };

export const analysisRoutes = router();

analysisRoutes.openapi(
  createRoute({
    ...GET,
    path: "/api/walks/{id}/summary",
    summary: "Hits, errors and times for each group, the slowest first",
    request: { params, query: summaryQuery },
    responses: gives("The groups", listOf(groupSchema)),
  }),
  async (c) => {
    const query = c.req.valid("query");
    const page = await walksOf(c.env).summary(c.req.valid("param").id, query);
    return c.json(page, 200);
  },
);

analysisRoutes.openapi(
  createRoute({
    ...GET,
    path: "/api/walks/{id}/comparison",
    summary: "Each group in this walk and in another, the largest change first",
    request: { params, query: comparisonQuery },
    responses: gives("The groups", listOf(comparisonSchema)),
  }),
  async (c) => {
    const { id } = c.req.valid("param");
    const query = c.req.valid("query");
    const page = await walksOf(c.env).comparison(id, query.with, query);
    return c.json(page, 200);
  },
);

analysisRoutes.openapi(
  createRoute({
    ...GET,
    path: "/api/walks/{id}/overview",
    summary: "Totals, a latency histogram and a timeline",
    request: { params, query: whereQuery },
    responses: gives("The overview", overviewSchema),
  }),
  async (c) => {
    const overview = await walksOf(c.env).overview(c.req.valid("param").id, c.req.valid("query").where);
    return c.json(overview, 200);
  },
);

analysisRoutes.openapi(
  createRoute({
    ...GET,
    path: "/api/walks/{id}/hits",
    summary: "Single hits",
    request: { params, query: hitsQuery },
    responses: gives("The hits", listOf(sampleSchema)),
  }),
  async (c) => {
    const query = c.req.valid("query");
    const order = {
      column: query.sort.replace("-", "") as LogColumn,
      descending: query.sort.startsWith("-"),
    };
    const page = await walksOf(c.env).hits(c.req.valid("param").id, query.where, order, query);
    return c.json(page, 200);
  },
);

const graphRoute = createRoute({
  ...GET,
  path: "/api/walks/{id}/graph",
  summary: "The pages that were hit and the links that were taken. A node's `ms` is its median",
  request: { params, query: whereQuery },
  responses: gives("The graph", graphSchema),
});

analysisRoutes.openapi(graphRoute, async (c) => {
  const graph = await walksOf(c.env).graph(c.req.valid("param").id, c.req.valid("query").where);
  // The route's types know of no JSON that is streamed.
  return c.body(graph, 200, { "content-type": "application/json" }) as never;
});
