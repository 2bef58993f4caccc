export { app as default } from "./api/app.ts";
export { Catalogue } from "./durable/catalogue/catalogue.ts";
export { Courier } from "./durable/catalogue/courier.ts";
export { Scan } from "./durable/catalogue/scan/scan.ts";
export { RateLimiter } from "./durable/instant/rate-limiter.ts";
export { TargetGate } from "./durable/instant/target-gate.ts";
export { CrawlJob } from "./durable/jobs/crawl-job.ts";
export { JobIndex } from "./durable/jobs/job-index.ts";
export { Walks } from "./durable/walks/walks.ts";
