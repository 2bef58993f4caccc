import { createRoute, z } from "@hono/zod-openapi";
import { walksOf } from "../../durable/walks/walks.ts";
import { Refusal } from "../../model/problem.ts";
import { LARGEST_UPLOAD_MEGABYTES } from "../../model/walk/dataset.ts";
import { ownerOnly } from "../http/auth.ts";
import { bodyUpTo } from "../http/body-limit.ts";
import { DELETED, gives, json, listOf, PROBLEMS, pageQuery } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { analysisRoutes } from "./analysis-routes.ts";
import { datasetSchema, hostOfUpload, params, uploadQuery, WALK_ROUTE, whereQuery } from "./schema.ts";
import { viewRoutes } from "./view-routes.ts";

const LOG = { description: "A walk's log", content: { "text/csv": { schema: z.string() } } };

export const walkRoutes = router();

walkRoutes.use("/api/walks/*", ownerOnly);
// Before the routes that would take `views` for an id.
walkRoutes.route("/", viewRoutes);
walkRoutes.route("/", analysisRoutes);

walkRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "post",
    path: "/api/walks",
    summary: `Import a log of up to ${LARGEST_UPLOAD_MEGABYTES} MB: all of it, or nothing`,
    middleware: [bodyUpTo(LARGEST_UPLOAD_MEGABYTES)],
    request: { query: uploadQuery, body: LOG },
    responses: { 201: json("The walk", datasetSchema), ...PROBLEMS },
  }),
  async (c) => {
    const { name, host, description, dateOrder } = c.req.valid("query");
    const upload = {
      name,
      host: host ? hostOfUpload(host) : null,
      description: description || null,
      dateOrder,
    };
    const { body } = c.req.raw;
    if (!body || c.req.header("content-type")?.startsWith("multipart/"))
      throw new Refusal(400, "Send the log itself as the body, as curl's --data-binary @walk.log does.");
    const dataset = await walksOf(c.env).add(body, upload);
    return c.json(dataset, 201, { location: `/api/walks/${dataset.id}` });
  },
);

walkRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "get",
    path: "/api/walks",
    summary: "List the walks, newest first",
    request: { query: pageQuery },
    responses: gives("The walks", listOf(datasetSchema)),
  }),
  async (c) => c.json(await walksOf(c.env).list(c.req.valid("query")), 200),
);

walkRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "get",
    path: "/api/walks/{id}",
    summary: "One walk",
    request: { params },
    responses: gives("The walk", datasetSchema),
  }),
  async (c) => c.json(await walksOf(c.env).dataset(c.req.valid("param").id), 200),
);

walkRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "delete",
    path: "/api/walks/{id}",
    summary: "Delete a walk and its hits",
    request: { params },
    responses: DELETED,
  }),
  async (c) => {
    await walksOf(c.env).remove(c.req.valid("param").id);
    return c.body(null, 204);
  },
);

walkRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "get",
    path: "/api/walks/{id}/log",
    summary: "Export a walk's hits, in the log's format",
    request: { params, query: whereQuery },
    responses: { 200: LOG, ...PROBLEMS },
  }),
  async (c) => {
    const { id } = c.req.valid("param");
    const walks = walksOf(c.env);
    const { name } = await walks.dataset(id);
    const log = await walks.log(id, c.req.valid("query").where);
    return c.body(log, 200, {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${name.replace(/[^\w-]+/g, "-")}.csv"`,
    });
  },
);
