// Reads spreadsheets of sites, and pasted lists of URLs.
import { type Row, rowsOf } from "../../crawl/list/table.ts";
import { looksLikeAddress, type TypedAddress, typedAddress } from "../../crawl/list/typed-address.ts";
import { urlCells } from "../../crawl/list/url-column.ts";
import { parseOptions } from "../../crawl/options.ts";
import { LONGEST_URL, type Target } from "../../crawl/target.ts";
import type { LineFault, SiteLine } from "../../durable/catalogue/import-sites.ts";
import { Refusal } from "../../model/problem.ts";
import { SITE_LIMITS, siteKey } from "../../model/sites/site.ts";
import { siteFields, siteTarget } from "./inputs.ts";

/** By field: its headings, without case, spaces or punctuation. Where several stand, the earliest here counts. */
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

const NOT_UTF8 = "It is not UTF-8. Save the file as CSV UTF-8.";
/** The mark by which an export keeps a spreadsheet from running a cell. */
const FORMULA_GUARD = /^'(?=\s*[=+\-@＝＋－＠])/;

export function readSiteTable(text: string): { lines: SiteLine[]; faults: LineFault[]; ignored: string[] } {
  const rows = rowsIn(text);
  const start = rows.findIndex(({ cells }) => columnsIn(cells).has("url") || cells.some(looksLikeAddress));
  const headings = rows[start]?.cells ?? [];
  const columns = columnsIn(headings);
  if (!columns.has("url"))
    throw new Refusal(
      400,
      "The file needs a row of headings with url among them, such as: url,name,owner,tags.",
    );

  const lines: SiteLine[] = [];
  const faults: LineFault[] = [];
  const seen = new Map<string, SiteLine>();
  for (const row of rows.slice(start + 1)) {
    if (row.cells.every((cell, at) => cell === headings[at])) continue;
    try {
      const read = readLine(row, columns, headings.length);
      const key = siteKey(read.site.url.url);
      const twin = seen.get(key);
      if (twin && JSON.stringify({ ...twin, line: read.line }) !== JSON.stringify(read))
        throw new Refusal(400, `Line ${twin.line} says something else about the same site.`);
      if (!twin) lines.push(read);
      seen.set(key, twin ?? read);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push([row.line, error.message]);
    }
  }
  const used = new Set(columns.values());
  return { lines, faults, ignored: headings.filter((heading, at) => heading && !used.has(at)) };
}

function columnsIn(cells: string[]): Map<Field, number> {
  const plain = cells.map((cell) =>
    looksLikeAddress(cell) ? "" : cell.toLowerCase().replace(/[^a-z]/g, ""),
  );
  const columns = new Map<Field, number>();
  for (const [field, names] of Object.entries(HEADINGS)) {
    const at = names
      .map((name) => plain.indexOf(name))
      .find((place) => place !== -1 && place !== columns.get("url"));
    if (at !== undefined) columns.set(field as Field, at);
  }
  return columns;
}

function readLine({ line, cells }: Row, columns: Map<Field, number>, width: number): SiteLine {
  if (cells.some((cell) => cell.includes("\ufffd"))) throw new Refusal(400, NOT_UTF8);
  if (cells.slice(width).some(Boolean))
    throw new Refusal(
      400,
      "It has more cells than there are headings. Put a cell that holds the separator in quotes.",
    );
  const given = Array.from(columns, ([field, at]) => [field, (cells[at] ?? "").replace(FORMULA_GUARD, "")]);
  const { url = "", parent, ...fields }: Partial<Record<Field, string>> = Object.fromEntries(given);
  if (url && !looksLikeAddress(url)) throw new Refusal(400, `"${url.slice(0, 100)}" is not a web address.`);
  const site = { url: siteTarget(url), ...parseOptions(siteFields, fields) };
  return {
    line,
    site,
    parent: parent === undefined ? undefined : parent ? siteKey(siteTarget(parent).url) : null,
  };
}

/** The web addresses in a list, and the lines that hold something else. */
export function readUrls(text: string, column?: string): { addresses: TypedAddress[]; skipped: number[] } {
  const addresses: TypedAddress[] = [];
  const skipped: number[] = [];
  for (const { line, text: typed } of urlCells(rowsIn(text), column, "column=")) {
    if (typed.includes("\ufffd")) throw new Refusal(400, `Line ${line}: ${NOT_UTF8}`);
    const address = addressIn(typed);
    if (address && !address.invalid && address.url.length <= LONGEST_URL) addresses.push(address);
    else skipped.push(line);
  }
  return { addresses, skipped };
}

function addressIn(typed: string): TypedAddress | undefined {
  try {
    return typedAddress(typed, undefined);
  } catch (error) {
    // It is a path, with no site to belong to.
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
  const { addresses, skipped } = readUrls(Array.isArray(given) ? ["url", ...given].join("\n") : given);
  const [line] = skipped;
  if (line)
    throw new Refusal(
      400,
      `urls: entry ${Array.isArray(given) ? line - 1 : line} is not an http or https address.`,
    );
  const urls = new Set(addresses.map(({ url, fragment }) => (fragment ? `${url}#${fragment}` : url)));
  if (urls.size > SITE_LIMITS.listedUrls)
    throw new Refusal(
      413,
      `A site can watch ${SITE_LIMITS.listedUrls.toLocaleString("en")} URLs. Split the list.`,
    );
  return [...urls];
}

function rowsIn(text: string): Row[] {
  if (text.includes("\0")) throw new Refusal(400, "This is not text. Save a spreadsheet as CSV UTF-8 first.");
  const tooLong = new Refusal(
    413,
    `A file may have ${SITE_LIMITS.rows.toLocaleString("en")} rows. Split it.`,
  );
  // Counted before parsing, which costs far more memory for each line.
  let lines = 0;
  for (const _ of text.matchAll(/[^\r\n]+/g)) if (++lines > SITE_LIMITS.rows + 1) throw tooLong;
  return rowsOf(text);
}
