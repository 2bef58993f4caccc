// The API and the tables call a search an audit.

import * as z from "zod";
import { flag } from "../../../crawl/options/values.ts";
import type { CatalogueSearch, MatchedPage, SearchedSite } from "../../../model/catalogue/search.ts";
import { dayOf, isoDay } from "../../../model/catalogue/trend.ts";
import { CUT_SHORT } from "../../../model/changes/evidence.ts";
import { Refusal } from "../../../model/problem.ts";
import type { SearchMatch, SearchTotal } from "../../../model/searches/matches.ts";
import { SEARCH_LIMITS, type Search, searchSchema } from "../../../model/searches/search.ts";
import { DAY_MS, iso } from "../../../model/time.ts";
import { type Listing, type Paging, type SqlFilter, whereOf } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { type ActiveScan, activeScan, type Sender } from "../history/sender.ts";
import { selection, text } from "../sites/inputs.ts";
import { LABEL, selecting } from "../sites/site-row.ts";

/** Half of the searches that one crawl can run, so that there is always room for unsaved ones. */
const MOST_SAVED = SEARCH_LIMITS.searches / 2;
const KEPT_UNSAVED_MS = 30 * DAY_MS;

type SearchRow = {
  id: number;
  name: string;
  search: string;
  sites: string;
  saved: number;
  createdAt: number;
};

export const newSearchSchema = searchSchema.extend({
  name: text.optional(),
  sites: selection.default({}),
  saved: flag.default(false).describe("Run it with every scan"),
  run: flag.default(true).describe("Scan its sites now"),
});
export type NewSearch = z.output<typeof newSearchSchema>;

export const searchChange = z.strictObject({ name: text, saved: flag }).partial();
type SearchChange = z.output<typeof searchChange>;

export function insertSearch(db: CatalogueDb, { name, sites, saved, run, ...search }: NewSearch): number {
  const id = db.number(
    "INSERT INTO audits (name, search, sites, saved, createdAt, ranAt) VALUES (?1, ?2, ?3, ?4, ?5, ?5) RETURNING id",
    name || search.query,
    JSON.stringify(search),
    JSON.stringify(sites),
    Number(saved),
    db.now(),
  );
  assertRoom(db);
  return id;
}

export function editSearch(db: CatalogueDb, id: number, change: SearchChange): CatalogueSearch {
  const { name, saved } = searchRow(db, id);
  db.update("audits", ["id", id], {
    name: change.name || name,
    saved: Number(change.saved ?? saved),
    ranAt: db.now(),
  });
  assertRoom(db);
  return getSearch(db, id);
}

export function removeSearch(db: CatalogueDb, id: number): void {
  db.run("DELETE FROM audits WHERE id = ?", searchRow(db, id).id);
}

export function deleteOldSearches(db: CatalogueDb): void {
  db.run("DELETE FROM audits WHERE NOT saved AND ranAt < ?", db.now() - KEPT_UNSAVED_MS);
}

/** Makes a search wait for the next scan of each site that it covers. Returns the condition that selects those sites. */
export function markPending(db: CatalogueDb, id: number): ReturnType<typeof whereOf> {
  const [where, ...values] = coveredBy(searchRow(db, id));
  db.run(
    `INSERT INTO audit_sites (audit, site, pending) SELECT ?, s.id, 1 FROM sites s WHERE ${where}
     ON CONFLICT DO UPDATE SET pending = 1, error = NULL`,
    id,
    ...values,
  );
  db.update("audits", ["id", id], { ranAt: db.now() });
  return [where, ...values];
}

function coveredBy({ sites }: SearchRow): ReturnType<typeof whereOf> {
  return whereOf([...selecting({ ...JSON.parse(sites), archived: false }), ["s.listed IS ?", null]]);
}

export function getSearch(db: CatalogueDb, id: number): CatalogueSearch {
  return toSearch(db, searchRow(db, id));
}

