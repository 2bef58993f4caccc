import type { RateLimiter } from "./instant/rate-limiter.ts";
import type { TargetGate } from "./instant/target-gate.ts";
import type { CrawlJob } from "./jobs/crawl-job.ts";
import type { JobIndex } from "./jobs/job-index.ts";
import type { Walks } from "./walks/walks.ts";

/** The bindings in wrangler.toml, and the variables that `settingsOf` reads. */
export interface Env {
  ASSETS: Fetcher;
  CACHE: KVNamespace;
  LIMITER: DurableObjectNamespace<RateLimiter>;
  GATE: DurableObjectNamespace<TargetGate>;
  JOB: DurableObjectNamespace<CrawlJob>;
  JOB_INDEX: DurableObjectNamespace<JobIndex>;
  WALKS: DurableObjectNamespace<Walks>;
}
