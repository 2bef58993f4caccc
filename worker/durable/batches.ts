/** In characters. A value that is bound to a query may have 2 MB, and a character takes up to three bytes. */
const BATCH_LENGTH = 500_000;

/** Groups items so that each group, as JSON, fits one value in a query, or one message to a Durable Object. */
export function* batches<Item>(items: Iterable<Item>, most = Infinity): Generator<Item[]> {
  let batch: Item[] = [];
  let length = 0;
  for (const item of items) {
    const more = JSON.stringify(item).length;
    if (batch.length >= most || (batch.length > 0 && length + more > BATCH_LENGTH)) {
      yield batch;
      [batch, length] = [[], 0];
    }
    batch.push(item);
    length += more;
  }
  if (batch.length > 0) yield batch;
}
