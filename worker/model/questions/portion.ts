import type { CrawlReply, ReplySpan } from "./question.ts";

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
