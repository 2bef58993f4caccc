import { walksOf } from "../../durable/walks/walks.ts";
import { Refusal } from "../../model/problem.ts";
import { LARGEST_UPLOAD_MEGABYTES } from "../../model/walk/dataset.ts";
import { download, json, list, pageQuery, plain } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { ANALYSIS_ROUTES } from "./analysis-routes.ts";
import { datasetSchema, hostOfUpload, params, uploadQuery, whereQuery } from "./schema.ts";
import { VIEW_ROUTES } from "./view-routes.ts";

const LOG = plain("A walk's log", "text/csv");

export const WALK_ROUTES = [
  // These come first, or `views` would be taken for an id.
  ...VIEW_ROUTES,
  ...ANALYSIS_ROUTES,
  route("POST /api/walks", `Import a log of up to ${LARGEST_UPLOAD_MEGABYTES} MB: all of it, or nothing`, {
    bodyMegabytes: LARGEST_UPLOAD_MEGABYTES,
    query: uploadQuery,
    takes: LOG,
    gives: json("The walk", datasetSchema),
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
    gives: list("The walks", datasetSchema),
    handle: ({ env, query }) => walksOf(env).list(query),
  }),
  route("GET /api/walks/{id}", "One walk", {
    params,
    gives: json("The walk", datasetSchema),
    handle: ({ env, params }) => walksOf(env).dataset(params.id),
  }),
  route("DELETE /api/walks/{id}", "Delete a walk and its hits", {
    params,
    handle: ({ env, params }) => walksOf(env).remove(params.id),
  }),
  route("GET /api/walks/{id}/log", "Export a walk's hits, in the log's format", {
    params,
    query: whereQuery,
    gives: LOG,
    async handle({ env, params, query }) {
      const { name } = await walksOf(env).dataset(params.id);
      const log = await walksOf(env).log(params.id, query.where);
      return download(`${name.replace(/[^\w-]+/g, "-")}.csv`, "text/csv; charset=utf-8", log);
    },
  }),
];
