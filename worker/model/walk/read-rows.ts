import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { Refusal } from "../problem.ts";
import { COLUMNS, type LogColumn } from "./hit.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLED_CHARACTERS = 20_000;
const LONGEST_LINE = 100_000;

export type LogRow = Record<LogColumn, string>;

/** Finds the log's ten columns in whatever a spreadsheet put around them: a title, a header, empty rows. */
export function readRows(text: string, take: (row: LogRow, line: number) => void): void {
  let places: number[] | undefined;
  let width = 0;
  let hasHeader = false;
  eachRecord(text, (cells, line) => {
    const first = cells.findIndex((cell) => cell !== "");
    if (first === -1) return;
    const isNumbered = /^\d/.test(cells[first] ?? "");
    const named = isNumbered ? undefined : placesIn(cells, line);
    if (named) [places, width, hasHeader] = [named, cells.length, true];
    if (named || (!places && isTitle(cells))) return;

    places ??= COLUMNS.map((_, index) => first + index);
    width ||= first + COLUMNS.length;
    const filled = cells.findLastIndex((cell) => cell !== "") + 1;
    if (cells.length <= Math.max(...places) || filled > width) {
      const expected = hasHeader ? `the header has ${width}` : `a hit has ten: ${COLUMNS.join(", ")}`;
      const fields = cells.length === 1 ? "one field" : `${cells.length} fields`;
      throw new Refusal(400, `Line ${line} has ${fields}, but ${expected}.`);
    }
    const row: Partial<LogRow> = {};
    for (const [index, column] of COLUMNS.entries()) row[column] = cells[places[index] ?? index] ?? "";
    take(row as LogRow, line);
  });
}

/** Where each column stands, if these cells are a header with the log's own names. */
function placesIn(cells: string[], line: number): number[] | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
  const names = cells.map(plain);
  const places = COLUMNS.map((column) => names.indexOf(plain(column)));
  const missing = COLUMNS.filter((_, index) => places[index] === -1);
  if (missing.length === 0) return places;
  const isShort = missing.length < COLUMNS.length / 2 && names.filter(Boolean).length < COLUMNS.length;
  if (isShort) throw new Refusal(400, `The header on line ${line} lacks ${missing.join(", ")}.`);
  return undefined;
}

/** Every hit has a path, and most a number before it. */
function isTitle(cells: string[]): boolean {
  return !cells.some((cell) => cell.startsWith("/") || /^\d+$/.test(cell));
}

function eachRecord(text: string, take: (cells: string[], line: number) => void): void {
  const delimiter = delimiterOf(text);
  let lastLine = 0;
  try {
    // Given text, this build of the parser would make an array with a number for each byte.
    parse(new TextEncoder().encode(text), {
      delimiter,
      // The parser builds an error for each row that is not as wide as its first, which would take most of the time.
      from_line: firstLineWith(delimiter, text),
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      skip_empty_lines: true,
      max_record_size: LONGEST_LINE,
      on_record(cells: string[], { lines }): null {
        take(
          cells.map((cell) => cell.trim()),
          lines,
        );
        lastLine = lines;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const limit = LONGEST_LINE.toLocaleString("en");
    throw new Refusal(400, `Line ${lastLine + 1} leaves a quote open, or is over ${limit} bytes long.`);
  }
}

function delimiterOf(text: string): string {
  const unquoted = text.slice(0, SAMPLED_CHARACTERS).replace(/"[^"\n]*"/g, "");
  const counts = DELIMITERS.map((delimiter) => unquoted.split(delimiter).length);
  return DELIMITERS[counts.indexOf(Math.max(...counts))] ?? ",";
}

function firstLineWith(delimiter: string, text: string): number {
  const lines = text.slice(0, SAMPLED_CHARACTERS).split(/\r\n?|\n/);
  return Math.max(1, 1 + lines.findIndex((line) => line.includes(delimiter) && !/^sep=/i.test(line)));
}
