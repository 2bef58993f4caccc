import type { GraphNode, GraphView } from "../graph/graph.ts";
import { askedNodes } from "../graph/one-edition.ts";
import { withCommas } from "../text.ts";
import { escapeXml, XML_DECLARATION } from "./xml.ts";

/** The protocol's limits. Its 52,428,800 bytes leave room for the lines around the entries. */
const MOST_URLS = 50_000;
const MOST_BYTES = 52_400_000;
const LONGEST_URL = 2047;

/** The indexable pages, nearest first. What one sitemap cannot hold is counted in a comment, and to `warn`. */
export function* sitemap(view: GraphView, warn?: (message: string) => void): Generator<string> {
  let listed = 0;
  let leftOut = 0;
  let bytes = 0;
  yield `${XML_DECLARATION}<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n`;
  for (const { url, lastmod } of indexablePages(view)) {
    const date = lastmod ? `<lastmod>${escapeXml(lastmod)}</lastmod>` : "";
    const entry = `<url><loc>${escapeXml(url)}</loc>${date}</url>\n`;
    if (listed === MOST_URLS || bytes + entry.length > MOST_BYTES || url.length > LONGEST_URL) {
      leftOut++;
      continue;
    }
    listed++;
    bytes += entry.length;
    yield entry;
  }

  if (leftOut > 0) {
    const limits = "a sitemap holds at most 50,000 addresses of under 2,048 characters, and 50 MB";
    const message = `Pages left out: ${withCommas(leftOut)}, since ${limits}.`;
    warn?.(message);
    yield `<!-- ${message} -->\n`;
  }
  yield "</urlset>\n";
}

function* indexablePages(view: GraphView): Generator<GraphNode> {
  const unfit = new Set<string>();
  for (const { kind, url } of view.findings()) {
    if (kind === "soft-404" || kind === "duplicate") unfit.add(url);
  }
  for (const node of askedNodes(view)) {
    // A graph of the first release does not say what is indexable.
    const { url, status, indexable = status === 200 } = node;
    if (indexable && node.verdict === "ok" && !unfit.has(url)) yield node;
  }
}
