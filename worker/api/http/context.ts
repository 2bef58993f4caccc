import type { Caller } from "./route.ts";

/** What Hono's context holds. Only the middleware in this folder sees it. */
export interface HonoEnv {
  Bindings: Env;
  Variables: { caller: Caller };
}
