// Reads spreadsheets of sites.

import { parseOptions } from "../../../crawl/options/options.ts";
import { looksLikeAddress } from "../../../crawl/sources/list/typed-address.ts";
import type { ImportLine, SiteLine } from "../../../durable/catalogue/import-sites.ts";
import { siteFields, siteTarget } from "../../../durable/catalogue/sites/inputs.ts";
import { siteKey } from "../../../model/catalogue/site.ts";
import { assertUtf8, type CsvRecord } from "../../../model/csv/read.ts";
import { unguarded } from "../../../model/csv/write.ts";
import { Refusal } from "../../../model/problem.ts";
import { rowsIn } from "./read-urls.ts";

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
  const rows = rowsIn(text);
  const start = rows.findIndex(({ cells }) => columnsIn(cells).has("url") || cells.some(looksLikeAddress));
  const [first = "", ...others] = rows[start]?.cells ?? [];
  // A bare list of addresses needs no heading.
  if (others.length === 0 && looksLikeAddress(first)) rows.splice(start, 0, { line: 0, cells: ["url"] });
  const headings = rows[start]?.cells ?? [];
  const columns = columnsIn(headings);
  if (!columns.has("url"))
    throw new Refusal(
      400,
      "The file needs a row of headings with url among them, such as: url,name,owner,tags.",
    );

  const lines: ImportLine[] = [];
  const seen = new Map<string, SiteLine>();
  for (const row of rows.slice(start + 1)) {
    if (row.cells.every((cell, at) => cell === headings[at])) continue;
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

function readLine({ line, cells }: CsvRecord, columns: Map<Field, number>, width: number): SiteLine {
  assertUtf8(cells.join());
  if (cells.slice(width).some(Boolean))
    throw new Refusal(
      400,
      "It has more cells than there are headings. Put a cell that holds the separator in quotes.",
    );
  const given = Array.from(columns, ([field, at]) => [field, unguarded(cells[at] ?? "")]);
  const { url = "", parent, ...fields }: Partial<Record<Field, string>> = Object.fromEntries(given);
  if (url && !looksLikeAddress(url)) throw new Refusal(400, `"${url.slice(0, 100)}" is not a web address.`);
  const site = { url: siteTarget(url), ...parseOptions(siteFields, fields) };
  return {
    line,
    key: siteKey(site.url.url),
    site,
    parent: parent === undefined ? undefined : parent ? siteKey(siteTarget(parent).url) : null,
  };
}