export function listSearches(db: CatalogueDb, paging: Paging): Listing<CatalogueSearch> {
  return db.list({ table: "audits", order: "saved DESC, id DESC" }, paging, (row: SearchRow) =>
    toSearch(db, row),
  );
}

/** Archived sites no longer count. */
const SEARCHED_SITES = "audit_sites a CROSS JOIN sites s ON s.id = a.site AND NOT s.archived";

export function listSearchedSites(db: CatalogueDb, id: number, paging: Paging): Listing<SearchedSite> {
  type Row = Pick<SearchedSite, "pages" | "matches" | "error" | "partial"> & {
    site: string;
    pending: number;
    searchedAt: number | null;
  };
  const columns = `${LABEL} AS site, pending, searchedAt, a.pages, matches, a.error, partial`;
  const filters: SqlFilter[] = [["audit = ?", searchRow(db, id).id]];
  const query = { columns, table: SEARCHED_SITES, filters, order: "a.pages DESC, a.site" };
  return db.list(query, paging, (row: Row) => ({
    ...row,
    site: JSON.parse(row.site),
    pending: row.pending === 1,
    searchedAt: iso(row.searchedAt),
  }));
}

export function listMatches(
  db: CatalogueDb,
  id: number,
  query: Paging & { site?: number },
): Listing<MatchedPage> {
  const table = `${SEARCHED_SITES} CROSS JOIN audit_matches m ON m.audit = a.audit AND m.site = a.site AND m.scan = a.scan`;
  const filters: SqlFilter[] = [
    ["a.audit = ?", searchRow(db, id).id],
    ["a.site = ?", query.site],
  ];
  const rows = { columns: `${LABEL} AS site, item`, table, filters, order: "a.site, place" };
  type Row = { site: string; item: string };
  return db.list(rows, query, ({ site, item }: Row) => ({ site: JSON.parse(site), ...JSON.parse(item) }));
}

function searchRow(db: CatalogueDb, id: number): SearchRow {
  const row = db.first<SearchRow>("SELECT * FROM audits WHERE id = ?", id);
  if (!row) throw new Refusal(404, `There is no search ${id}.`);
  return row;
}

function assertRoom(db: CatalogueDb): void {
  if (db.number("SELECT count(*) FROM audits WHERE saved") > MOST_SAVED)
    throw new Refusal(409, `At most ${MOST_SAVED} searches can be saved. Delete one first.`);
}

function toSearch(db: CatalogueDb, row: SearchRow): CatalogueSearch {
  const { id, name, search, sites, saved, createdAt } = row;
  type Sums = CatalogueSearch["progress"] & CatalogueSearch["found"];
  const { pending, searched, partial, failed, ...found } = db.one<Sums>(
    `SELECT total(pending) AS pending, total(NOT pending AND a.error IS NULL) AS searched, count(a.error) AS failed,
       total(NOT pending AND a.error IS NULL AND partial IS NOT NULL) AS partial,
       total(a.pages > 0) AS sites, total(a.pages) AS pages, total(matches) AS matches FROM ${SEARCHED_SITES} WHERE audit = ?`,
    id,
  );

  const days = db.all<{ day: number; pages: number; matches: number }>(
    "SELECT day, pages, matches FROM audit_days WHERE audit = ? ORDER BY day",
    id,
  );
  return {
    id,
    name,
    ...JSON.parse(search),
    sites: JSON.parse(sites),
    saved: saved === 1,
    createdAt: iso(createdAt),
    progress: { pending, searched, partial, failed },
    found,
    history: days.map((totals) => ({ ...totals, day: isoDay(totals.day) })),
  };
}

const WAITING = "SELECT audit FROM audit_sites WHERE site = ? AND pending";

/** The ids of the searches that wait for a scan of this site. */
export function pendingSearches(db: CatalogueDb, site: number): number[] {
  return db.column(WAITING, site);
}

