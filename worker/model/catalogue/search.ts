import * as z from "zod";
import { searchSchema } from "../searches/search.ts";
import { siteLabelSchema } from "./site.ts";

export const catalogueSearchSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    ...searchSchema.shape,
    sites: z.record(z.string(), z.unknown()).describe("The selection that it covers"),
    saved: z.boolean().describe("It runs with every scan; otherwise only when it is asked to"),
    createdAt: z.string(),
    progress: z
      .object({
        pending: z.int(),
        searched: z.int(),
        partial: z.int().describe("Those of the searched that were read only in part"),
        failed: z.int(),
      })
      .describe("Counts of sites"),
    found: z.object({ sites: z.int(), pages: z.int(), matches: z.int() }),
    history: z
      .array(z.object({ day: z.string(), pages: z.int(), matches: z.int() }))
      .describe("Oldest first"),
  })
  .meta({ id: "Audit" });
export type CatalogueSearch = z.infer<typeof catalogueSearchSchema>;

export const searchedSiteSchema = z.object({
  site: siteLabelSchema,
  pending: z.boolean(),
  searchedAt: z.string().nullable(),
  pages: z.int(),
  matches: z.int(),
  error: z.string().nullable().describe("Why the latest search of it failed"),
  partial: z.string().nullable().describe("Why the search may have missed matches"),
});
export type SearchedSite = z.infer<typeof searchedSiteSchema>;

export const matchedPageSchema = z.object({
  site: siteLabelSchema,
  url: z.string(),
  title: z.string(),
  count: z.int(),
  snippets: z.array(z.string()),
});
export type MatchedPage = z.infer<typeof matchedPageSchema>;
