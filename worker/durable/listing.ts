import * as z from "zod";
import { count } from "../crawl/options/values.ts";
import { flawed } from "../model/flaws.ts";
import { holdsText, searchForm } from "../model/searches/text-search.ts";

/** The query of a list. `cursor` is the `next` of the page before. */
export const pageQuery = z.object({
  limit: count(1, 1000).default(100),
  cursor: z.string().max(10_000).optional(),
});
export type Paging = z.output<typeof pageQuery>;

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
  if (!/^\d{1,15}$/.test(cursor)) throw flawed("cursor", "must be the `next` of an earlier page");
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

export interface ListQuery {
  /** All of them by default. */
  columns?: string;
  table: string;
  /** The values of any `?` in `table`. */
  tableValues?: unknown[];
  filters?: SqlFilter[];
  search?: TextSearch;
  order: string;
}

/** Keeps the rows whose `texts` hold what was `typed`, if anything was. `key` is a unique column. */
interface TextSearch {
  key: string;
  texts: string[];
  typed: string | undefined;
  /** Where the columns are found by the key, if the query's `table` is a join that cannot start from that. */
  keyedTable?: string;
}

/** One page of a query, with each row made into an item. The cursor is an offset, so a table can jump to any row. */
export function listRows<Row, Item = Row>(
  sql: SqlStorage,
  query: ListQuery,
  { limit, cursor }: Paging,
  toItem = (row: Row): Item => row as Row & Item,
): Listing<Item> {
  const { columns = "*", table, tableValues = [], filters = [], search, order } = query;
  const offset = offsetOf(cursor);
  if (search?.typed) {
    const keys = matchingKeys(sql, query, search);
    const byKey = `SELECT ${columns} FROM ${search.keyedTable ?? table} WHERE ${search.key} = ?`;
    const rows = keys
      .slice(offset, offset + limit)
      .map((key) => sql.exec(byKey, ...tableValues, key).one() as Row);
    return listing(rows.map(toItem), offset, keys.length);
  }
  const [where, ...filterValues] = whereOf(filters);
  const values = [...tableValues, ...filterValues];
  const from = `FROM ${table} WHERE ${where}`;
  const { total } = sql.exec<{ total: number }>(`SELECT count(*) AS total ${from}`, ...values).one();
  const page = `SELECT ${columns} ${from} ORDER BY ${order} LIMIT ? OFFSET ?`;
  const rows = sql.exec(page, ...values, limit, offset).toArray() as Row[];
  return listing(rows.map(toItem), offset, total);
}

/** SQLite neither decodes escapes nor folds any case but ASCII's, so it only rules out rows that need neither. */
function matchingKeys(
  sql: SqlStorage,
  { table, tableValues = [], filters = [], order }: ListQuery,
  { key, texts, typed = "" }: TextSearch,
): SqlStorageValue[] {
  const joined = texts.join(" || ' ' || ");
  const isBeyondAscii = `length(${joined}) < length(CAST(${joined} AS BLOB))`;
  const mayMatch = `instr(lower(${joined}), ?) OR instr(${joined}, '%') OR ${isBeyondAscii}`;
  const [where, ...values] = whereOf([...filters, [mayMatch, searchForm(typed)]]);
  const candidates = `SELECT ${key}, ${texts.join(", ")} FROM ${table} WHERE ${where} ORDER BY ${order}`;
  const keys: SqlStorageValue[] = [];
  for (const [id = null, ...cells] of sql.exec(candidates, ...tableValues, ...values).raw()) {
    if (holdsText(cells.map(String), typed)) keys.push(id);
  }
  return keys;
}
