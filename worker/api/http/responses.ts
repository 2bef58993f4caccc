import { type RouteConfig, z } from "@hono/zod-openapi";
import { count } from "../../crawl/options/values.ts";
import type { Problem } from "../../model/problem.ts";

const NDJSON = "application/x-ndjson";
/** The headers of a live stream, which a proxy must not hold back to buffer or compress. */
export const STREAMING = {
  "content-type": NDJSON,
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};
export const EVENTS_RESPONSE: { description: string; content: Record<string, { schema: z.ZodString }> } = {
  description: "One event a line",
  content: { [NDJSON]: { schema: z.string() } },
};

const PROBLEM_JSON = "application/problem+json";

const problemSchema = z
  .object({ status: z.int(), title: z.string(), detail: z.string(), retryAfter: z.int().optional() })
  .meta({ id: "Problem" }) satisfies z.ZodType<Problem>;

export function problemResponse(problem: Problem): Response {
  const headers = new Headers({ "content-type": PROBLEM_JSON });
  if (problem.retryAfter) headers.set("retry-after", String(problem.retryAfter));
  if (problem.status === 401) headers.set("www-authenticate", "Bearer");
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}

/** Every route's `responses` ends with this. */
export const PROBLEMS: { default: RouteConfig["responses"][string] } = {
  default: {
    description: "What went wrong, and what to try",
    content: { [PROBLEM_JSON]: { schema: problemSchema } },
  },
};

export function json<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): { description: string; content: { "application/json": { schema: Schema } } } {
  return { description, content: { "application/json": { schema } } };
}

/** The query of a list. `cursor` is the `next` of the page before. */
export const pageQuery = z.object({
  limit: count(1, 1000).default(100),
  cursor: z.string().max(10_000).optional(),
});

export function listOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString>; total: z.ZodInt }> {
  const total = z.int().describe("How many match, over all pages");
  return z.object({ items: z.array(item), next: z.string().nullable(), total });
}

export function gives<Schema extends z.ZodType>(description: string, schema: Schema) {
  return { 200: json(description, schema), ...PROBLEMS };
}

export function takes<Schema extends z.ZodType>(description: string, schema: Schema) {
  return { ...json(description, schema), required: true };
}

export const DELETED = { 204: { description: "Deleted" }, ...PROBLEMS };
