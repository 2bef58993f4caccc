import { createRoute } from "@hono/zod-openapi";
import { unwrap } from "../durable/attempt.ts";
import { walksOf } from "../durable/walks/walks.ts";
import type { SavedView } from "../model/walk/dataset.ts";
import { smallBody } from "./body-limit.ts";
import { json, PROBLEMS, pageOf, pageQuery } from "./responses.ts";
import { router } from "./router.ts";
import { paged } from "./walks-paging.ts";
import { params, viewBody, viewSchema, WALK_ROUTE } from "./walks-schema.ts";

export const viewRoutes = router();

viewRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "get",
    path: "/api/walks/views",
    summary: "List the saved views, by name",
    request: { query: pageQuery },
    responses: { 200: json("The views", pageOf(viewSchema)), ...PROBLEMS },
  }),
  async (c) =>
    c.json(await paged<SavedView>(c.req.valid("query"), (range) => walksOf(c.env).views(range)), 200),
);

viewRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "post",
    path: "/api/walks/views",
    summary: "Save a view, in place of any with the same name",
    middleware: [smallBody],
    request: { body: { ...json("The view", viewBody), required: true } },
    responses: { 201: json("The view", viewSchema), ...PROBLEMS },
  }),
  async (c) => c.json(unwrap<SavedView>(await walksOf(c.env).saveView(c.req.valid("json"))), 201),
);

viewRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "delete",
    path: "/api/walks/views/{id}",
    summary: "Delete a saved view",
    request: { params },
    responses: { 204: { description: "It is gone" }, ...PROBLEMS },
  }),
  async (c) => {
    unwrap<void>(await walksOf(c.env).removeView(c.req.valid("param").id));
    return c.body(null, 204);
  },
);
