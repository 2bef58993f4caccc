// Reads CSV as spreadsheets save it. What the columns mean is left to the callers.
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { Refusal } from "../problem.ts";

export const SEPARATORS = ["\t", ";", ",", "|"];
export const LINE_BREAK = /\r\n?|\n/;
/** Excel names a file's separator in a first line such as `sep=;`. */
export const SEPARATOR_LINE = /^\s*"?sep=([\t;,|])?/i;

/**
 * The parser builds an error object for each row that is not as wide as its first. Under a title
 * that is every row, which would take most of the time, so a second parser takes over after this many.
 */
const LEADING_ROWS = 50;

export interface CsvRecord {
  /** The line of the file on which the row begins. */
  line: number;
  cells: string[];
}

interface ReadOptions {
  longestRowBytes?: number;
  /** The text is only the start of a file, so it may end inside a quoted cell. */
  isExcerpt?: boolean;
}

export function assertText(text: string): void {
  if (text.includes("\0"))
    throw new Refusal(400, "This is not text. Save a spreadsheet as CSV UTF-8 first, or unpack an archive.");
}

/** A decoder leaves U+FFFD in place of each byte that is not UTF-8. */
export function assertUtf8(text: string, line?: number): void {
  if (text.includes("\ufffd"))
    throw new Refusal(400, `${line ? `Line ${line}` : "It"} is not UTF-8. Save the file as CSV UTF-8.`);
}

export function declaredSeparator(text: string): string | undefined {
  return SEPARATOR_LINE.exec(text)?.[1];
}

/** Hands over each row with its cells trimmed, and keeps none. Empty rows and `sep=` lines are left out. */
export function eachRecord(
  text: string,
  separator: string,
  take: (record: CsvRecord) => void,
  { longestRowBytes, isExcerpt }: ReadOptions = {},
): void {
  // Given a string, this build of the parser would make an array with a number for each byte.
  let unread = new TextEncoder().encode(text);
  // The parser tries each of these at every byte, so it is given no more than it needs.
  const lineBreaks = text.includes("\r") ? ["\r\n", "\n", "\r"] : ["\n"];
  /** The line of the next row, but for the empty lines that the current parser has skipped. */
  let line = 1;
  for (const mostRows of [LEADING_ROWS, undefined]) {
    let progress = { records: 0, bytes: 0, lines: 0, empty_lines: 0 };
    try {
      parse(unread, {
        delimiter: separator,
        record_delimiter: lineBreaks,
        relax_column_count: true,
        relax_quotes: true,
        ltrim: true,
        skip_empty_lines: true,
        skip_records_with_error: isExcerpt,
        max_record_size: longestRowBytes,
        to: mostRows,
        on_record(record: string[], info): null {
          const cells = record.map((cell) => cell.trim());
          const isData = cells.some(Boolean) && !SEPARATOR_LINE.test(cells[0] ?? "");
          if (isData) take({ line: line + info.empty_lines, cells });
          const lines = info.lines - progress.lines - (info.empty_lines - progress.empty_lines);
          // A row of several lines is counted again, since the parser takes a CRLF inside quotes for two.
          line += lines === 1 ? 1 : record.join().split(LINE_BREAK).length;
          progress = info;
          return null;
        },
      });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const orTooLong = longestRowBytes
        ? `, or is over ${longestRowBytes.toLocaleString("en")} bytes long`
        : "";
      const faulty = line + Number(error.empty_lines);
      throw new Refusal(400, `Line ${faulty} has a quote that is not closed${orTooLong}.`);
    }
    if (progress.records !== mostRows) return;
    unread = unread.subarray(progress.bytes);
    line += progress.empty_lines;
  }
}