/** What a scan of this site looks for: the saved searches that cover it, and those that wait for it. */
export function searchesFor(db: CatalogueDb, site: number): Search[] {
  const waiting = new Set(pendingSearches(db, site));
  function applies(search: SearchRow): boolean {
    const [where, ...values] = coveredBy(search);
    const covered = `SELECT count(*) FROM sites s WHERE s.id = ? AND ${where}`;
    return waiting.has(search.id) || db.number(covered, site, ...values) > 0;
  }
  const candidates = db.all<SearchRow>(
    `SELECT * FROM audits WHERE saved OR id IN (${WAITING}) ORDER BY saved DESC, id`,
    site,
  );
  return candidates
    .filter(applies)
    .slice(0, SEARCH_LIMITS.searches)
    .map(({ id, search }) => ({ ...JSON.parse(search), id: String(id) }));
}

/** Matches are shown only once their scan has concluded. */
export function recordMatches(db: CatalogueDb, sender: Sender, matches: SearchMatch[]): void {
  const active = activeScan(db, sender);
  if (!active) return;
  const alive = new Set(db.column<number>("SELECT id FROM audits"));
  const rows = matches
    .filter(({ audit }) => alive.has(Number(audit)))
    .map(({ audit, place, ...item }) => ({
      audit: Number(audit),
      ...active,
      place,
      item: JSON.stringify(item),
    }));
  db.insert("audit_matches", rows, "ON CONFLICT DO NOTHING");
}

export function closeSearches(
  db: CatalogueDb,
  { site, scan }: ActiveScan,
  totals: SearchTotal[],
  partial: string | null,
): void {
  const now = db.now();
  const alive = new Set(db.column<number>("SELECT id FROM audits"));
  for (const { id, pages, matches } of totals) {
    const search = Number(id);
    if (!alive.has(search)) continue;
    const insert =
      "INSERT OR REPLACE INTO audit_sites (audit, site, scan, searchedAt, pages, matches, partial)";
    db.run(`${insert} VALUES (?, ?, ?, ?, ?, ?, ?)`, search, site, scan, now, pages, matches, partial);
    db.run("DELETE FROM audit_matches WHERE audit = ? AND site = ? AND scan != ?", search, site, scan);
    db.run(
      `INSERT OR REPLACE INTO audit_days SELECT audit, ?, sum(a.pages), sum(matches) FROM ${SEARCHED_SITES} WHERE audit = ? GROUP BY audit`,
      dayOf(now),
      search,
    );
  }
  // A saved search that this scan did not run no longer covers the site, so its old matches are deleted.
  const stale =
    "SELECT audit FROM audit_sites JOIN audits ON id = audit WHERE site = ?1 AND saved AND NOT pending AND scan IS NOT ?2";
  db.run(`DELETE FROM audit_matches WHERE site = ?1 AND audit IN (${stale})`, site, scan);
  db.run(`DELETE FROM audit_sites WHERE site = ?1 AND audit IN (${stale})`, site, scan);
}

/** Drops the matches of a scan that ended without grades, and notes why on the searches that waited for it. */
export function failSearches(db: CatalogueDb, { site, scan }: ActiveScan, error: string): void {
  db.run("DELETE FROM audit_matches WHERE site = ? AND scan = ?", site, scan);
  db.run("UPDATE audit_sites SET pending = 0, error = ? WHERE site = ? AND pending", error, site);
}

/** Drops what every search found on a site, which then counts as not searched. */
export function forgetSearches(db: CatalogueDb, site: number): void {
  db.run("DELETE FROM audit_matches WHERE site = ?", site);
  db.run("DELETE FROM audit_sites WHERE site = ?", site);
}

/** Of a search that an earlier release ran, only the end of its crawl is known. */
export function markCutShort(db: CatalogueDb): void {
  const stop = "SELECT stop FROM scans WHERE id = audit_sites.scan";
  db.run(
    `UPDATE audit_sites SET partial = ? WHERE partial IS NULL AND (${stop}) != 'complete'`,
    `${CUT_SHORT}.`,
  );
}
