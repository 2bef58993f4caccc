import { createRoute, z } from "@hono/zod-openapi";
import project from "../../../package.json" with { type: "json" };
import { PROBLEMS } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { type ApiDocument, docsPage } from "./page.ts";
import { DOCS_STYLE } from "./style.ts";

type Router = ReturnType<typeof router>;

function described(path: string, summary: string, mediaType: string, schema: z.ZodType = z.string()) {
  const responses = { 200: { description: summary, content: { [mediaType]: { schema } } }, ...PROBLEMS };
  return createRoute({ method: "get", path, tags: ["Service"], summary, responses });
}

/** The description of an app's routes, for programs and for people. */
export function docsRoutes(app: Router): Router {
  const info = { title: "sitelume", version: project.version, description: project.description };
  let document: ApiDocument | undefined;
  // Made on first use, which keeps it out of the Worker's start-up time.
  const describe = (): ApiDocument =>
    (document ??= app.getOpenAPI31Document({ openapi: "3.1.0", info }) as unknown as ApiDocument);

  const routes = router();
  for (const route of [
    described("/api/openapi.json", "The API, in OpenAPI 3.1", "application/json", z.looseObject({})),
    described("/api/docs", "The API, as a page", "text/html"),
    described("/api/docs.css", "That page's stylesheet", "text/css"),
  ])
    routes.openAPIRegistry.registerPath(route);
  routes.get("/api/openapi.json", (c) => c.json(describe()));
  routes.get("/api/docs", (c) => c.html(docsPage(describe())));
  routes.get("/api/docs.css", (c) => c.body(DOCS_STYLE, 200, { "content-type": "text/css; charset=utf-8" }));
  return routes;
}
