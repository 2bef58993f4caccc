import type { Catalogue } from "./catalogue/catalogue.ts";
import type { Courier } from "./catalogue/courier.ts";
import type { Scan } from "./catalogue/scan/scan.ts";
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
  CATALOGUE: DurableObjectNamespace<Catalogue>;
  SCAN: DurableObjectNamespace<Scan>;
  COURIER: DurableObjectNamespace<Courier>;
  WALKS: DurableObjectNamespace<Walks>;
}
