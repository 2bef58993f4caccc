// Questions about a crawl, whose replies are small enough for a language model to read.
// Both are plain data, so a question can travel to the job that holds the crawl.

import type { PageExtent } from "../content/asked-text.ts";
import type { HEALTH_PROFILES } from "../grades/profiles.ts";
import type { ViewOfCrawl } from "../graph/project.ts";
import type { Severity } from "../rules/finding.ts";
import type { RuleRun } from "../rules/run.ts";

export type Topic =
  | { kind: "pages"; edition?: string; section?: string }
  | { kind: "findings"; edition?: string; severity?: Severity }
  | { kind: "grades"; edition?: string; profile: keyof typeof HEALTH_PROFILES }
  | { kind: "search"; edition?: string; query: string }
  | ({ kind: "text" } & PageExtent);

export interface ReplySpan {
  offset: number;
  limit: number;
}

/** `url` is the page that is asked about, or any address of the site. */
export type Question<Kind = Topic["kind"]> = Topic & ReplySpan & { kind: Kind; url: string };

/** A crawl whose rules have run. */
export interface Examined {
  run: RuleRun;
  view: ViewOfCrawl;
}

export interface CrawlReply {
  /** These two are in our own words, and quote nothing from the site. */
  summary: string;
  notes: string[];
  /** How long the whole list or text is, and where its next part begins. */
  total: number;
  nextOffset: number | null;
  fromSite: Record<string, unknown>;
}

/** About 5,000 tokens. */
export const MOST_CHARACTERS = 20_000;

type Portion<Row> = Pick<CrawlReply, "total" | "nextOffset"> & { rows: Row[] };

/** The rows of a span, as far as they fit. There is always one, so that paging cannot stall. */
export function portionOf<Item, Row>(
  items: Item[],
  { offset, limit }: ReplySpan,
  toRow: (item: Item) => Row,
): Portion<Row> {
  const rows: Row[] = [];
  let characters = 0;
  for (const item of items.slice(offset, offset + limit)) {
    const row = toRow(item);
    characters += JSON.stringify(row).length;
    if (characters > MOST_CHARACTERS && rows.length > 0) break;
    rows.push(row);
  }
  const end = offset + rows.length;
  return { rows, total: items.length, nextOffset: end < items.length ? end : null };
}
