import { z } from "@hono/zod-openapi";
import { parseTarget } from "../crawl/options/target.ts";
import { flag, word } from "../crawl/options/values.ts";
import { DATE_ORDER, VIEW_OPTIONS } from "../crawl/walk/walk-options.ts";
import { pageQuery } from "../durable/listing.ts";
import { walksOf } from "../durable/walks.ts";
import { graphSchema } from "../model/graph/schema.ts";
import { Refusal } from "../model/problem.ts";
import { COMPARISON_COLUMNS } from "../model/walk/comparison.ts";
import { COLUMNS } from "../model/walk/hit.ts";
import {
  comparisonSchema,
  groupSchema,
  hitSchema,
  overviewSchema,
  walkSchema,
} from "../model/walk/schema.ts";
import { LARGEST_UPLOAD_MEGABYTES } from "../model/walk/upload.ts";
import { viewSchema } from "../model/walk/view.ts";
import { download, formatQuery, json, list, plain, textResponse } from "./http/responses.ts";
import { route } from "./http/route.ts";

const params = z.object({ id: z.string() });

const name = z
  .string("must be given")
  .trim()
  .min(1, "must be given")
  .max(100, "must be at most 100 characters");

const uploadQuery = z.strictObject({
  id: z
    .string()
    .regex(/^[0-9a-f]{32}$/, "must be 32 hexadecimal digits, in lower case")
    .optional()
    .describe("An id for the walk, with which it can be deleted before this request is answered"),
  name,
  host: z.string().trim().max(300, "must be at most 300 characters").optional(),
  description: z.string().trim().max(2000, "must be at most 2,000 characters").optional(),
  dateOrder: DATE_ORDER,
});

/** A host as people type it, less any path, and with its scheme only if that or the port of https was typed. */
function hostOfUpload(typed: string): string {
  const { url, schemeGiven } = parseTarget(typed);
  return schemeGiven || /^[^/]*:8?443(\/|$)/.test(typed) ? new URL(url).origin : new URL(url).host;
}

/** The words of a walk's name, in any script, without what a file's name cannot hold. */
function fileNameOf(name: string): string {
  return `${name.match(/[\p{L}\p{M}\p{N}_]+(?:\.\p{N}+)*/gu)?.join("-") ?? "walk"}.csv`;
}

function orderBy<Column extends string>(columns: readonly [Column, ...Column[]]) {
  const orders = [...columns, ...columns.map((column) => `-${column}` as const)] as const;
  return word(orders).describe("A column, after a minus for the largest first");
}

const whereQuery = z.strictObject({ where: VIEW_OPTIONS.where });
const view = { ...VIEW_OPTIONS, reverse: flag.optional().describe("List the groups in the opposite order") };
const summaryQuery = z.strictObject({ ...view, ...pageQuery.shape });
const comparisonQuery = summaryQuery.omit({ reverse: true }).extend({
  with: z.string("must be the id of another walk").describe("The walk that is `b`"),
  sort: orderBy(COMPARISON_COLUMNS).optional(),
});
const hitsQuery = whereQuery.extend({ sort: orderBy(COLUMNS).default("seq"), ...pageQuery.shape });
const saveViewQuery = z.object({
  replace: flag.default(true).describe("If false, a name that another view has is refused with 409"),
  renames: z.string().optional().describe("The id of a view that this one takes the place of"),
});
const viewBody = z.strictObject({ name, ...view });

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
      handle: async ({ env, params, query }) =>
        textResponse(await walksOf(env).graph(params.id, query.where), "application/json"),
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
    query: whereQuery.extend({ bom: formatQuery.shape.bom }),
    gives: LOG,
    async handle({ env, params, query }) {
      const { name } = await walksOf(env).walk(params.id);
      const log = await walksOf(env).log(params.id, query.where, query.bom);
      return download(fileNameOf(name), "text/csv; charset=utf-8", log);
    },
  }),
];
