export { app as default } from "./api/app.ts";
export { RateLimiter } from "./durable/instant/rate-limiter.ts";
export { TargetGate } from "./durable/instant/target-gate.ts";
