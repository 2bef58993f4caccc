import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { identify, ownerOnly } from "./auth.ts";
import { bodyUpTo, noCrossSiteCrawls, publicCors } from "./guards.ts";
import { PROBLEM } from "./responses.ts";
import { type ApiRoute, type Call, type HonoEnv, isClosed } from "./route.ts";
import { ownerOrShare } from "./share-auth.ts";

/** Serves a route, behind the guards that it declares, and lists it in OpenAPI under `tag`. */
export function mount(app: OpenAPIHono<HonoEnv>, tag: string, route: ApiRoute): void {
  const { method, path, summary, params, query, takes, gives, status = 200, describeAs } = route;
  const { bodyMegabytes = 1, forShare } = route;

  // These two apply to every method, since a browser asks about CORS with OPTIONS.
  const pattern = path.replace(/\{(\w+)\}/g, ":$1");
  if (route.anyOrigin) app.use(pattern, publicCors);
  if (route.startsCrawl) app.use(pattern, noCrossSiteCrawls);

  // The caller is checked first, so that a stranger's body is neither read nor validated.
  const middleware: MiddlewareHandler[] = forShare ? [ownerOrShare] : [identify];
  if (isClosed(route) && !forShare) middleware.push(ownerOnly);
  if (bodyMegabytes !== Infinity) middleware.push(bodyUpTo(bodyMegabytes));

  const body = takes?.content["application/json"] ? { ...takes, required: true } : takes;
  const description: RouteConfig = {
    method,
    path,
    summary,
    tags: [tag],
    ...(isClosed(route) && { security: forShare ? [{ token: [] }, { share: [] }] : [{ token: [] }] }),
    request: { params, query, body } as RouteConfig["request"],
    responses: { ...(gives ? { [status]: gives } : { 204: { description: "Deleted" } }), default: PROBLEM },
  };
  for (const shown of describeAs ?? []) app.openAPIRegistry.registerPath({ ...description, ...shown });
  app.openapi({ ...description, middleware, hide: describeAs !== undefined }, async (c) => {
    const call = callOf(c);
    const { share } = call.caller;
    const result = await route.handle(share && forShare ? await forShare(call, share.id) : call);
    if (result instanceof Response) return c.newResponse(result.body, result);
    c.header("location", route.location?.(result));
    return gives ? c.json(result, status) : c.body(null, 204);
  });
}

function callOf(c: Context<HonoEnv>): Call {
  const valid = (part: "param" | "query" | "json"): unknown => c.req.valid(part as never);
  return {
    env: c.env,
    caller: c.var.caller,
    params: valid("param"),
    query: valid("query"),
    body: valid("json"),
    request: c.req.raw,
    setHeader: (name, value) => c.header(name, value, { append: true }),
    waitUntil: (work) => c.executionCtx.waitUntil(work),
  };
}
