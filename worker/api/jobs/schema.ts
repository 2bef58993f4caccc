import { z } from "@hono/zod-openapi";
import { FULL_CRAWL, optionsSchema } from "../../crawl/options/options.ts";
import { count, word } from "../../crawl/options/values.ts";
import { PAGE_COLUMNS } from "../../durable/jobs/store/page-list.ts";
import { findingSchema, nodeSchema, stopSchema } from "../../model/graph/schema.ts";
import { JOB_STATES, type Job } from "../../model/jobs/job.ts";
import { pageQuery } from "../http/responses.ts";

export const newJobSchema = optionsSchema(FULL_CRAWL).extend({
  url: z.string("must be the address of a site"),
});

export const jobSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    state: z.enum(JOB_STATES),
    pages: z.int(),
    pending: z.int().describe("Pages that were found and not yet visited"),
    unchecked: z.int().describe("Other URLs that wait to be checked"),
    rate: z.number().describe("URLs a second, lately"),
    ms: z.int().describe("Time spent crawling, without pauses and waits"),
    options: z.record(z.string(), z.unknown()),
    createdAt: z.string(),
    expiresAt: z.string().nullable().describe("When it will be deleted; null while it is queued or running"),
    stop: stopSchema.optional(),
    error: z.string().optional(),
    waiting: z
      .object({ reason: z.string(), since: z.string(), until: z.string() })
      .optional()
      .describe("The site is down, and will be tried again"),
  })
  .meta({ id: "Job" }) satisfies z.ZodType<Job>;

const search = z.string().max(500).optional();

export const pagesQuery = z.strictObject({
  ...pageQuery.shape,
  q: search.describe("Text that the URL or title holds"),
  verdict: word(["ok", "broken", "unverified"]).optional(),
  status: count(100, 999).optional(),
  depth: count(0, 1_000_000).optional(),
  sort: word(PAGE_COLUMNS).default("id"),
  order: word(["asc", "desc"]).default("asc"),
});

export const findingsQuery = z.strictObject({
  ...pageQuery.shape,
  q: search.describe("Text that the URL holds"),
  kind: z.string().max(50).optional(),
  severity: word(["error", "warning", "info"]).optional(),
});

export const params = z.object({ id: z.string().max(100) });
export const pageRowSchema = nodeSchema.omit({
  aliases: true,
  resources: true,
  truncated: true,
  up: true,
  anchors: true,
  extracted: true,
});
export const listedFindingSchema = findingSchema.extend({
  referrers: z.int().describe("`from` has the first 100 of these"),
});
