import { walksOf } from "../../durable/walks/walks.ts";
import { graphSchema } from "../../model/graph/schema.ts";
import type { LogColumn } from "../../model/walk/hit.ts";
import { json, list } from "../http/responses.ts";
import { route } from "../http/route.ts";
import {
  comparisonQuery,
  comparisonSchema,
  groupSchema,
  hitsQuery,
  overviewSchema,
  params,
  sampleSchema,
  summaryQuery,
  whereQuery,
} from "./schema.ts";

export const ANALYSIS_ROUTES = [
  route("GET /api/walks/{id}/summary", "Hits, errors and times for each group, the slowest first", {
    params,
    query: summaryQuery,
    gives: list("The groups", groupSchema),
    handle: ({ env, params, query }) => walksOf(env).summary(params.id, query),
  }),
  route(
    "GET /api/walks/{id}/comparison",
    "Each group in this walk and in another, the largest change first",
    {
      params,
      query: comparisonQuery,
      gives: list("The groups", comparisonSchema),
      handle: ({ env, params, query }) => walksOf(env).comparison(params.id, query.with, query),
    },
  ),
  route("GET /api/walks/{id}/overview", "Totals, a latency histogram and a timeline", {
    params,
    query: whereQuery,
    gives: json("The overview", overviewSchema),
    handle: ({ env, params, query }) => walksOf(env).overview(params.id, query.where),
  }),
  route("GET /api/walks/{id}/hits", "Single hits", {
    params,
    query: hitsQuery,
    gives: list("The hits", sampleSchema),
    handle({ env, params, query }) {
      const order = {
        column: query.sort.replace("-", "") as LogColumn,
        descending: query.sort.startsWith("-"),
      };
      return walksOf(env).hits(params.id, query.where, order, query);
    },
  }),
  route(
    "GET /api/walks/{id}/graph",
    "The pages that were hit and the links that were taken. A node's `ms` is its median",
    {
      params,
      query: whereQuery,
      gives: json("The graph", graphSchema),
      async handle({ env, params, query }) {
        const graph = await walksOf(env).graph(params.id, query.where);
        return new Response(graph, { headers: { "content-type": "application/json" } });
      },
    },
  ),
];
