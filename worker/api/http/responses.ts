import { z } from "@hono/zod-openapi";
import { flag, word } from "../../crawl/options/values.ts";
import type { Listing } from "../../durable/listing.ts";
import { FORMATS, type FormatName } from "../../model/exports/formats.ts";
import { graphSchema } from "../../model/graph/schema.ts";
import { PROBLEM_CODES, type Problem } from "../../model/problem.ts";

const JSON_TYPE = "application/json";
const PROBLEM_JSON = "application/problem+json";
const NDJSON = "application/x-ndjson";

/** The body of a request or a response, as OpenAPI describes it. `Value` is the type of its JSON. */
export interface BodySpec<Value> {
  description: string;
  content: { [JSON_TYPE]?: { schema: z.ZodType<Value> } } & Record<string, { schema: z.ZodType }>;
}

export function json<Value>(description: string, schema: z.ZodType<Value>): BodySpec<Value> {
  return { description, content: { [JSON_TYPE]: { schema } } };
}

/** A body that is not JSON. */
export function plain(description: string, mediaType: string): BodySpec<never> {
  return { description, content: { [mediaType]: { schema: z.string() } } };
}

/** One page of a list. */
export function list<Item>(description: string, item: z.ZodType<Item>): BodySpec<Listing<Item>> {
  const total = z.int().describe("How many match, over all pages");
  return json(description, z.object({ items: z.array(item), next: z.string().nullable(), total }));
}

export const EVENTS = plain("One event a line", NDJSON);

/** A live stream of events, with the headers that keep a proxy from buffering or compressing it. */
export function eventsResponse(events: ReadableStream): Response {
  const headers = {
    "content-type": NDJSON,
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  };
  return new Response(events, { headers });
}

export function textResponse(body: BodyInit, mediaType: string): Response {
  return new Response(body, { headers: { "content-type": `${mediaType}; charset=utf-8` } });
}

/** A header holds only ASCII, so any other name goes in `filename*` too, as RFC 6266 has it. */
export function download(name: string, type: string, body: ReadableStream): Response {
  const ascii = name.replace(/[^\w.-]/gu, "_");
  const whole = ascii === name ? "" : `; filename*=UTF-8''${encodeURIComponent(name)}`;
  return new Response(body, {
    headers: { "content-type": type, "content-disposition": `attachment; filename="${ascii}"${whole}` },
  });
}

const problemSchema = z
  .object({
    status: z.int(),
    title: z.string(),
    detail: z.string().describe("What went wrong and what to try, for a person. Its words may change"),
    code: z.enum(PROBLEM_CODES).describe("What went wrong, for a program. Later versions may add codes"),
    field: z.string().optional().describe("The input at fault, or the first of several"),
    flaws: z
      .array(z.object({ field: z.string(), flaw: z.string() }))
      .optional()
      .describe("Every input at fault, each with the words that follow its name in `detail`"),
    reason: z.string().optional().describe("`detail` without its advice"),
    retryAfter: z.int().optional(),
  })
  .meta({ id: "Problem" }) satisfies z.ZodType<Problem>;

export const PROBLEM = {
  description: "What went wrong, and what to try",
  content: { [PROBLEM_JSON]: { schema: problemSchema } },
};

export function problemResponse(problem: Problem): Response {
  const headers = new Headers({ "content-type": PROBLEM_JSON });
  if (problem.retryAfter) headers.set("retry-after", String(problem.retryAfter));
  if (problem.status === 401) headers.set("www-authenticate", "Bearer");
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}

export const formatSchema = word(Object.keys(FORMATS) as [FormatName])
  .default("json")
  .describe("which export to give");

export const formatQuery = z.strictObject({
  format: formatSchema,
  bom: flag.default(false).describe("begin a CSV with a byte order mark, by which Excel reads its accents"),
});

export function graphResponse(graph: ReadableStream, format: FormatName): Response {
  return textResponse(graph, FORMATS[format].mediaType);
}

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
