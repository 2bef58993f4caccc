// The log's values as a spreadsheet may have respelt them. Each reader gives undefined for what it cannot read.

const GROUPED = /^-?\d{1,3}([,.' \u00a0\u202f])\d{3}(\1\d{3})*$/;
/** After a typographer's minus, or in an accountant's brackets. */
const NEGATIVE = /^\u2212(.*)$|^\((.*)\)$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Either mark may be the decimal one: a hit never takes a thousand seconds, so 1,234 is just over one. */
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
