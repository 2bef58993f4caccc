// Reads a table as people type it and spreadsheets save it. What its columns mean is left to the callers.
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { Refusal } from "../problem.ts";

export const SEPARATORS = ["\t", ";", ",", "|"];
export const LINE_BREAK = /\r\n?|\n/;
const LINE = /[^\r\n]+/g;
/** Excel names a file's separator in a first line such as `sep=;`. */
const SEPARATOR_LINE = /^\s*"?sep=([\t;,|])?/i;
/** Enough lines to get past titles and to tell what separates the cells. */
const EXCERPT_LINES = 200;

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

/** What sets one kind of table apart. */
export interface TableKind {
  /** Given the first lines. Undefined if each line is one cell. */
  separatorOf(excerpt: string[]): string | undefined;
  /** The data begins at the first such row, or earlier, after a row that is known for its headings. */
  isData(row: CsvRecord, headings: CsvRecord | undefined): boolean;
  isHeadings?(row: CsvRecord): boolean;
  comment?: RegExp;
  mostRows?: number;
  longestRowBytes?: number;
}

interface ReadOptions {
  longestRowBytes?: number;
  /** The text is only the start of a file, so it may end inside a quoted cell. */
  isExcerpt?: boolean;
}

/**
 * Hands over each row of data, without comments and repeated headings, and keeps none.
 * Returns the rows above the data: any titles, and last the headings.
 */
export function readTable(text: string, kind: TableKind, take: (row: CsvRecord) => void): CsvRecord[] {
  const above: CsvRecord[] = [];
  let known: CsvRecord | undefined;
  /** The rows after the known headings, held while those may still turn out to be a title. */
  const held: CsvRecord[] = [];
  let hasBegun = false;
  function give(row: CsvRecord): void {
    if (!repeats(row, above.at(-1))) take(row);
  }
  eachRow(text, kind, (row) => {
    const [first = ""] = row.cells;
    // A table that was copied from Markdown comes with the fence of its code block.
    if (SEPARATOR_LINE.test(first) || first.startsWith("```")) return;
    if (hasBegun) give(row);
    else if (kind.isData(row, known) || held.length === LEADING_ROWS) {
      hasBegun = true;
      for (const each of [...held.splice(0), row]) give(each);
    } else if (kind.isHeadings?.(row) && (!known || mayReplace(row, known))) {
      above.push(...held.splice(0), row);
      known = row;
    } else (known ? held : above).push(row);
  });
  for (const row of held) give(row);
  return above;
}

function repeats(row: CsvRecord, headings: CsvRecord | undefined): boolean {
  return row.cells.every((cell, at) => cell === headings?.cells[at]);
}

/** A title such as "Website" reads as headings, so a later row takes its place. But one word does not replace several. */
function mayReplace(row: CsvRecord, headings: CsvRecord): boolean {
  const isLone = ({ cells }: CsvRecord): boolean => cells.filter(Boolean).length === 1;
  return !repeats(row, headings) && (isLone(headings) || !isLone(row));
}

/** A heading without its case, spaces and punctuation. */
export function plainHeading(cell: string): string {
  return cell.toLowerCase().replace(/[^a-z]/g, "");
}

function eachRow(written: string, kind: TableKind, take: (row: CsvRecord) => void): void {
  const { comment, mostRows, longestRowBytes } = kind;
  if (mostRows) assertWithin(written, mostRows);
  const text = comment ? written.replace(LINE, (line) => (comment.test(line) ? "" : line)) : written;
  const separator = SEPARATOR_LINE.exec(text)?.[1] ?? kind.separatorOf(excerptOf(text));
  if (separator) {
    eachRecord(text, separator, take, { longestRowBytes });
    return;
  }
  for (const [at, line] of text.split(LINE_BREAK).entries())
    if (line.trim()) take({ line: at + 1, cells: [line.trim()] });
}

function excerptOf(text: string): string[] {
  return text.replace(/^\s*[\r\n]/, "").split(LINE_BREAK, EXCERPT_LINES);
}

/** Counts before parsing, which costs far more memory for each line. */
function assertWithin(text: string, mostRows: number): void {
  let lines = 0;
  for (const _ of text.matchAll(LINE))
    if (++lines > mostRows + 1)
      throw new Refusal(413, `A file may have ${mostRows.toLocaleString("en")} rows. Split it.`);
}

/** Hands over each row with its cells trimmed, and keeps none. Empty rows are left out. */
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
          if (cells.some(Boolean)) take({ line: line + info.empty_lines, cells });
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
