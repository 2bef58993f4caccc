import type { LogColumn, Sample } from "./sample.ts";

export interface HitOrder {
  column: LogColumn;
  descending: boolean;
}

/** Up to `count` hits from the `offset`th on. Reads them twice, so that it holds only one column of all. */
export function hitsOf(
  samples: () => Iterable<Sample>,
  { column, descending }: HitOrder,
  offset: number,
  count: number,
): { hits: Sample[]; total: number } {
  const values = Array.from(samples(), (sample) => sample[column] ?? -1);
  const direction = descending ? -1 : 1;
  const ranked = Uint32Array.from(values.keys()).sort((a, b) => {
    const [first = 0, second = 0] = [values[a], values[b]];
    return first === second ? a - b : first < second ? -direction : direction;
  });
  const places = new Map(
    Array.from(ranked.subarray(offset, offset + count), (index, place) => [index, place]),
  );

  const hits: Sample[] = [];
  let index = 0;
  for (const sample of samples()) {
    const place = places.get(index++);
    if (place !== undefined) hits[place] = sample;
  }
  return { hits, total: values.length };
}
