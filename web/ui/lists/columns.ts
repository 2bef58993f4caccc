import type { Snippet } from "svelte";
import { sortBy } from "../../../worker/model/sort-by.ts";
import { formatCount } from "../format.ts";

export interface TableColumn<Row> {
  label: string;
  /** The label is only read aloud. */
  labelHidden?: boolean;
  /** What the table is sorted by after a click on the heading. A column without a key cannot be sorted. */
  key?: string;
  /** In pixels. In a virtual table, the columns without a width share what is left. */
  width?: number;
  /** Aligned to the right, and sorted largest first at the first click. */
  numeric?: boolean;
  /** Classes for the heading and the cells. Table.svelte defines `main`, `middle`, `end` and `pinned`. */
  class?: string;
  /** What `sortRows` compares. A cell shows it too, unless the column has `text` or `cell`. */
  value?(row: Row): string | number | null;
  text?(row: Row): string;
  cell?: Snippet<[Row]>;
  /** A class for one cell, such as `error` or `quiet`. */
  tone?(row: Row): string | undefined;
}

export function countColumn<Row>(
  label: string,
  value: (row: Row) => number | null,
  more: Partial<TableColumn<Row>> = {},
): TableColumn<Row> {
  return { label, numeric: true, value, text: (row) => formatCount(value(row)), ...more };
}

/** `sort` is a column's key, with a minus in front for descending order. Rows without a value come last either way. */
export function sortRows<Row>(rows: Row[], columns: TableColumn<Row>[], sort: string): Row[] {
  const column = columns.find(({ key }) => key === sort.replace(/^-/, ""));
  return column ? sortBy(rows, (row) => column.value?.(row) ?? null, sort.startsWith("-")) : rows;
}

/** The sort after a click on a column's heading. */
export function nextSort<Row>({ key = "", numeric }: TableColumn<Row>, sort?: string): string {
  const [first, second] = numeric ? [`-${key}`, key] : [key, `-${key}`];
  return sort === first ? second : first;
}

/** A sort as the query parameters of the API's list routes. */
export function sortQuery(sort: string): { sort: string; order: "asc" | "desc" } {
  return { sort: sort.replace(/^-/, ""), order: sort.startsWith("-") ? "desc" : "asc" };
}
