import { z } from "@hono/zod-openapi";
import { FORMATS } from "../model/exports/formats.ts";

const verdict = z.enum(["ok", "broken", "unverified", "unchecked"]);
export const stopSchema = z.enum(["complete", "pages", "depth", "requests", "deadline", "cancelled"]);

export const nodeSchema = z
  .object({
    id: z.int(),
    url: z.string(),
    title: z.string(),
    depth: z.int().nullable().describe("The fewest clicks from the start; null if none leads here"),
    parent: z.int().nullable().describe("A page one click nearer"),
    status: z.int().nullable(),
    verdict,
    bytes: z.int().nullable().describe("The decoded body"),
    ms: z.number().nullable(),
    aliases: z.array(z.string()).describe("URLs that redirect here"),
    resources: z.array(z.int()).describe("Indexes into graph.resources"),
    truncated: z.literal(true).optional(),
    up: z.int().optional().describe("The parent that the page declares"),
    anchors: z.array(z.string()).optional().describe("Its fragments that other pages link to"),
    extracted: z.array(z.string()).optional(),
  })
  .meta({ id: "Node" });

export const resourceSchema = z
  .object({
    url: z.string(),
    kind: z.enum([
      "image",
      "script",
      "stylesheet",
      "font",
      "video",
      "audio",
      "file",
      "external",
      "other",
      "page",
    ]),
    verdict,
    status: z.int().nullable(),
    bytes: z.int().nullable(),
    why: z.string().optional().describe("Why it is unchecked"),
    redirectsTo: z.string().optional(),
  })
  .meta({ id: "Resource" });

export const findingSchema = z
  .object({
    kind: z.string(),
    severity: z.enum(["error", "warning", "info"]),
    url: z.string(),
    message: z.string(),
    fix: z.string().optional().describe("The address to link to instead"),
    from: z.array(z.object({ url: z.string(), line: z.int(), text: z.string() })),
  })
  .meta({ id: "Finding" });

export const graphSchema = z
  .object({
    directed: z.literal(true),
    multigraph: z.literal(false),
    graph: z.object({
      version: z.int(),
      url: z.string(),
      startedAt: z.string(),
      ms: z.number(),
      stop: stopSchema,
      pending: z.int(),
      scope: z
        .object({ mode: z.enum(["prefix", "host", "domain"]), host: z.string(), prefix: z.string() })
        .nullable(),
      options: z.record(z.string(), z.unknown()),
      resources: z.array(resourceSchema),
      findings: z.array(findingSchema),
    }),
    nodes: z.array(nodeSchema),
    edges: z.array(z.object({ source: z.int(), target: z.int() })),
  })
  .meta({ id: "Graph" });

/** The response of a route that takes `format`. */
export const GRAPH_RESPONSE = {
  description: "The graph, or the export that `format` names",
  content: Object.fromEntries(
    Object.entries(FORMATS).map(([name, { mediaType }]) => [
      mediaType,
      { schema: name === "json" ? graphSchema : z.string() },
    ]),
  ),
};
