import type { CrawlIndex } from "../store/crawl-index.ts";
import { type Entry, isAsset, type Link } from "../store/entry.ts";
import type { Faults } from "./check.ts";

const embedsOverTls = (link: Link, source: Entry): boolean =>
  isAsset(link.kind) && source.url.startsWith("https:");

export function* mixedContent({ data }: CrawlIndex): Faults {
  const insecure: Entry[] = [];
  let anySecure = false;
  for (const entry of data.entries()) {
    yield;
    anySecure ||= entry.node !== null && entry.url.startsWith("https:");
    if (isAsset(entry.kind) && entry.url.startsWith("http:")) insecure.push(entry);
  }
  for (const { id, url } of anySecure ? insecure : []) {
    const message = "An https page loads this over http, which browsers block or upgrade";
    yield {
      kind: "mixed-content",
      severity: "warning",
      id,
      url,
      message,
      through: embedsOverTls,
      inLinks: true,
    };
  }
}

export function* noTls({ start }: CrawlIndex): Faults {
  if (!start.noTls) return;
  const message = "The host does not speak TLS, so it was crawled over http";
  yield { kind: "no-tls", severity: "warning", id: 0, url: start.url, message, through: () => false };
}
