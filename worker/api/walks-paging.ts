import type { Range } from "../durable/walks/walks.ts";
import { Refusal } from "../model/problem.ts";

/** A log never changes, so its cursors are plain offsets. One item more than the limit shows if there is a next page. */
export async function paged<Item>(
  { limit, cursor = "" }: { limit: number; cursor?: string },
  read: (range: Range) => Promise<Item[]>,
): Promise<{ items: Item[]; next: string | null }> {
  if (!/^\d{0,9}$/.test(cursor)) throw new Refusal(400, "cursor must be the `next` of the page before.");
  const offset = Number(cursor);
  const items = await read({ offset, count: limit + 1 });
  return { items: items.slice(0, limit), next: items.length > limit ? String(offset + limit) : null };
}
