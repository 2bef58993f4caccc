import { walksOf } from "../../durable/walks/walks.ts";
import { json, list, pageQuery } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { params, viewBody, viewSchema } from "./schema.ts";

export const VIEW_ROUTES = [
  route("GET /api/walks/views", "List the saved views, by name", {
    query: pageQuery,
    gives: list("The views", viewSchema),
    handle: ({ env, query }) => walksOf(env).views(query),
  }),
  route("POST /api/walks/views", "Save a view, in place of any with the same name", {
    takes: json("The view", viewBody),
    gives: json("The view", viewSchema),
    status: 201,
    handle: ({ env, body }) => walksOf(env).saveView(body),
  }),
  route("DELETE /api/walks/views/{id}", "Delete a saved view", {
    params,
    handle: ({ env, params }) => walksOf(env).removeView(params.id),
  }),
];
