import * as z from "zod";
import { CATEGORIES } from "../rules/category.ts";
import { afterHost, hostOf } from "../url/scope.ts";
import { normalisedGradesSchema, scoresSchema } from "./grades.ts";
import { incidentSchema } from "./incident.ts";

export const SITE_LIMITS = { versions: 200, tags: 50, listedUrls: 50_000, rows: 200_000 } as const;

export const REACHES = ["global", "regional", "locale"] as const;
export type Reach = (typeof REACHES)[number];

/** How a site's latest scan ended. After `unreachable` or `failed` it keeps its earlier grades. */
export const SITE_STATUSES = ["unscanned", "graded", "unreachable", "failed"] as const;
export type SiteStatus = (typeof SITE_STATUSES)[number];

export const SITE_SORTS = [
  "name",
  "url",
  "owner",
  "score",
  "normalised",
  "change",
  ...CATEGORIES,
  ...CATEGORIES.map((category) => `normalised.${category}` as const),
  "broken",
  "pages",
  "scannedAt",
] as const;
export type SiteSort = (typeof SITE_SORTS)[number];

export const siteLabelSchema = z
  .object({
    id: z.int(),
    url: z.string(),
    name: z.string(),
    owner: z.string().nullable(),
    landing: z.string().optional().describe("The origin of its pages, if its start redirects to another"),
  })
  .meta({ id: "SiteLabel" });
export type SiteLabel = z.infer<typeof siteLabelSchema>;

const siteLoginSchema = z.object({
  options: z.array(z.string()).describe("The names of the secret options that it was given"),
  state: z.enum(["stored", "failed", "missing"]),
  error: z.string().nullable().describe("Why it is failed or missing"),
});
export type SiteLogin = z.infer<typeof siteLoginSchema>;

export const siteSchema = z
  .object({
    ...siteLabelSchema.shape,
    tags: z.array(z.string()),
    profile: z.string(),
    every: z.string().nullable().describe("Like 6h or 7d; null if it is scanned only on request"),
    reach: z.enum(REACHES),
    locale: z.string().nullable(),
    parent: z.int().nullable().describe("The site that this is a locale version of"),
    versions: z.int().describe("How many locale versions it has"),
    listed: z.int().nullable().describe("How many URLs it watches, if it is a list and not crawled"),
    options: z.record(z.string(), z.unknown()).describe("The crawl options that were set for it"),
    login: siteLoginSchema.nullable(),
    archived: z.boolean(),
    createdAt: z.string(),
    nextScanAt: z.string().nullable(),
    scanning: z.enum(["queued", "running"]).nullable(),
    status: z.enum(SITE_STATUSES),
    error: z.string().nullable().describe("Why its latest scan gave no grades"),
    standIn: z
      .string()
      .nullable()
      .describe("What its latest scan met in place of the site or of a part, which the owner may accept"),
    incidents: z
      .array(incidentSchema)
      .describe("What has lately taken it out of search engines, and still does"),
    scan: z.int().nullable().describe("Its latest graded scan, which the fields below are from"),
    scannedAt: z.string().nullable(),
    ...scoresSchema.shape,
    normalisedGrades: normalisedGradesSchema,
    change: z.number().nullable().describe("Of the normalised score, since the scan before"),
    trend: z.array(z.number()).describe("The last twelve normalised scores, oldest first"),
    pages: z.int().nullable(),
    broken: z.int().describe("Broken links that no recheck has cleared"),
  })
  .meta({ id: "Site" });
export type CatalogueSite = z.infer<typeof siteSchema>;

export const importedSchema = z.object({
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  ignored: z.array(z.string()).describe("The headings of columns that were not read"),
});
export type Imported = z.infer<typeof importedSchema>;

export const restoredSchema = z.object({ sites: z.int(), scans: z.int() });
export type Restored = z.infer<typeof restoredSchema>;

export const pastedSchema = z.object({
  urls: z.int().describe("How many were read"),
  created: z.int(),
  known: z.int().describe("Sites that were in the catalogue already"),
  skipped: z.int().describe("Rows that hold no web address"),
  skippedLines: z.array(z.int()).describe("The first 100 of those"),
});
export type Pasted = z.infer<typeof pastedSchema>;

export const offerSchema = z
  .object({
    id: z.int(),
    url: z.string(),
    via: z.enum(["hreflang", "subdomain"]),
    locale: z.string().nullable(),
    site: siteLabelSchema.describe("Where it was seen"),
  })
  .meta({ id: "Offer" });
export type Offer = z.infer<typeof offerSchema>;

/** A site's identity. Addresses that differ only in scheme, `www.` or a trailing slash are the same site. */
export function siteKey(url: string): string {
  return hostOf(url) + afterHost(url).replace(/\/$/, "");
}
