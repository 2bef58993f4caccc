import type { GraphView } from "../graph.ts";
import { json } from "./json.ts";

export interface Format {
  mediaType: string;
  write(view: GraphView): Iterable<string>;
}

/** What `map --format` and `?format=` offer. */
export const FORMATS = {
  json: { mediaType: "application/json", write: json },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
