import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { refusalFor } from "../../crawl/options/options.ts";

export interface Api {
  Bindings: Env;
  Variables: {
    /** Whether the request carries the token, or the cookie given for it. */
    owner: boolean;
  };
}

export type Call = Context<Api>;

/** A group of routes. Whatever fails their schemas is a 400 that names the field. */
export function router(): OpenAPIHono<Api> {
  return new OpenAPIHono<Api>({
    defaultHook(result) {
      if (!result.success) throw refusalFor(result.error);
    },
  });
}
