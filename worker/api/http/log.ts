import { createMiddleware } from "hono/factory";
import { routePath } from "hono/route";
import type { HonoEnv } from "./route.ts";

/** One line a request. It has the route's pattern and no address, query or header, any of which may hold a secret. */
export const log = createMiddleware<HonoEnv>(async (c, next) => {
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
