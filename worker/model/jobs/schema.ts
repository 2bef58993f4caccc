// What the API says of a job. The web app imports only the types made from these, so that it need not load zod.
import * as z from "zod";
import { nodeSchema, resourceSchema, stopSchema } from "../graph/schema.ts";
import { PROBLEM_CODES } from "../problem.ts";

export const jobSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    state: z.enum(["queued", "running", "paused", "done", "cancelled", "failed"]),
    pages: z.int(),
    pending: z.int().describe("Pages that were found and not yet visited"),
    unchecked: z.int().describe("Other URLs that wait to be checked"),
    rate: z.number().describe("URLs a second, lately"),
    ms: z.int().describe("Time spent crawling, without pauses and waits"),
    options: z.record(z.string(), z.unknown()),
    credentials: z.array(z.string()).describe("The names of the secret options that it was given"),
    createdAt: z.string(),
    expiresAt: z.string().nullable().describe("When it will be deleted; null while it is queued or running"),
    stop: stopSchema.optional(),
    error: z.string().optional().describe("Why it failed"),
    code: z.enum(PROBLEM_CODES).optional().describe("The same for a program, as a problem's code"),
    waiting: z
      .object({ reason: z.string(), since: z.string(), until: z.string() })
      .optional()
      .describe("The site is down, and will be tried again"),
  })
  .meta({ id: "Job" });
export const pageRowSchema = nodeSchema.pick({
  id: true,
  url: true,
  title: true,
  depth: true,
  parent: true,
  status: true,
  verdict: true,
  bytes: true,
  ms: true,
});

const linkTargetSchema = resourceSchema
  .omit({ why: true, redirectsTo: true })
  .extend({ line: z.int(), text: z.string() });
export const pageReportSchema = z.object({
  page: pageRowSchema,
  path: z.array(pageRowSchema).describe("The clicks that lead here; the last 50 of a longer path"),
  links: z.object({
    items: z.array(linkTargetSchema).describe("The first 500, faults first"),
    total: z.int(),
  }),
});

export const pageTextSchema = nodeSchema.pick({
  url: true,
  title: true,
  markdown: true,
  fields: true,
  cut: true,
});
