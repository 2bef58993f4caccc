import type { GraphView } from "../graph/graph.ts";
import { escapeXml, XML_DECLARATION } from "./xml.ts";

/** The protocol's limits. Its 52,428,800 bytes leave room for the lines around the entries. */
const MOST_URLS = 50_000;
const MOST_BYTES = 52_400_000;
const LONGEST_URL = 2047;

/** The pages that work, nearest first. What one sitemap cannot hold is counted in a comment, and to `warn`. */
export function* sitemap(view: GraphView, warn?: (message: string) => void): Generator<string> {
  let listed = 0;
  let leftOut = 0;
  let bytes = 0;
  yield `${XML_DECLARATION}<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n`;
  for (const url of finePages(view)) {
    const entry = `<url><loc>${escapeXml(url)}</loc></url>\n`;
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
    const message = `Pages left out: ${leftOut.toLocaleString("en")}, since ${limits}.`;
    warn?.(message);
    yield `<!-- ${message} -->\n`;
  }
  yield "</urlset>\n";
}

function* finePages(view: GraphView): Generator<string> {
  const unfit = new Set<string>();
  for (const { kind, url } of view.findings()) {
    if (kind === "soft-404" || kind === "duplicate") unfit.add(url);
  }
  for (const { url, verdict, status } of view.nodes()) {
    // A status that the user accepts is still no page for a search engine.
    if (verdict === "ok" && status !== null && status < 300 && !unfit.has(url)) yield url;
  }
}
