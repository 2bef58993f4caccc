// Reads the log's values, also as a spreadsheet may have rewritten them. Each reader gives undefined
// for what it cannot read.

/** A whole number with a mark between its thousands. */
const GROUPED = /^-?\d{1,3}([,.' \u00a0\u202f])\d{3}(\1\d{3})*$/;
/** A negative number may be written with U+2212 for its minus, or in brackets as accountants do. */
const NEGATIVE = /^\u2212(.*)$|^\((.*)\)$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A comma is always a decimal mark here: no hit takes a thousand seconds, so 1,234 means 1.234. */
export function readDecimal(cell: string): number | undefined {
  const text = cell.replace(",", ".").replace(/^'/, "").replace(NEGATIVE, "-$1$2");
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export function readWhole(cell: string): number | undefined {
  const value = readDecimal(GROUPED.test(cell) ? cell.replace(/[^\d-]/g, "") : cell);
  return Number.isSafeInteger(value) ? value : undefined;
}

export function readValidity(cell: string): 0 | 1 | null | undefined {
  if (cell === "") return null;
  if (/^(1([.,]0+)?|t|true|yes)$/i.test(cell)) return 1;
  return /^(0([.,]0+)?|f|false|no)$/i.test(cell) ? 0 : undefined;
}
