import type { RateLimiter } from "./instant/rate-limiter.ts";
import type { TargetGate } from "./instant/target-gate.ts";

/** The bindings in wrangler.toml, and the variables that `settingsOf` reads. */
export interface Env {
  ASSETS: Fetcher;
  CACHE: KVNamespace;
  LIMITER: DurableObjectNamespace<RateLimiter>;
  GATE: DurableObjectNamespace<TargetGate>;
}
