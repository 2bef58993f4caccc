import * as z from "zod";
import { ruleResultSchema } from "../grades/grade.ts";
import { findingSchema } from "../graph/schema.ts";
import { extentSchema, INCIDENT_TYPES } from "./incident.ts";
import { siteLabelSchema } from "./site.ts";

export const CHANGES = ["new", "standing", "mended"] as const;
export type Change = (typeof CHANGES)[number];

export const LINK_STATES = ["suspect", "confirmed", "flaky", "cleared"] as const;
export type LinkState = (typeof LINK_STATES)[number];

export const siteFindingSchema = z
  .object({
    id: z.int(),
    site: siteLabelSchema,
    ...findingSchema.shape,
    referrers: z.int().describe("`from` has the first 20 of these"),
    pages: z
      .int()
      .nullable()
      .describe("How many pages have them. Null until the next scan, if an earlier release found it"),
    change: z.enum(CHANGES),
    unknown: z
      .object({ why: z.string(), since: z.string() })
      .optional()
      .describe("The latest scan could not tell whether it still stands"),
    firstSeenAt: z.string(),
    state: z.enum(LINK_STATES).nullable().describe("What rechecks say of a broken link"),
    nextCheckAt: z.string().nullable(),
    history: z
      .array(z.object({ at: z.string(), ok: z.boolean(), message: z.string() }))
      .describe("Oldest first"),
  })
  .meta({ id: "SiteFinding" });
export type SiteFinding = z.infer<typeof siteFindingSchema>;

export const fixSchema = z
  .object({
    site: siteLabelSchema,
    scan: z.int(),
    gain: z.number().describe("About what mending it adds to the site's score"),
    check: ruleResultSchema,
  })
  .meta({ id: "Fix" });
export type Fix = z.infer<typeof fixSchema>;

const ALERT_TYPES = [
  "links.confirmed",
  "grade.fell",
  "site.unreachable",
  "section.unreachable",
  "login.failed",
  "test",
  ...INCIDENT_TYPES,
] as const;
export type AlertType = (typeof ALERT_TYPES)[number];

/** What the webhook is sent. */
const alertEventSchema = z.object({
  version: z.literal(1),
  id: z.string().describe("The same on every try"),
  type: z.enum(ALERT_TYPES),
  at: z.string(),
  text: z.string().describe("The news in a sentence"),
  site: z.union([siteLabelSchema, z.null()]),
  link: z
    .string()
    .optional()
    .describe(
      "The site's page on the dashboard. The webhook gets it with the key of a share, if the site has one",
    ),
  links: z.array(z.object({ url: z.string(), message: z.string(), from: z.array(z.string()) })).optional(),
  fall: z.object({ scan: z.int(), from: z.number(), to: z.number() }).optional(),
  incident: extentSchema.optional(),
});
export type AlertEvent = z.infer<typeof alertEventSchema>;

export const alertSchema = alertEventSchema
  .extend({
    delivery: z.enum(["unsent", "pending", "delivered", "failed"]).describe("`unsent` if no webhook was set"),
    tries: z.int(),
    error: z.string().nullable(),
  })
  .meta({ id: "Alert" });
export type Alert = z.infer<typeof alertSchema>;
