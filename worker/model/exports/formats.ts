import type { GraphView } from "../graph/graph.ts";
import { csv } from "./csv.ts";
import { dot } from "./dot.ts";
import { graphml } from "./graphml.ts";
import { graphJson } from "./json.ts";
import { ndjson } from "./ndjson.ts";
import { sitemap } from "./sitemap.ts";

export interface Format {
  mediaType: string;
  /** `warn` hears of what the format cannot hold. */
  write(view: GraphView, warn?: (message: string) => void): Iterable<string>;
}

/** What `map --format` and `?format=` offer. */
export const FORMATS = {
  json: { mediaType: "application/json", write: graphJson },
  ndjson: { mediaType: "application/x-ndjson", write: ndjson },
  csv: { mediaType: "text/csv", write: csv },
  dot: { mediaType: "text/vnd.graphviz", write: dot },
  graphml: { mediaType: "application/graphml+xml", write: graphml },
  sitemap: { mediaType: "application/xml", write: sitemap },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
