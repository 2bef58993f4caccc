import { pageQuery } from "../../durable/listing.ts";
import { walksOf } from "../../durable/walks/walks.ts";
import { graphSchema } from "../../model/graph/schema.ts";
import { Refusal } from "../../model/problem.ts";
import {
  comparisonSchema,
  groupSchema,
  hitSchema,
  overviewSchema,
  walkSchema,
} from "../../model/walk/schema.ts";
import { LARGEST_UPLOAD_MEGABYTES } from "../../model/walk/upload.ts";
import { viewSchema } from "../../model/walk/view.ts";
import { download, json, list, plain } from "../http/responses.ts";
import { route } from "../http/route.ts";

import {
  comparisonQuery,
  hitsQuery,
  hostOfUpload,
  params,
  saveViewQuery,
  summaryQuery,
  uploadQuery,
  viewBody,
  whereQuery,
} from "./inputs.ts";

const LOG = plain("A walk's log", "text/csv");

export const WALK_ROUTES = [
  // The views come first, or `views` would be taken for an id.
  route("GET /api/walks/views", "List the saved views, by name", {
    query: pageQuery,
    gives: list("The views", viewSchema),
    handle: ({ env, query }) => walksOf(env).views(query),
  }),
  route("POST /api/walks/views", "Save a view, in place of any with the same name", {
    query: saveViewQuery,
    takes: json("The view", viewBody),
    gives: json("The view", viewSchema),
    status: 201,
    handle: ({ env, query, body }) => walksOf(env).saveView(body, query),
  }),
  route("DELETE /api/walks/views/{id}", "Delete a saved view", {
    params,
    handle: ({ env, params }) => walksOf(env).removeView(params.id),
  }),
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
    gives: list("The hits", hitSchema),
    handle: ({ env, params, query }) => walksOf(env).hits(params.id, query),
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
  route("POST /api/walks", `Import a log of up to ${LARGEST_UPLOAD_MEGABYTES} MB: all of it, or nothing`, {
    bodyMegabytes: LARGEST_UPLOAD_MEGABYTES,
    query: uploadQuery,
    takes: LOG,
    gives: json("The walk", walkSchema),
    status: 201,
    location: ({ id }) => `/api/walks/${id}`,
    handle({ env, query, request }) {
      const host = query.host ? hostOfUpload(query.host) : null;
      if (!request.body || request.headers.get("content-type")?.startsWith("multipart/"))
        throw new Refusal(400, "Send the log itself as the body, as curl's --data-binary @walk.log does.");
      return walksOf(env).add(request.body, { ...query, host, description: query.description || null });
    },
  }),
  route("GET /api/walks", "List the walks, newest first", {
    query: pageQuery,
    gives: list("The walks", walkSchema),
    handle: ({ env, query }) => walksOf(env).list(query),
  }),
  route("GET /api/walks/{id}", "One walk", {
    params,
    gives: json("The walk", walkSchema),
    handle: ({ env, params }) => walksOf(env).walk(params.id),
  }),
  route("DELETE /api/walks/{id}", "Delete a walk and its hits, or cancel its import", {
    params,
    handle: ({ env, params }) => walksOf(env).remove(params.id),
  }),
  route("GET /api/walks/{id}/log", "Export a walk's hits, in the log's format", {
    params,
    query: whereQuery,
    gives: LOG,
    async handle({ env, params, query }) {
      const { name } = await walksOf(env).walk(params.id);
      const log = await walksOf(env).log(params.id, query.where);
      return download(`${name.replace(/[^\w-]+/g, "-")}.csv`, "text/csv; charset=utf-8", log);
    },
  }),
];
