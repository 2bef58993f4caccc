// What the dashboard's routes have in common.

import { z } from "@hono/zod-openapi";
import { word } from "../../crawl/options/values.ts";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import type { CatalogueClient } from "../../durable/catalogue/operations.ts";
import { Refusal } from "../../model/problem.ts";
import { OWNER } from "../http/auth.ts";
import { json, listOf, PROBLEMS } from "../http/responses.ts";
import type { Call } from "../http/router.ts";
import { id } from "./read/inputs.ts";

type Method = "get" | "post" | "put" | "patch" | "delete";
type Content<Schema> = { description: string; content: Record<string, { schema: Schema }> };

export const ask = (c: Call): CatalogueClient => catalogue(c.env);

/** The start of a route's description. */
export function about<const Verb extends Method, const Path extends string>(
  method: Verb,
  path: Path,
  summary: string,
) {
  return { method, path: `/api/sites${path}` as const, summary, tags: ["Sites"], security: OWNER };
}

export function plain(description: string, mediaType: string): Content<z.ZodString> {
  return { description, content: { [mediaType]: { schema: z.string() } } };
}

/** A list that is also a CSV. */
export function givesTable<Item extends z.ZodType>(description: string, item: Item) {
  const content = { ...json(description, listOf(item)).content, "text/csv": { schema: z.string() } };
  return { 200: { description, content }, ...PROBLEMS };
}

export const tableFormat = { format: word(["json", "csv"]).default("json").describe("CSV has every row") };

/** An id in a path. What could be no id names nothing, and is answered as any unknown one is. */
export const pathId = z.preprocess((given) => {
  if (typeof given !== "string" || id.safeParse(given).success) return given;
  throw new Refusal(404, `There is nothing with the id "${given.slice(0, 50)}". Ids are whole numbers.`);
}, id);
export const siteParams = z.object({ id: pathId });
export const countSchema = z.object({ count: z.int() });

/** The body, or the first part of a form. */
export async function uploadOf(c: Call): Promise<{ bytes: Uint8Array; type: string }> {
  const type = c.req.header("content-type") ?? "";
  if (!type.startsWith("multipart/form-data"))
    return { bytes: new Uint8Array(await c.req.arrayBuffer()), type };
  const form = await c.req.formData().catch(() => {
    throw new Refusal(400, "The form cannot be read. Send the file itself, as curl's --data-binary does.");
  });
  const [part = ""] = form.values();
  return { bytes: await new Blob([part]).bytes(), type: typeof part === "string" ? "" : part.type };
}

export const TICKET = { 200: plain("Its first line is the title", "text/markdown"), ...PROBLEMS };

export function ticketResponse(ticket: string): Response {
  return new Response(ticket, { headers: { "content-type": "text/markdown; charset=utf-8" } });
}
