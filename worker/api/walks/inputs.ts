import { z } from "@hono/zod-openapi";
import { parseTarget } from "../../crawl/options/target.ts";
import { flag, word } from "../../crawl/options/values.ts";
import { DATE_ORDER, VIEW_OPTIONS } from "../../crawl/walk/view-options.ts";
import { pageQuery } from "../../durable/listing.ts";
import { COMPARISON_COLUMNS } from "../../model/walk/comparison.ts";
import { COLUMNS } from "../../model/walk/hit.ts";

export const params = z.object({ id: z.string() });

const name = z
  .string("must be given")
  .trim()
  .min(1, "must be given")
  .max(100, "must be at most 100 characters");

export const uploadQuery = z.strictObject({
  id: z
    .string()
    .regex(/^[0-9a-f]{32}$/, "must be 32 hexadecimal digits, in lower case")
    .optional()
    .describe("An id for the walk, with which it can be deleted before this request is answered"),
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

function orderBy<Column extends string>(columns: readonly [Column, ...Column[]]) {
  const orders = [...columns, ...columns.map((column) => `-${column}` as const)] as const;
  return word(orders).describe("A column, after a minus for the largest first");
}

export const whereQuery = z.strictObject({ where: VIEW_OPTIONS.where });
export const summaryQuery = z.strictObject({ ...VIEW_OPTIONS, ...pageQuery.shape });
export const comparisonQuery = summaryQuery.extend({
  with: z.string("must be the id of another walk").describe("The walk that is `b`"),
  sort: orderBy(COMPARISON_COLUMNS).optional(),
});
export const hitsQuery = whereQuery.extend({ sort: orderBy(COLUMNS).default("seq"), ...pageQuery.shape });
export const saveViewQuery = z.object({
  replace: flag.default(true).describe("If false, a name that another view has is refused with 409"),
  renames: z.string().optional().describe("The id of a view that this one takes the place of"),
});
export const viewBody = z.strictObject({ name, ...VIEW_OPTIONS });
