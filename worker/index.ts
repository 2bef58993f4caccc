export { app as default } from "./api/app.ts";
export { RateLimiter } from "./durable/instant/rate-limiter.ts";
export { TargetGate } from "./durable/instant/target-gate.ts";
export { CrawlJob } from "./durable/jobs/crawl-job.ts";
export { JobIndex } from "./durable/jobs/job-index.ts";
export { Walks } from "./durable/walks/walks.ts";
