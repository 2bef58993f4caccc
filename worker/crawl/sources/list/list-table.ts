import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { Refusal } from "../../../model/problem.ts";
import { looksLikeAddress } from "./typed-address.ts";

const SEPARATORS = ["\t", ";", ",", "|"];
/** Enough lines to get past titles and to tell what separates the cells. */
const SAMPLE_LINES = 200;

export interface CsvRecord {
  line: number;
  cells: string[];
}

export const holdsAddress = ({ cells }: CsvRecord): boolean => cells.some(looksLikeAddress);
export const namesUrls = (heading: string): boolean =>
  !looksLikeAddress(heading) && /url|uri|link|href|add?ress|site|domain/i.test(heading);

/** The rows of a spreadsheet's CSV or of plain lines, without empty ones and `#` comments. */
export function rowsOf(text: string): CsvRecord[] {
  const lines = text.split(/\r\n?|\n/).map((line) => (/^\s*#(?![,;\t\d])|^"?sep=/.test(line) ? "" : line));
  const first = Math.max(
    0,
    lines.findIndex((line) => line.trim() !== ""),
  );
  const separator = separatorOf(lines.slice(first, first + SAMPLE_LINES));
  if (separator) return split(lines, separator, false);
  return lines.flatMap((line, at) => (line.trim() ? [{ line: at + 1, cells: [line.trim()] }] : []));
}

/** URLs hold commas and semicolons too, so it takes a heading, or cells in every row, to make a table. */
function separatorOf(sample: string[]): string | undefined {
  const hasAddresses = sample.some((line) => line.split(/[\t;,|]/).some(looksLikeAddress));
  const readings = SEPARATORS.map((separator) => {
    const rows = split(sample, separator, true);
    const data = rows.filter(holdsAddress);
    // With no address to go by, only a row of headings can tell.
    const alone = data.length === 0 ? rows.find(({ cells }) => cells.some(namesUrls)) : undefined;
    if (alone) return { separator, data, headings: hasAddresses ? 0 : alone.cells.length };
    const above = rows.slice(0, rows.findIndex(holdsAddress)).at(-1)?.cells ?? [];
    const isWide = data.some(({ cells }) => cells.length > 1);
    const fits = above.length === data[0]?.cells.length || above.some(namesUrls);
    return { separator, data, headings: isWide && fits ? above.length : 0 };
  });
  const [headed] = readings.filter(({ headings }) => headings > 1).sort((a, b) => b.headings - a.headings);
  if (headed) return headed.separator;
  if (sample.some((line) => /^\W*(url|link|address)(e?s)?\W*$/i.test(line))) return undefined;

  const bare = readings.find(({ data }) => data.length > 0 && data.every(({ cells }) => cells.length > 1));
  if (!bare) return undefined;
  if (bare.data.some(({ line }) => !isOneAddress(sample[line - 1] ?? ""))) return bare.separator;
  if (bare.data.length === 1 || bare.data.some(({ cells }) => cells[0]?.includes("?"))) return undefined;
  throw new Refusal(
    400,
    `Every line has a "${bare.separator}", which may be part of its URL or start another column. ` +
      `Add a first line: "url" for whole lines, or "url${bare.separator}note" for columns.`,
  );
}

function isOneAddress(line: string): boolean {
  const text = line.trim();
  return looksLikeAddress(text) && !/[\s"]|[,;|]$/.test(text);
}

function split(lines: string[], delimiter: string, isSample: boolean): CsvRecord[] {
  const rows: CsvRecord[] = [];
  let line = 1;
  try {
    // Given text, this build of the parser would make an array with a number for each byte.
    parse(new TextEncoder().encode(lines.join("\n")), {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== "\t",
      skip_records_with_error: isSample,
      on_record(record: string[], { lines: last }) {
        const cells = record.map((cell) => cell.trim());
        if (cells.some(Boolean)) rows.push({ line, cells });
        line = last + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(400, `Line ${line} has a quote that is not closed.`);
  }
  return rows;
}
