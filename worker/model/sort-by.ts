/** Rows without a value come last in either direction, and rows with equal values keep their order. */
export function sortBy<Row>(
  rows: Row[],
  read: (row: Row) => string | number | null,
  descending: boolean,
): Row[] {
  const collator = new Intl.Collator("en", { numeric: true });
  const direction = descending ? -1 : 1;
  const valued = rows.map((row) => ({ row, value: read(row) }));
  valued.sort(({ value: a }, { value: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
  return valued.map(({ row }) => row);
}
