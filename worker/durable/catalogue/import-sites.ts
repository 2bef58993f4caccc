import { decode } from "../../crawl/parse/text.ts";
import { Refusal } from "../../model/problem.ts";
import { type Imported, siteKey } from "../../model/sites/site.ts";
import type { Books } from "./books.ts";
import {
  changed,
  entryOf,
  familyFault,
  insertSites,
  isSame,
  type NewSite,
  type SiteChange,
  updateSite,
} from "./edit-sites.ts";
import { profileFault, profileNamed } from "./profiles.ts";
import { type LineFault, readSiteTable } from "./read-sites.ts";
import type { SiteEntry, SiteRow } from "./site-row.ts";

const MOST_FAULTS = 1000;

export interface Upload {
  bytes: Uint8Array;
  type: string;
}

/** Throws if any line is bad, which undoes the rest. It takes bytes, since rows would outgrow a message. */
export function importSites(books: Books, { bytes, type }: Upload): Imported {
  const { lines, faults, ignored } = readSiteTable(decode(bytes, type).text);
  const find = (key: string): SiteRow | undefined => books.first("SELECT * FROM sites WHERE key = ?", key);
  const lastId = books.number("SELECT max(id) FROM sites");
  const updated = new Set<number>();
  function apply(site: SiteRow, change: SiteChange): void {
    const entry = changed(site, change);
    if (isSame(site, entry)) return;
    updateSite(books, site, entry);
    if (site.id <= lastId) updated.add(site.id);
  }

  function* fresh(): Generator<SiteEntry> {
    for (const { line, site } of lines) {
      const fault = site.profile && profileFault(books, site.profile);
      if (fault) faults.push([line, fault]);
      const old = find(siteKey(site.url.url));
      if (old) apply(old, site);
      else yield entryOf(site);
    }
  }
  const created = insertSites(books, fresh());

  // A parent may stand below its versions, and families are judged only once all have moved.
  const versions: [line: number, id: number][] = [];
  for (const { line, site, parent } of lines) {
    const row = parent === undefined ? undefined : find(siteKey(site.url.url));
    const head = parent ? find(parent) : undefined;
    if (parent && !head)
      faults.push([line, `Its parent, ${parent}, is in neither this file nor the catalogue.`]);
    if (row) apply(row, { parent: head?.id ?? null });
    if (row && head) versions.push([line, row.id]);
  }
  for (const [line, id] of versions) {
    const fault = familyFault(books, id);
    if (fault) faults.push([line, fault]);
  }
  if (faults.length > 0) throw refusalOf(faults);
  return { created, updated: updated.size, unchanged: lines.length - created - updated.size, ignored };
}

/** Makes a site of each address that has none, and says how many that was. */
export function pasteSites(books: Books, targets: NewSite["url"][], shared: SiteChange): number {
  if (shared.profile) profileNamed(books, shared.profile);
  return insertSites(
    books,
    targets.map((url) => entryOf({ ...shared, url })),
  );
}

function refusalOf(faults: LineFault[]): Refusal {
  const rows = new Set(faults.map(([line]) => line)).size;
  const shown = faults.sort(([a], [b]) => a - b).slice(0, MOST_FAULTS);
  const headline = `Nothing was imported: ${rows === 1 ? "1 row is" : `${rows.toLocaleString("en")} rows are`} bad.`;
  return new Refusal(
    400,
    [headline, ...shown.map(([line, message]) => `Line ${line}: ${message}`)].join("\n"),
  );
}
