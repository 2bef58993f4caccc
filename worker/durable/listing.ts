import { Refusal } from "../model/problem.ts";

export interface Paging {
  limit: number;
  cursor?: string | undefined;
}

export interface Listing<Item> {
  items: Item[];
  next: string | null;
  /** How many items match, over all pages. */
  total: number;
}

/** A condition with one `?`, and its value. It applies only if the value is given. */
export type SqlFilter = [condition: string, value: SqlStorageValue | undefined];

/** A condition that holds where all filters do, and its values. */
export function whereOf(filters: SqlFilter[]): [condition: string, ...values: unknown[]] {
  const applied = filters.filter(([, value]) => value !== undefined);
  return [
    applied.map(([condition]) => `(${condition})`).join(" AND ") || "1",
    ...applied.map(([, value]) => value),
  ];
}

export function offsetOf(cursor = "0"): number {
  if (!/^\d{1,15}$/.test(cursor)) throw new Refusal(400, "cursor must be the `next` of an earlier page.");
  return Number(cursor);
}

/** The page that starts at `offset`, of a list that has `total` items. */
export function listing<Item>(items: Item[], offset: number, total: number): Listing<Item> {
  const end = offset + items.length;
  return { items, next: end < total ? String(end) : null, total };
}

export function listArray<Item>(all: Item[], { limit, cursor }: Paging): Listing<Item> {
  const offset = offsetOf(cursor);
  return listing(all.slice(offset, offset + limit), offset, all.length);
}

/** One page of a query. The cursor is an offset, so that a table can jump to any row. */
export function listRows<Row extends Record<string, SqlStorageValue>>(
  sql: SqlStorage,
  query: { columns: string; table: string; tableValues?: unknown[]; filters: SqlFilter[]; order: string },
  { limit, cursor }: Paging,
): Listing<Row> {
  const offset = offsetOf(cursor);
  const [where, ...filterValues] = whereOf(query.filters);
  const values = [...(query.tableValues ?? []), ...filterValues];
  const from = `FROM ${query.table} WHERE ${where}`;
  const { total } = sql.exec<{ total: number }>(`SELECT count(*) AS total ${from}`, ...values).one();
  const page = `SELECT ${query.columns} ${from} ORDER BY ${query.order} LIMIT ? OFFSET ?`;
  const items = sql.exec<Row>(page, ...values, limit, offset).toArray();
  return listing(items, offset, total);
}
