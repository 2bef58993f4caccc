import { type CsvRecord, declaredSeparator, eachRecord, SEPARATORS } from "../../csv/read.ts";
import { Refusal } from "../../problem.ts";
import { COLUMNS, type LogColumn } from "../hit.ts";

const EXCERPT_CHARACTERS = 20_000;
const LONGEST_LINE_BYTES = 100_000;

export type LogRow = Record<LogColumn, string>;

/** Finds the log's ten columns in whatever a spreadsheet put around them: a title, a header, empty columns. */
export function readRows(text: string, take: (row: LogRow, line: number) => void): void {
  /** The index of each column's cell, once a header or the first hit has shown it. */
  let positions: number[] | undefined;
  let width = 0;
  let hasHeader = false;

  function read({ cells, line }: CsvRecord): void {
    const first = cells.findIndex(Boolean);
    const isNumbered = /^\d/.test(cells[first] ?? "");
    const named = isNumbered ? undefined : positionsIn(cells, line);
    if (named) [positions, width, hasHeader] = [named, cells.length, true];
    if (named || (!positions && isTitle(cells))) return;

    positions ??= COLUMNS.map((_, index) => first + index);
    width ||= first + COLUMNS.length;
    if (cells.length <= Math.max(...positions) || cells.findLastIndex(Boolean) >= width) {
      const expected = hasHeader ? `the header has ${width}` : `a hit has ten: ${COLUMNS.join(", ")}`;
      const fields = cells.length === 1 ? "one field" : `${cells.length} fields`;
      throw new Refusal(400, `Line ${line} has ${fields}, but ${expected}.`);
    }
    const row: Partial<LogRow> = {};
    for (const [index, column] of COLUMNS.entries()) row[column] = cells[positions[index] ?? index] ?? "";
    take(row as LogRow, line);
  }

  const separator = declaredSeparator(text) ?? commonestSeparator(text);
  eachRecord(text, separator, read, { longestRowBytes: LONGEST_LINE_BYTES });
}

/** Where each column stands, if these cells are a header with the log's own names. */
function positionsIn(cells: string[], line: number): number[] | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
  const names = cells.map(plain);
  const positions = COLUMNS.map((column) => names.indexOf(plain(column)));
  const missing = COLUMNS.filter((_, index) => positions[index] === -1);
  if (missing.length === 0) return positions;
  const isShort = missing.length < COLUMNS.length / 2 && names.filter(Boolean).length < COLUMNS.length;
  if (isShort) throw new Refusal(400, `The header on line ${line} lacks ${missing.join(", ")}.`);
  return undefined;
}

/** A row with neither a path nor a whole number in it cannot be a hit. */
function isTitle(cells: string[]): boolean {
  return !cells.some((cell) => cell.startsWith("/") || /^\d+$/.test(cell));
}

/** The separator that occurs most often outside quotes, near the start of the text. */
function commonestSeparator(text: string): string {
  const unquoted = text.slice(0, EXCERPT_CHARACTERS).replace(/"[^"\n]*"/g, "");
  const counts = SEPARATORS.map((separator) => unquoted.split(separator).length);
  return SEPARATORS[counts.indexOf(Math.max(...counts))] ?? ",";
}
