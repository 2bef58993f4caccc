import { z } from "@hono/zod-openapi";
import { parseTarget } from "../../crawl/options/target.ts";
import { word } from "../../crawl/options/values.ts";
import { DATE_ORDER, VIEW_OPTIONS } from "../../crawl/walk/view-options.ts";
import { pageQuery } from "../../durable/listing.ts";
import { COLUMNS } from "../../model/walk/hit.ts";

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
