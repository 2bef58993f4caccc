import type { Problem } from "../problem.ts";
import type { Commit, End, Start, Store } from "./crawl-data.ts";
import { type Id, type Link, type LinkKind, numberOfRegion, regionNumbered } from "./entry.ts";
import { withExtractAsField } from "./stored-extract.ts";

export interface Progress {
  /** Nodes so far, pages that wait, other URLs that wait, and URLs that have answered. */
  pages: number;
  pending: number;
  unchecked: number;
  answered: number;
}

export type CrawlEvent =
  | ({ type: "start" } & Start)
  /** Only an instant crawl's has artifacts, since its events are all that is kept of it. */
  | ({ type: "commit" } & Commit)
  | ({ type: "progress" } & Progress)
  | ({ type: "end" } & End)
  | ({ type: "error" } & Problem);

export function commitEvent({ artifacts, ...commit }: Commit): CrawlEvent {
  return { type: "commit", ...commit };
}

/** Links are most of a crawl, so they travel and are stored without field names. */
export type LinkRow = [
  to: Id,
  kind: LinkKind,
  line: number,
  text: string,
  fragment?: string,
  region?: number,
  rel?: string,
  selectorOrForm?: string | number,
  href?: string,
];

/** Empty cells at the end of a row are left out. */
export function toRow({ to, kind, line, text, fragment, region, rel = "", href, selector }: Link): LinkRow {
  const part = numberOfRegion(region);
  if (selector) return [to, kind, line, text, fragment, part, rel, selector];
  if (typeof href === "number") return [to, kind, line, text, fragment, part, rel, href];
  if (href !== undefined) return [to, kind, line, text, fragment, part, rel, "", href];
  if (rel) return [to, kind, line, text, fragment, part, rel];
  if (part) return [to, kind, line, text, fragment, part];
  return fragment ? [to, kind, line, text, fragment] : [to, kind, line, text];
}

export function fromRow([to, kind, line, text, fragment = "", region = 0, rel, mark, href]: LinkRow): Link {
  const link: Link = {
    to,
    kind,
    line,
    text,
    fragment,
    region: regionNumbered(region),
    rel: rel || undefined,
    href: typeof mark === "number" ? mark : href,
  };
  if (mark && typeof mark === "string") link.selector = mark;
  return link;
}

/** One line of NDJSON, with its line break. */
export function formatEvent(event: CrawlEvent): string {
  if (event.type !== "commit" || !event.reading) return `${JSON.stringify(event)}\n`;
  const reading = { ...event.reading, links: event.reading.links.map(toRow) };
  return `${JSON.stringify({ ...event, reading })}\n`;
}

export function parseEvent(line: string): CrawlEvent {
  const event = JSON.parse(line);
  if (event.reading) event.reading.links = event.reading.links.map(fromRow);
  return event.type === "start" ? withExtractAsField(event) : event;
}

/** Repeats in a store what an event reports, so a listener ends up with the crawler's site. */
export function replay(store: Store, event: CrawlEvent): void {
  if (event.type === "start") {
    const { type, ...start } = event;
    store.begin(start, { entries: [] });
  } else if (event.type === "commit") {
    store.apply(event);
  } else if (event.type === "end") {
    const { type, ...end } = event;
    store.finish(end);
  }
}

/**
 * The lines of an NDJSON body as they arrive. Leaving the loop cancels the body.
 * Throws if an unfinished line grows past `longest` characters.
 */
export async function* readLines(
  body: ReadableStream<Uint8Array>,
  longest = Infinity,
): AsyncGenerator<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let partial = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = decoder.decode(chunk.value, { stream: true }).split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? "";
      if (partial.length > longest) throw new RangeError("A line is too long");
      yield* lines;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
