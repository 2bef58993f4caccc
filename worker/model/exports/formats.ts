import type { GraphView } from "../graph/graph.ts";
import { askedEdition } from "../graph/one-edition.ts";
import { Refusal } from "../problem.ts";
import { csv } from "./csv.ts";
import { dot } from "./dot.ts";
import { graphml } from "./graphml.ts";
import { graphJson, ndjson } from "./json.ts";
import { linksCsv } from "./links.ts";
import { llms } from "./llms.ts";
import { markdownDocument } from "./markdown.ts";
import { sitemap } from "./sitemap.ts";

export interface Format {
  mediaType: string;
  /** The `content` option that a crawl needs for it. */
  content?: "markdown";
  /** The `edition` that it is about, unless another is asked for. */
  edition?: "start";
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
  links: { mediaType: "text/csv", write: links },
  markdown: { mediaType: "text/markdown", content: "markdown", write: markdownDocument },
  llms: { mediaType: "text/plain", content: "markdown", edition: "start", write: llms },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;

/** A crawl's options, with what the format of its result implies. */
export function withImpliedOptions<Given extends { content?: string; edition?: string }>(
  options: Given,
  name: string,
): Given {
  const formats: Record<string, Format> = FORMATS;
  const { content, edition } = formats[name] ?? {};
  return { ...options, ...(content && { content }), ...(edition && !options.edition && { edition }) };
}

/** A graph in a format. It refuses an edition that the site lacks before anything is written. */
export function exportGraph(view: GraphView, name: FormatName): Iterable<string> {
  askedEdition(view.header);
  return FORMATS[name].write(view);
}

function links({ crawl }: GraphView): Iterable<string> {
  if (crawl) return linksCsv(crawl);
  const reason = "a saved graph does not hold each link's text, rel, line and place";
  throw new Refusal(400, `The format links needs a crawl, since ${reason}. Give the site's address.`);
}
