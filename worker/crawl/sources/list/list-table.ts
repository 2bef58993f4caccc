import {
  assertText,
  type CsvRecord,
  declaredSeparator,
  eachRecord,
  LINE_BREAK,
  SEPARATOR_LINE,
  SEPARATORS,
} from "../../../model/csv/read.ts";
import { Refusal } from "../../../model/problem.ts";
import { looksLikeAddress } from "./typed-address.ts";

/** Enough lines to get past titles and to tell what separates the cells. */
const EXCERPT_LINES = 200;
/** A `#` before a separator or a digit is a heading or a row's number, not a comment. */
const COMMENT = /^\s*#(?![,;\t\d])/;

export const holdsAddress = ({ cells }: CsvRecord): boolean => cells.some(looksLikeAddress);
export const namesUrls = (heading: string): boolean =>
  !looksLikeAddress(heading) && /url|uri|link|href|add?ress|site|domain/i.test(heading);

/** The rows of a spreadsheet's CSV or of plain lines, without empty ones and comments. */
export function rowsOf(text: string, comment = COMMENT): CsvRecord[] {
  assertText(text);
  const lines = text
    .split(LINE_BREAK)
    .map((line) => (comment.test(line) || SEPARATOR_LINE.test(line) ? "" : line));
  const first = lines.findIndex((line) => line.trim() !== "");
  const excerpt = lines.slice(first, first + EXCERPT_LINES);
  const separator =
    declaredSeparator(text) ?? separatorOf(excerpt) ?? separatorOf(excerpt.map(withoutOpenQuote));
  if (separator) return split(lines, separator);
  return lines.flatMap((line, at) => (line.trim() ? [{ line: at + 1, cells: [line.trim()] }] : []));
}

/** A quote that is never closed hides the rows below it, and a table would then pass for plain lines. */
function withoutOpenQuote(line: string): string {
  const parts = line.split('"');
  return parts.length % 2 === 0 ? parts.join("") : line;
}

/**
 * Undefined if each line is one URL. URLs hold commas and semicolons too, so counting those proves
 * nothing. A file is a table if a separator gives it a row of headings, or splits every row of URLs.
 */
function separatorOf(excerpt: string[]): string | undefined {
  const hasAddresses = excerpt.some((line) => line.split(/[\t;,|]/).some(looksLikeAddress));
  const readings = SEPARATORS.map((separator) => {
    const rows = split(excerpt, separator, true);
    return { separator, data: rows.filter(holdsAddress), headings: countHeadings(rows, hasAddresses) };
  });
  const [headed] = readings.filter(({ headings }) => headings > 1).sort((a, b) => b.headings - a.headings);
  if (headed) return headed.separator;
  if (excerpt.some((line) => /^\W*(url|link|address)(e?s)?\W*$/i.test(line))) return undefined;

  const bare = readings.find(({ data }) => data.length > 0 && data.every(({ cells }) => cells.length > 1));
  if (!bare) return undefined;
  if (bare.data.some(({ line }) => !isOneAddress(excerpt[line - 1] ?? ""))) return bare.separator;
  // Every line also reads as one URL. That is likely if there is only one, or the separator is in a query.
  if (bare.data.length === 1 || bare.data.some(({ cells }) => cells[0]?.includes("?"))) return undefined;
  throw new Refusal(
    400,
    `Every line has a "${bare.separator}", which may be part of its URL or start another column. ` +
      `Add a first line: "url" for whole lines, or "url${bare.separator}note" for columns.`,
  );
}

/** The cells in the row above the first address, or 0 if that row does not look like headings. */
function countHeadings(rows: CsvRecord[], fileHasAddresses: boolean): number {
  const data = rows.filter(holdsAddress);
  // In a file with no address to go by, only the words of the headings can tell.
  if (!fileHasAddresses && data.length === 0)
    return rows.find(({ cells }) => cells.some(namesUrls))?.cells.length ?? 0;
  const above = rows.slice(0, rows.findIndex(holdsAddress)).at(-1)?.cells ?? [];
  const isWide = data.some(({ cells }) => cells.length > 1);
  const fits = above.length === data[0]?.cells.length || above.some(namesUrls);
  return isWide && fits ? above.length : 0;
}

function isOneAddress(line: string): boolean {
  const text = line.trim();
  return looksLikeAddress(text) && !/[\s"]|[,;|]$/.test(text);
}

function split(lines: string[], separator: string, isExcerpt = false): CsvRecord[] {
  const rows: CsvRecord[] = [];
  eachRecord(lines.join("\n"), separator, (row) => rows.push(row), { isExcerpt });
  return rows;
}
