import type { LogColumn } from "./hit.ts";
import type { Hit } from "./schema.ts";

/** A column, after a minus for the largest first. */
export type HitOrder = LogColumn | `-${LogColumn}`;

/**
 * Up to `count` hits in the given order, from the `offset`th on. A whole log may not fit in memory,
 * so a first pass ranks the values of the one column, and a second picks out the wanted hits.
 */
export function hitsOf(
  readHits: () => Iterable<Hit>,
  order: HitOrder,
  offset: number,
  count: number,
): { hits: Hit[]; total: number } {
  const column = order.replace("-", "") as LogColumn;
  const values = Array.from(readHits(), (hit) => hit[column] ?? -1);
  const direction = order.startsWith("-") ? -1 : 1;
  const ranked = Uint32Array.from(values.keys()).sort((a, b) => {
    const [first = 0, second = 0] = [values[a], values[b]];
    return first === second ? a - b : first < second ? -direction : direction;
  });
  const ranks = new Map(Array.from(ranked.subarray(offset, offset + count), (index, rank) => [index, rank]));

  const hits: Hit[] = [];
  let index = 0;
  for (const hit of readHits()) {
    const rank = ranks.get(index++);
    if (rank !== undefined) hits[rank] = hit;
  }
  return { hits, total: values.length };
}
