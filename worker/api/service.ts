import { createRoute, z } from "@hono/zod-openapi";
import project from "../../package.json" with { type: "json" };
import { settingsOf } from "../durable/settings.ts";
import { signIn, signOut } from "./http/auth.ts";
import { smallBody } from "./http/body-limit.ts";
import { json, PROBLEMS } from "./http/responses.ts";
import { router } from "./http/router.ts";

const tags = ["Service"];

const health = z.object({
  status: z.literal("ok"),
  version: z.string(),
  limits: z.object({ maxPages: z.int().describe("The ceiling of an instant crawl") }),
  demo: z.string().optional().describe("The address of the demo site, if one is served"),
});

const session = z.object({
  owner: z.boolean(),
  open: z.boolean().describe("False if the server has no token"),
});

export const serviceRoutes = router();

serviceRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/health",
    tags,
    summary: "Liveness and version",
    responses: { 200: json("The server is up", health), ...PROBLEMS },
  }),
  (c) => {
    const { SITELUME_MAX_PAGES: maxPages, SITELUME_DEMO: demo } = settingsOf(c.env);
    return c.json({ status: "ok" as const, version: project.version, limits: { maxPages }, demo }, 200);
  },
);

serviceRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/session",
    tags,
    summary: "Whether the caller is the owner",
    responses: { 200: json("The session", session), ...PROBLEMS },
  }),
  (c) => c.json({ owner: c.var.owner, open: settingsOf(c.env).SITELUME_TOKEN !== "" }, 200),
);

serviceRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/session",
    tags,
    summary: "Exchange the token for a cookie",
    middleware: [smallBody],
    request: {
      body: { ...json("The token", z.object({ token: z.string("must be text") })), required: true },
    },
    responses: { 200: json("Signed in", session), ...PROBLEMS },
  }),
  async (c) => {
    await signIn(c, c.req.valid("json").token);
    return c.json({ owner: true, open: true }, 200);
  },
);

serviceRoutes.openapi(
  createRoute({
    method: "delete",
    path: "/api/session",
    tags,
    summary: "Drop the cookie",
    responses: { 200: json("Signed out", session), ...PROBLEMS },
  }),
  (c) => {
    signOut(c);
    return c.json({ owner: false, open: settingsOf(c.env).SITELUME_TOKEN !== "" }, 200);
  },
);
