import type { RouteConfig, z } from "@hono/zod-openapi";
import type { Shared } from "../../model/catalogue/share.ts";
import type { BodySpec } from "./responses.ts";

export interface CallersShare {
  id: number;
  shows: Shared;
}

export interface Caller {
  /** Whether the request carries the token, or the cookie given for it. */
  isOwner: boolean;
  /** Whom to rate-limit. See `clientKey`. */
  client: string;
  /** The read-only link that it calls by. Only a route with `forShare` is told. */
  share?: CallersShare;
}

/** What Hono's context holds. A route's handler never sees it. */
export interface HonoEnv {
  Bindings: Env;
  Variables: { caller: Caller };
}

/** What a route's handler is given. `params`, `query` and `body` have passed the route's schemas. */
export interface Call<Params = unknown, Query = unknown, Body = unknown> {
  env: Env;
  caller: Caller;
  params: Params;
  query: Query;
  body: Body;
  /** For what no schema covers, such as a body that is not JSON. */
  request: Request;
  setHeader(name: string, value: string): void;
  waitUntil(work: Promise<unknown>): void;
}

type Handled<Result> = Result | Response;

interface Declaration<Params, Query, Body, Result> {
  /** Who may call it. Only the owner may, unless this says otherwise. */
  access?: "anyone";
  /** Pages of any origin may read its answers (CORS). */
  anyOrigin?: true;
  /** A GET of it starts a crawl, so it needs the guard against links from other sites. */
  startsCrawl?: true;
  /** 1 by default. With Infinity, the handler must read the body as a stream. */
  bodyMegabytes?: number;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  takes?: BodySpec<Body>;
  /** Without it, the route answers 204. */
  gives?: BodySpec<Result>;
  /** 200 by default. */
  status?: 201 | 202 | 405;
  /** The address of what the route has created. */
  location?(result: NoInfer<Result>): string;
  /** How OpenAPI shows a route that reads its own path and query. */
  describeAs?: Pick<RouteConfig, "path" | "request">[];
  /** Returns the value to send as JSON, or a whole response. */
  handle(call: Call<Params, Query, Body>): NoInfer<Handled<Result> | Promise<Handled<Result>>>;
}

export interface ApiRoute extends Declaration<unknown, unknown, unknown, unknown> {
  method: RouteConfig["method"];
  path: string;
  summary: string;
  /** Opens the route to read-only links. It gives the call as the share with this id may make it, or throws. */
  forShare?(call: Call, share: number): Promise<Call>;
}

/** Declares a route. Its guards, its validation and its entry in OpenAPI all follow from this. */
export function route<Params, Query, Body, Result = void>(
  address: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`,
  summary: string,
  declaration: Declaration<Params, Query, Body, Result>,
): ApiRoute {
  const [method = "", path = ""] = address.split(" ");
  return { method: method.toLowerCase() as ApiRoute["method"], path, summary, ...declaration };
}

export function isClosed({ access }: ApiRoute): boolean {
  return access !== "anyone";
}
