import { z } from "zod";
import { publicOnly } from "../crawl/http/public-only.ts";
import type { Transport } from "../crawl/http/transport.ts";
import { workerTransport } from "../crawl/http/worker-transport.ts";
import { count, flag, seconds } from "../crawl/option-values.ts";
import type { Env } from "./env.ts";

/** Each is a Worker variable, and an environment variable of `sitelume serve`. */
export const settingsSchema = z.object({
  SITELUME_TOKEN: z.string().trim().default(""),
  SITELUME_MAX_PAGES: count(1, 10_000).default(1000),
  SITELUME_MAX_TIMEOUT: seconds(300).default(30),
  SITELUME_MAX_CONCURRENCY: count(1, 128).default(6),
  SITELUME_MAX_REQUESTS: count(1, 100_000).default(5000),
  SITELUME_DEADLINE: seconds(300).default(25),
  SITELUME_CRAWLS_PER_SITE: count(1, 1000).default(3),
  SITELUME_CONNECTIONS: count(1, 1000).default(6),
  SITELUME_JOB_DAYS: z.coerce.number().positive().max(3650).default(30),
  SITELUME_OUTAGE_SECONDS: seconds(86_400).default(1800),
  SITELUME_ALLOW_PRIVATE: flag.default(false),
  SITELUME_HOSTS: z.string().default(""),
  SITELUME_DEMO: z.string().optional(),
});

export type Settings = z.output<typeof settingsSchema>;

const parsed = new WeakMap<Env, Settings>();

export function settingsOf(env: Env): Settings {
  const settings = parsed.get(env) ?? settingsSchema.parse(env);
  parsed.set(env, settings);
  return settings;
}

/** The Worker's one way out to other people's servers. */
export function transportOf(env: Env): Transport {
  const transport = workerTransport((url, init) => fetch(url, init));
  return settingsOf(env).SITELUME_ALLOW_PRIVATE ? transport : publicOnly(transport);
}
