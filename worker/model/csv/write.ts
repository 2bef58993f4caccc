export type Cell = string | number | boolean | null | undefined;

/** Excel reads a CSV as UTF-8 only if it begins with this. */
export const BYTE_ORDER_MARK = "\ufeff";

/** A spreadsheet runs a cell that starts with one of these, also in their full-width forms. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** Some spreadsheets split at semicolons and tabs too, which would start a cell in mid-text. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** One record of RFC 4180. csv-stringify needs Node's Buffer, which costs a browser 80 kB. */
export function csvRow(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(",")}\r\n`;
}

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A cell without the apostrophe by which `csvRow` keeps a spreadsheet from running it. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

export function* markedForExcel(rows: Iterable<string>): Generator<string> {
  yield BYTE_ORDER_MARK;
  yield* rows;
}
