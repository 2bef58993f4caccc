import { createRoute } from "@hono/zod-openapi";
import { walksOf } from "../../durable/walks/walks.ts";
import { smallBody } from "../http/body-limit.ts";
import { DELETED, gives, json, listOf, PROBLEMS, pageQuery, takes } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { params, viewBody, viewSchema, WALK_ROUTE } from "./schema.ts";

export const viewRoutes = router();

viewRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "get",
    path: "/api/walks/views",
    summary: "List the saved views, by name",
    request: { query: pageQuery },
    responses: gives("The views", listOf(viewSchema)),
  }),
  async (c) => c.json(await walksOf(c.env).views(c.req.valid("query")), 200),
);

viewRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "post",
    path: "/api/walks/views",
    summary: "Save a view, in place of any with the same name",
    middleware: [smallBody],
    request: { body: takes("The view", viewBody) },
    responses: { 201: json("The view", viewSchema), ...PROBLEMS },
  }),
  async (c) => c.json(await walksOf(c.env).saveView(c.req.valid("json")), 201),
);

viewRoutes.openapi(
  createRoute({
    ...WALK_ROUTE,
    method: "delete",
    path: "/api/walks/views/{id}",
    summary: "Delete a saved view",
    request: { params },
    responses: DELETED,
  }),
  async (c) => {
    await walksOf(c.env).removeView(c.req.valid("param").id);
    return c.body(null, 204);
  },
);
