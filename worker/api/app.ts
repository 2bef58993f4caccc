import { HTTPException } from "hono/http-exception";
import { problemOf, Refusal } from "../model/problem.ts";
import { docsRoutes } from "./docs/routes.ts";
import { identify } from "./http/auth.ts";
import { discardUnreadBody } from "./http/body-limit.ts";
import { noCrossSiteCrawls, ownHostOnly, publicCors } from "./http/intranet-guard.ts";
import { log } from "./http/log.ts";
import { problemResponse } from "./http/responses.ts";
import { router } from "./http/router.ts";
import { securityHeaders } from "./http/security-headers.ts";
import { instantRoutes } from "./instant/routes.ts";
import { jobMapRoutes } from "./jobs/map-routes.ts";
import { jobRoutes } from "./jobs/routes.ts";
import { serviceRoutes } from "./service.ts";
import { siteRoutes } from "./sites/routes.ts";
import { walkRoutes } from "./walks/routes.ts";

const ROUTES = [instantRoutes, jobRoutes, jobMapRoutes, serviceRoutes, siteRoutes, walkRoutes];

export const app = router();

app.use(log, securityHeaders, discardUnreadBody, ownHostOnly);
for (const path of ["/json/*", "/events/*", "/api/health", "/api/openapi.json"]) app.use(path, publicCors);
for (const path of ["/json/*", "/events/*", "/visual/*"]) app.use(path, noCrossSiteCrawls);
for (const path of ["/json/*", "/events/*", "/api/*"]) app.use(path, identify);
for (const routes of ROUTES) app.route("/", routes);

app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
app.route("/", docsRoutes(app));

app.all("/api/*", (c) => {
  throw new Refusal(404, `There is no such route for ${c.req.method}. /api/docs lists them all.`);
});

// Any other address is a file of the web app, or one of its screens.
app.get("*", async (c) => {
  const file = /^\/[\w-]+\.\w+$/.test(c.req.path) ? c.req.path : "/";
  const response = await c.env.ASSETS.fetch(new URL(file, c.req.url));
  return new Response(response.body, response);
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
