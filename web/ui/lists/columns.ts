export interface TableColumn<Row> {
  key: string;
  label: string;
  /** In pixels. Columns without one share what is left. */
  width?: number;
  /** Aligned to the right, and sorted largest first at the first click. */
  numeric?: boolean;
  value(row: Row): string | number | null;
  /** The value as it is shown, if not as it is. */
  text?(row: Row): string;
  /** A class for the cell, such as `error` or `quiet`. */
  tone?(row: Row): string | undefined;
}

const collator = new Intl.Collator("en", { numeric: true });

/** A sort is a column's key, after a minus if it is descending. Rows without a value come last either way. */
export function sortRows<Row>(rows: Row[], columns: TableColumn<Row>[], sort: string): Row[] {
  const column = columns.find(({ key }) => key === sort.replace(/^-/, ""));
  if (!column) return rows;
  const direction = sort.startsWith("-") ? -1 : 1;
  const valued = rows.map((row) => ({ row, value: column.value(row) }));
  valued.sort(({ value: a }, { value: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
  return valued.map(({ row }) => row);
}

/** The sort after a click on a column's heading. */
export function nextSort<Row>({ key, numeric }: TableColumn<Row>, sort: string): string {
  const [first, second] = numeric ? [`-${key}`, key] : [key, `-${key}`];
  return sort === first ? second : first;
}

/** A sort as the API's lists take it. */
export function sortQuery(sort: string): { sort: string; order: "asc" | "desc" } {
  return { sort: sort.replace(/^-/, ""), order: sort.startsWith("-") ? "desc" : "asc" };
}
