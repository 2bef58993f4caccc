// The exported names of Durable Objects are those in wrangler.toml. Their stored data is filed under them.
export { app as default } from "./api/app.ts";
export { Catalogue } from "./durable/catalogue/catalogue.ts";
export { TaskRunner as Courier } from "./durable/catalogue/task-runner.ts";
export { RateLimiter } from "./durable/instant/rate-limiter.ts";
export { TargetGate } from "./durable/instant/target-gate.ts";
export { CrawlJob } from "./durable/jobs/crawl-job.ts";
export { JobIndex } from "./durable/jobs/job-index.ts";
export { McpCalls } from "./durable/mcp-calls.ts";
export { ScanJob as Scan } from "./durable/scans/scan-job.ts";
export { Sessions } from "./durable/sessions.ts";
export { Walks } from "./durable/walks.ts";
