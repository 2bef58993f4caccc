import { z } from "@hono/zod-openapi";
import { parseTarget } from "../../crawl/options/target.ts";
import { word } from "../../crawl/options/values.ts";
import { DATE_ORDER, VIEW_OPTIONS } from "../../crawl/walk/view-options.ts";
import type { GroupComparison } from "../../model/walk/comparison.ts";
import type { Dataset, SavedView } from "../../model/walk/dataset.ts";
import { FIELD_NAMES } from "../../model/walk/fields.ts";
import { COLUMNS, type Hit } from "../../model/walk/hit.ts";
import type { Overview } from "../../model/walk/overview.ts";
import { SORTS } from "../../model/walk/summary.ts";
import { pageQuery } from "../http/responses.ts";

export const params = z.object({ id: z.string() });

const name = z
  .string("must be given")
  .trim()
  .min(1, "must be given")
  .max(100, "must be at most 100 characters");

export const uploadQuery = z.strictObject({
  name,
  host: z.string().trim().max(300, "must be at most 300 characters").optional(),
  description: z.string().trim().max(2000, "must be at most 2,000 characters").optional(),
  dateOrder: DATE_ORDER,
});

/** A host as people type it, less any path, and with its scheme only if one was typed. */
export function hostOfUpload(typed: string): string {
  const { url, schemeGiven } = parseTarget(typed);
  return schemeGiven ? new URL(url).origin : new URL(url).host;
}

export const whereQuery = z.strictObject({ where: VIEW_OPTIONS.where });
export const summaryQuery = z.strictObject({ ...VIEW_OPTIONS, ...pageQuery.shape });
export const comparisonQuery = summaryQuery
  .omit({ sort: true })
  .extend({ with: z.string("must be the id of another walk").describe("The walk that is `b`") });
export const hitsQuery = whereQuery.extend({
  sort: word([...COLUMNS, ...COLUMNS.map((column) => `-${column}` as const)])
    .default("seq")
    .describe("A column, after a minus for the largest first"),
  ...pageQuery.shape,
});
export const viewBody = z.strictObject({ name, ...VIEW_OPTIONS });

export const datasetSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    host: z.string().nullable(),
    description: z.string().nullable(),
    samples: z.int(),
    errors: z.int(),
    from: z.string(),
    to: z.string(),
    createdAt: z.string(),
  })
  .meta({ id: "Walk" }) satisfies z.ZodType<Dataset>;

export const sampleSchema = z
  .object({
    seq: z.int(),
    path: z.string(),
    form: z.string(),
    redirect: z.string(),
    prevpath: z.string(),
    result_cd: z.int(),
    result_msg: z.string(),
    html_valid: z.union([z.literal(0), z.literal(1), z.null()]),
    dur: z.number(),
    timestamp: z.string(),
  })
  .meta({ id: "Hit" }) satisfies z.ZodType<Hit>;

const seconds = z.number().describe("Seconds");
const statistics = z.object({
  hits: z.int(),
  errors: z.int(),
  mean: seconds,
  p50: seconds,
  p95: seconds,
  max: seconds,
});

export const groupSchema = z.object({ group: z.string(), ...statistics.shape });

export const comparisonSchema = z.object({
  group: z.string(),
  a: statistics.nullable(),
  b: statistics.nullable(),
  change: z.number().nullable().describe("The median in `b` less that in `a`"),
}) satisfies z.ZodType<GroupComparison>;

export const overviewSchema = z.object({
  total: statistics,
  from: z.string().nullable(),
  to: z.string().nullable(),
  histogram: z.array(z.object({ from: seconds, to: seconds, hits: z.int(), errors: z.int() })),
  timeline: z.array(statistics.extend({ from: z.string(), to: z.string() })),
}) satisfies z.ZodType<Overview>;

export const viewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    where: z.array(z.string()),
    groupBy: z.enum(FIELD_NAMES),
    sort: z.enum(SORTS).optional(),
  })
  .meta({ id: "WalkView" }) satisfies z.ZodType<SavedView>;
