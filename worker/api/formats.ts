import { z } from "@hono/zod-openapi";
import { word } from "../crawl/options/values.ts";
import { FORMATS, type FormatName } from "../model/exports/formats.ts";
import { graphSchema } from "../model/graph/schema.ts";
import { textResponse } from "./http/responses.ts";

export const formatSchema = word(Object.keys(FORMATS) as [FormatName])
  .default("json")
  .describe("which export to give");

export const formatQuery = z.strictObject({ format: formatSchema });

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
