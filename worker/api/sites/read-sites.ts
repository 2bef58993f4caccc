// Reads what users upload: pasted lists of URLs, and spreadsheets of sites.

import { parseOptions } from "../../crawl/options/options.ts";
import { LONGEST_URL, type Target } from "../../crawl/options/target.ts";
import { holdsAddress, URL_LIST, type UrlCell, urlCells } from "../../crawl/sources/list/list-table.ts";
import {
  bare,
  looksLikeAddress,
  type TypedAddress,
  typedAddress,
} from "../../crawl/sources/list/typed-address.ts";
import { type ImportLine, refusalOfLines, type SiteLine } from "../../durable/catalogue/edit-sites.ts";
import { siteFields, siteTarget } from "../../durable/catalogue/sites/inputs.ts";
import { SITE_LIMITS, siteKey } from "../../model/catalogue/site.ts";
import { type CsvRecord, LINE_BREAK, plainHeading, readTable, type TableKind } from "../../model/csv/read.ts";
import { unguarded } from "../../model/csv/write.ts";
import { Refusal } from "../../model/problem.ts";

// Reads pasted lists of URLs.

const WATCH_LIST: TableKind = { ...URL_LIST, mostRows: SITE_LIMITS.rows };
/** A cell may begin with `#`, as `#N/A` does. So a comment has a space after it, and no separator. */
const SITE_LIST: TableKind = { ...WATCH_LIST, comment: /^\s*#+(?: [^\t;,|]*)?$/ };

/** The web addresses in a list, and the lines that hold something else. */
interface ListedUrls {
  addresses: TypedAddress[];
  skipped: number[];
}

/** A pasted list may have prose between its URLs, which is skipped. A row whose address is damaged refuses it all. */
export function readPaste(pasted: string, column?: string): ListedUrls {
  const { entries, whole } = urlCells(pasted, SITE_LIST, column, "column=");
  const faults = whole.flatMap(({ line, text }) => {
    const fault = faultIn(text);
    return fault ? { line, fault } : [];
  });
  if (faults.length > 0) throw refusalOfLines("added", faults);
  return addressesIn(entries);
}

/** A spreadsheet's error, such as #N/A, stands for an address that was lost. */
function faultIn(cell: string): string | undefined {
  if (/^#\S/.test(cell)) return notAnAddress(cell);
  return looksLikeAddress(cell) ? moreThanAnAddress(bare(cell)) : undefined;
}

const shown = (cell: string): string => `"${cell.slice(0, 100)}"`;

function notAnAddress(cell: string): string {
  return `${shown(cell)} is not a web address.`;
}

/** A URL's path takes any text, so a remark after the address would become part of it. */
function moreThanAnAddress(cell: string): string | undefined {
  if (!/[\s"<>]|[,;|]https?:\/\//i.test(cell.replace(/^["<](.*)[">]$/, "$1"))) return undefined;
  return `${shown(cell)} holds more than an address. Remove the rest, or write a space as %20.`;
}

function addressesIn(cells: UrlCell[]): ListedUrls {
  const addresses: TypedAddress[] = [];
  const skipped: number[] = [];
  for (const { line, text } of cells) {
    const address = addressIn(text);
    if (address && !address.invalid && address.url.length <= LONGEST_URL) addresses.push(address);
    else skipped.push(line);
  }
  return { addresses, skipped };
}

function addressIn(typed: string): TypedAddress | undefined {
  try {
    return typedAddress(typed, undefined);
  } catch (error) {
    // A bare path is refused, since there is no site to resolve it against.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** One target for each site that the addresses belong to. */
export function sitesAmong(addresses: TypedAddress[], by: "host" | "url"): Target[] {
  const targets = new Map<string, Target>();
  for (const address of addresses) {
    const { origin, pathname, search } = new URL(address.url);
    const url = by === "host" ? `${origin}/` : origin + pathname + search;
    const key = siteKey(url);
    if (!targets.has(key)) targets.set(key, { url, schemeGiven: !address.guessed });
  }
  return [...targets.values()];
}

/** The URLs that a list site watches. */
export function readWatchList(given: string | string[]): string[] {
  const text = Array.isArray(given) ? ["url", ...given].join("\n") : given;
  const { addresses, skipped } = addressesIn(urlCells(text, WATCH_LIST, undefined, "column=").entries);
  const [line] = skipped;
  if (line)
    throw new Refusal(
      400,
      `urls: entry ${Array.isArray(given) ? line - 1 : line} is not an http or https address.`,
      { field: "urls" },
    );
  const urls = new Set(addresses.map(({ url, fragment }) => (fragment ? `${url}#${fragment}` : url)));
  if (urls.size > SITE_LIMITS.listedUrls)
    throw new Refusal(
      413,
      `A site can watch ${SITE_LIMITS.listedUrls.toLocaleString("en")} URLs. Split the list.`,
      { field: "urls" },
    );
  return [...urls];
}

// Reads spreadsheets of sites.

/** The headings of each field, without case, spaces or punctuation. If a file has several, the first in this list wins. */
const HEADINGS = {
  url: [
    "url",
    "urls",
    "siteurl",
    "websiteurl",
    "address",
    "webaddress",
    "link",
    "homepage",
    "domain",
    "website",
    "site",
  ],
  name: ["name", "sitename", "title", "site", "website"],
  owner: ["owner", "siteowner", "team"],
  tags: ["tags", "tag", "labels"],
  profile: ["profile", "healthprofile"],
  every: ["every", "schedule", "interval", "frequency"],
  reach: ["reach"],
  locale: ["locale", "language", "lang"],
  parent: ["parent", "parenturl", "parentsite"],
  archived: ["archived"],
};
type Field = keyof typeof HEADINGS;

export function readSiteTable(text: string): { lines: ImportLine[]; ignored: string[] } {
  const { headings, data } = splitAtHeadings(text);
  const columns = columnsIn(headings);
  if (!columns.has("url"))
    throw new Refusal(
      400,
      "The file needs a row of headings with url among them, such as: url,name,owner,tags.",
    );

  const lines: ImportLine[] = [];
  const seen = new Map<string, SiteLine>();
  for (const row of data) {
    try {
      const read = readLine(row, columns, headings.length);
      const { key } = read;
      const twin = seen.get(key);
      if (twin && JSON.stringify({ ...twin, line: read.line }) !== JSON.stringify(read))
        throw new Refusal(400, `Line ${twin.line} says something else about the same site.`);
      if (!twin) lines.push(read);
      seen.set(key, twin ?? read);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      lines.push({ line: row.line, fault: error.message });
    }
  }
  const used = new Set(columns.values());
  return { lines, ignored: headings.filter((heading, at) => heading && !used.has(at)) };
}

/** Titles above the headings are left out. A bare list of addresses needs no heading. */
function splitAtHeadings(text: string): { headings: string[]; data: CsvRecord[] } {
  const isHeadings = ({ cells }: CsvRecord): boolean => columnsIn(cells).has("url");
  function isData(row: CsvRecord, headings: CsvRecord | undefined): boolean {
    const urlColumn = headings && columnsIn(headings.cells).get("url");
    // A site may be named "Website", so an address under the heading for it settles the matter.
    if (urlColumn !== undefined && looksLikeAddress(row.cells[urlColumn] ?? "")) return true;
    return holdsAddress(row) && !isHeadings(row);
  }
  const data: CsvRecord[] = [];
  const above = readTable(text, { ...SITE_LIST, isData, isHeadings }, (row) => data.push(row));
  const headings = above.findLast(isHeadings)?.cells;
  if (headings || data[0]?.cells.length !== 1) return { headings: headings ?? [], data };
  // A spreadsheet's error, such as #N/A, stands for an address and is no title.
  const lost = above.filter(({ cells }) => /^#\S+$/.test(cells.join()));
  return { headings: ["url"], data: [...lost, ...data.filter(({ cells }) => cells.join() !== "url")] };
}

function columnsIn(cells: string[]): Map<Field, number> {
  const plain = cells.map((cell) => (looksLikeAddress(cell) ? "" : plainHeading(cell)));
  const columns = new Map<Field, number>();
  for (const [field, names] of Object.entries(HEADINGS)) {
    const at = names
      .map((name) => plain.indexOf(name))
      .find((place) => place !== -1 && place !== columns.get("url"));
    if (at !== undefined) columns.set(field as Field, at);
  }
  return columns;
}

function readLine({ line, cells }: CsvRecord, columns: Map<Field, number>, width: number): SiteLine {
  if (hasSwallowedRows(cells, columns.get("url") ?? 0))
    throw new Refusal(400, "It has a quote that is not closed, and runs on into the rows below.");
  if (cells.slice(width).some(Boolean))
    throw new Refusal(
      400,
      "It has more cells than there are headings. Put a cell that holds the separator in quotes.",
    );
  const given = Array.from(columns, ([field, at]) => [field, unguarded(cells[at] ?? "")]);
  const { url = "", parent, ...fields }: Partial<Record<Field, string>> = Object.fromEntries(given);
  const site = { url: targetIn(url), ...parseOptions(siteFields, fields) };
  return {
    line,
    key: siteKey(site.url.url),
    site,
    parent: parent === undefined ? undefined : parent ? siteKey(targetIn(parent).url) : null,
  };
}

/** An open quote ends at the next one, rows later. A cell may have several lines, but they do not read as sites. */
function hasSwallowedRows(cells: string[], urlColumn: number): boolean {
  const long = cells.filter((cell) => LINE_BREAK.test(cell));
  if (long.length === 0) return false;
  // The parser keeps the opening quote of a cell whose quotes do not pair up.
  if (long.some((cell) => cell.startsWith('"'))) return true;
  const lines = cells.join().split(LINE_BREAK);
  const rows = lines.map((line) => line.split(/[\t;,|]/));
  return (
    rows.filter((row) => row.length >= cells.length && looksLikeAddress(row[urlColumn] ?? "")).length > 1
  );
}

function targetIn(cell: string): Target {
  const fault = cell && !looksLikeAddress(cell) ? notAnAddress(cell) : moreThanAnAddress(cell);
  if (fault) throw new Refusal(400, fault);
  return siteTarget(cell);
}
