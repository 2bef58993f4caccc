import { namesUrls } from "../../../crawl/sources/list/list-table.ts";
import { bare, looksLikeAddress } from "../../../crawl/sources/list/typed-address.ts";
import { urlTable } from "../../../crawl/sources/list/url-column.ts";
import { Refusal } from "../../../model/problem.ts";
import { counted } from "../../../model/text.ts";
import { readUrls, rowsIn } from "./read-urls.ts";
import { moreThanAnAddress, notAnAddress, SITES_COMMENT } from "./site-cell.ts";

const FAULTS_NAMED = 1000;

/** A pasted list may have prose between its URLs, which is skipped. A row whose address is damaged refuses it all. */
export function readPaste(text: string, wanted?: string): ReturnType<typeof readUrls> {
  const rows = rowsIn(text, SITES_COMMENT);
  const { column, headings } = urlTable(rows, wanted, "column=");
  const faults = rows.flatMap(({ line, cells }) => {
    const cell = cells[column] ?? "";
    const isHeading = cell === headings[column] && (wanted !== undefined || namesUrls(cell));
    const fault = !isHeading && faultIn(cell);
    return fault ? `Line ${line}: ${fault}` : [];
  });
  if (faults.length === 0) return readUrls(rows, wanted);
  const headline = `Nothing was added: ${counted(faults.length, "row")} ${faults.length === 1 ? "is" : "are"} bad.`;
  throw new Refusal(400, [headline, ...faults.slice(0, FAULTS_NAMED)].join("\n"));
}

/** A spreadsheet's error, such as #N/A, stands for an address that was lost. */
function faultIn(cell: string): string | undefined {
  if (/^#\S/.test(cell)) return notAnAddress(cell);
  return looksLikeAddress(cell) ? moreThanAnAddress(bare(cell)) : undefined;
}
