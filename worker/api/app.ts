import { OpenAPIHono } from "@hono/zod-openapi";
import { createMiddleware } from "hono/factory";
import { HTTPException } from "hono/http-exception";
import { routePath } from "hono/route";
import { refusalFor } from "../model/flaws.ts";
import { problemOf, Refusal } from "../model/problem.ts";
import { docsRoutes } from "./docs.ts";
import { identify, needsToken } from "./http/auth.ts";
import { discardUnreadBody, noCrossSiteCrawls, ownHostOnly } from "./http/guards.ts";
import { mount } from "./http/mount.ts";
import { problemResponse } from "./http/responses.ts";
import { type ApiRoute, type HonoEnv, isClosed } from "./http/route.ts";
import { INSTANT_ROUTES } from "./instant/routes.ts";
import { JOB_ROUTES } from "./jobs/routes.ts";
import { MCP_ROUTES } from "./mcp/routes.ts";
import { SERVICE_ROUTES } from "./service.ts";
import { DASHBOARD_ROUTES } from "./sites/routes.ts";
import { WALK_ROUTES } from "./walks.ts";

/** One line a request. It has the route's pattern and no address, query or header, any of which may hold a secret. */
const log = createMiddleware<HonoEnv>(async (c, next) => {
  const began = Date.now();
  await next();
  const line = {
    time: new Date(began).toISOString(),
    method: c.req.method,
    route: routePath(c),
    status: c.res.status,
    ms: Date.now() - began,
    owner: c.get("caller")?.isOwner === true,
    cache: c.res.headers.get("x-cache") ?? undefined,
  };
  console.log(JSON.stringify(line));
});

const SECURITY_POLICY = [
  "default-src 'self'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

const securityHeaders = createMiddleware(async (c, next) => {
  await next();
  c.header("content-security-policy", SECURITY_POLICY);
  c.header("x-content-type-options", "nosniff");
  c.header("referrer-policy", "no-referrer");
});

export const app = new OpenAPIHono<HonoEnv>({
  // Whatever fails a route's schemas is a 400 that names the field.
  defaultHook(result) {
    if (!result.success) throw refusalFor(result.error);
  },
});

/** By their heading in /api/docs. */
const ROUTES = {
  "Instant crawls": INSTANT_ROUTES,
  Jobs: JOB_ROUTES,
  MCP: MCP_ROUTES,
  Service: [...SERVICE_ROUTES, ...docsRoutes(app)],
  Sites: DASHBOARD_ROUTES,
  Walks: WALK_ROUTES,
};

app.use(log, securityHeaders, discardUnreadBody, ownHostOnly);
for (const name of ["token", "share"])
  app.openAPIRegistry.registerComponent("securitySchemes", name, { type: "http", scheme: "bearer" });
for (const [tag, routes] of Object.entries(ROUTES)) for (const route of routes) mount(app, tag, route);

/** The first two segments of a path, such as /api/sites. */
const areaOf = (path: string): string => path.split("/", 3).join("/");

app.all("/api/*", identify, (c) => {
  // In an area that has closed routes, an anonymous caller gets a 401 whether or not the route exists.
  const isNearClosed = (route: ApiRoute): boolean =>
    isClosed(route) && areaOf(route.path) === areaOf(c.req.path);
  if (!c.var.caller.isOwner && Object.values(ROUTES).flat().some(isNearClosed))
    throw needsToken(c.env, "This");
  throw new Refusal(404, `There is no such route for ${c.req.method}. /api/docs lists them all.`);
});

/** The paths of the screens in web/shell/screens.ts, and all below them. */
const SCREEN_PATH = /^\/($|(visual|sites|jobs|walks)(\/|$))/;

// Any other address is a file of the web app, or one of its screens. The map's screen starts a crawl when it opens.
app.use("/visual/*", noCrossSiteCrawls);
app.get("*", async (c) => {
  const { path } = c.req;
  const isFile = /^\/[\w-]+\.\w+$/.test(path);
  const isKnown = isFile || SCREEN_PATH.test(path);
  // Programs probe paths such as /.well-known/…, and believe a 200. A person gets the app's own page for a 404.
  if (!isKnown && !c.req.header("accept")?.includes("text/html"))
    throw new Refusal(404, "There is nothing at this address. /api/docs lists the routes.");
  const response = await c.env.ASSETS.fetch(new URL(isFile ? path : "/", c.req.url));
  return new Response(response.body, { status: isKnown ? response.status : 404, headers: response.headers });
});

app.notFound(() => problemResponse(new Refusal(404, "This address answers only GET.").problem));
app.onError((error) => {
  // Hono's own complaints are all about a body that is not the JSON it should be.
  const known =
    error instanceof HTTPException
      ? new Refusal(
          400,
          `${error.message}. Send JSON with Content-Type: application/json, as curl --json does.`,
        )
      : error;
  return problemResponse(problemOf(known));
});
