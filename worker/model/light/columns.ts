/** One field of many rows: its value in each, or, where values repeat, each distinct one and which a row has. */
export type Column = unknown[] | { values: unknown[]; picks: number[] };

/** Rows by field. That names no field twice, and a reader gets one string for all the rows that share it. */
export type Columns = Record<string, Column>;

/** A field that a row lacks is null in its column, and one that all lack has no column. */
export function toColumns(rows: object[]): Columns {
  const lists: Record<string, unknown[]> = {};
  rows.forEach((row, at) => {
    for (const [field, value] of Object.entries(row)) {
      if (value === undefined || value === null) continue;
      lists[field] ??= new Array(rows.length).fill(null);
      lists[field][at] = value;
    }
  });
  return Object.fromEntries(Object.entries(lists).map(([field, list]) => [field, columnOf(list)]));
}

function columnOf(list: unknown[]): Column {
  if (!list.some((value) => typeof value === "string")) return list;
  const values = [...new Set(list)];
  if (values.length * 2 > list.length) return list;
  const picks = new Map(values.map((value, at) => [value, at]));
  return { values, picks: list.map((value) => picks.get(value) ?? 0) };
}

/** The rows again. Each starts as what `blank` gives, which stands for the fields that are null. */
export function fromColumns<Row extends object>(columns: Columns, blank: () => Partial<Row>): Row[] {
  const rows: Record<string, unknown>[] = [];
  for (const [field, column] of Object.entries(columns)) {
    const list = Array.isArray(column) ? column : column.picks.map((pick) => column.values[pick]);
    list.forEach((value, at) => {
      rows[at] ??= blank();
      if (value !== null) rows[at][field] = value;
    });
  }
  return rows as Row[];
}
