import { z } from "@hono/zod-openapi";
import { FULL_CRAWL, optionsSchema } from "../../crawl/options/options.ts";
import { count, word } from "../../crawl/options/values.ts";
import { PAGE_COLUMNS } from "../../durable/jobs/store/page-list.ts";
import { findingSchema } from "../../model/graph/schema.ts";
import { pageQuery } from "../http/responses.ts";

export const newJobSchema = optionsSchema(FULL_CRAWL).extend({
  url: z.string("must be the address of a site"),
});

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
export const listedFindingSchema = findingSchema.extend({
  referrers: z.int().describe("`from` has the first 100 of these"),
});
