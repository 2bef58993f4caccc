import { z } from "@hono/zod-openapi";
import { FULL_CRAWL, optionsSchema } from "../../crawl/options/options.ts";
import { parseTarget } from "../../crawl/options/target.ts";
import { crawlJob } from "../../durable/jobs/crawl-job.ts";
import { jobIndex } from "../../durable/jobs/job-index.ts";
import type { Job } from "../../model/jobs/job.ts";
import { assertCrawlable } from "../targets.ts";

export const newJobSchema = optionsSchema(FULL_CRAWL).extend({
  url: z.string("must be the address of a site"),
});

export async function startJob(env: Env, { url, ...options }: z.output<typeof newJobSchema>): Promise<Job> {
  const target = parseTarget(url);
  await assertCrawlable(env, target, options);
  const id = crypto.randomUUID();
  // It is put in the index first, so that no job can run without being listed.
  await jobIndex(env).add(id);
  return crawlJob(env, id).create({ id, target, options });
}
