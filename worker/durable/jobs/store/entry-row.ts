import type { Entry } from "../../../model/store/entry.ts";

/** An entry as it is stored. A query joins many into one value, since parsing JSON is quicker than fetching rows. */
export type EntryRow = ReturnType<typeof toEntryRow>;

/** With the longest URLs, this many rows stay under the 2 MB that one value may have. */
export const ROWS_PER_QUERY = 100;

export function toEntryRow(entry: Entry) {
  const { id, url, kind, outcome, lane, turn, depth, parent, node, anchored } = entry;
  return [id, url, kind, outcome, lane, turn, depth, parent, node, anchored] as const;
}

export function fromEntryRow(row: EntryRow): Entry {
  const [id, url, kind, outcome, lane, turn, depth, parent, node, anchored] = row;
  return { id, url, kind, outcome, lane, turn, depth, parent, node, anchored };
}

/** Runs a query whose one value is JSON values joined by commas, and returns them. */
export function joined<Value>(sql: SqlStorage, query: string, ...values: SqlStorageValue[]): Value[] {
  const [text] =
    sql
      .exec(query, ...values)
      .raw<[string | null]>()
      .next().value ?? [];
  return JSON.parse(`[${text ?? ""}]`);
}
