/**
 * The bindings in wrangler.toml. The variables beside them are read by `settingsOf`.
 * The type is global, as `wrangler types` makes it, since it names every Durable Object and each of those uses it.
 */
interface Env {
  ASSETS: Fetcher;
  BROWSER: Fetcher;
  CACHE: KVNamespace;
  LIMITER: DurableObjectNamespace<import("./index.ts").RateLimiter>;
  GATE: DurableObjectNamespace<import("./index.ts").TargetGate>;
  JOB: DurableObjectNamespace<import("./index.ts").CrawlJob>;
  JOB_INDEX: DurableObjectNamespace<import("./index.ts").JobIndex>;
  CATALOGUE: DurableObjectNamespace<import("./index.ts").Catalogue>;
  SCAN: DurableObjectNamespace<import("./index.ts").Scan>;
  COURIER: DurableObjectNamespace<import("./index.ts").Courier>;
  SESSIONS: DurableObjectNamespace<import("./index.ts").Sessions>;
  MCP_CALLS: DurableObjectNamespace<import("./index.ts").McpCalls>;
  WALKS: DurableObjectNamespace<import("./index.ts").Walks>;
}
