import type { CatalogueSearch, MatchedPage, SearchedSite } from "../../../model/catalogue/search.ts";
import type { Selection } from "../../../model/catalogue/site.ts";
import { isoDay } from "../../../model/catalogue/trend.ts";
import { Refusal } from "../../../model/problem.ts";
import { SEARCH_LIMITS, type Search } from "../../../model/searches/search.ts";
import { iso } from "../../../model/time.ts";
import { type Listing, listRows, type Paging, type SqlFilter, whereOf } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { enqueue } from "../scheduler/queue.ts";
import { LABEL, selecting } from "../sites/site-row.ts";

/** Half of what a crawl can carry, so that one-off audits always find room. */
const MOST_SAVED = SEARCH_LIMITS.audits / 2;

export type AuditRow = {
  id: number;
  name: string;
  search: string;
  sites: string;
  saved: number;
  createdAt: number;
};

export interface NewAudit extends Omit<Search, "id"> {
  name?: string | undefined;
  sites: Selection;
  saved: boolean;
  run: boolean;
}

export function addAudit(db: CatalogueDb, { name, sites, saved, run, ...search }: NewAudit): CatalogueSearch {
  const id = db.number(
    "INSERT INTO audits (name, search, sites, saved, createdAt, ranAt) VALUES (?1, ?2, ?3, ?4, ?5, ?5) RETURNING id",
    name || search.query,
    JSON.stringify(search),
    JSON.stringify(sites),
    Number(saved),
    db.now(),
  );
  assertRoom(db);
  return run ? runAudit(db, id) : getAudit(db, id);
}

export function editAudit(
  db: CatalogueDb,
  id: number,
  change: { name?: string | undefined; saved?: boolean | undefined },
): CatalogueSearch {
  const { name, saved } = auditRow(db, id);
  db.update("audits", ["id", id], {
    name: change.name || name,
    saved: Number(change.saved ?? saved),
    ranAt: db.now(),
  });
  assertRoom(db);
  return getAudit(db, id);
}

export function removeAudit(db: CatalogueDb, id: number): void {
  db.run("DELETE FROM audits WHERE id = ?", auditRow(db, id).id);
}

/** Pages are not kept whole, so searching a site means scanning it. */
export function runAudit(db: CatalogueDb, id: number): CatalogueSearch {
  const [where, ...values] = coveredBy(auditRow(db, id));
  db.run(
    `INSERT INTO audit_sites (audit, site, pending) SELECT ?, s.id, 1 FROM sites s WHERE ${where}
     ON CONFLICT DO UPDATE SET pending = 1, error = NULL`,
    id,
    ...values,
  );
  db.update("audits", ["id", id], { ranAt: db.now() });
  enqueue(db, "audit", where, ...values);
  return getAudit(db, id);
}

export function coveredBy({ sites }: AuditRow): ReturnType<typeof whereOf> {
  return whereOf([...selecting({ ...JSON.parse(sites), archived: false }), ["s.listed IS ?", null]]);
}

export function getAudit(db: CatalogueDb, id: number): CatalogueSearch {
  return toAudit(db, auditRow(db, id));
}

export function listAudits(db: CatalogueDb, paging: Paging): Listing<CatalogueSearch> {
  const query = { columns: "*", table: "audits", filters: [], order: "saved DESC, id DESC" };
  const { items, ...rest } = listRows<AuditRow>(db.sql, query, paging);
  return { items: items.map((row) => toAudit(db, row)), ...rest };
}

/** Archived sites no longer count. */
export const AUDITED = "audit_sites a CROSS JOIN sites s ON s.id = a.site AND NOT s.archived";

export function listAuditedSites(db: CatalogueDb, id: number, paging: Paging): Listing<SearchedSite> {
  type Row = Pick<SearchedSite, "pages" | "matches" | "error"> & {
    site: string;
    pending: number;
    searchedAt: number | null;
  };
  const columns = `${LABEL} AS site, pending, searchedAt, a.pages, matches, a.error`;
  const filters: SqlFilter[] = [["audit = ?", auditRow(db, id).id]];
  const { items, ...rest } = listRows<Row>(
    db.sql,
    { columns, table: AUDITED, filters, order: "a.pages DESC, a.site" },
    paging,
  );
  const toSite = (row: Row): SearchedSite => ({
    ...row,
    site: JSON.parse(row.site),
    pending: row.pending === 1,
    searchedAt: iso(row.searchedAt),
  });
  return { items: items.map(toSite), ...rest };
}

export function listMatches(
  db: CatalogueDb,
  id: number,
  query: Paging & { site?: number | undefined },
): Listing<MatchedPage> {
  const { items, ...rest } = listRows<{ site: string; item: string }>(
    db.sql,
    {
      columns: `${LABEL} AS site, item`,
      table: `${AUDITED} CROSS JOIN audit_matches m ON m.audit = a.audit AND m.site = a.site AND m.scan = a.scan`,
      filters: [
        ["a.audit = ?", auditRow(db, id).id],
        ["a.site = ?", query.site],
      ],
      order: "a.site, place",
    },
    query,
  );
  return { items: items.map(({ site, item }) => ({ site: JSON.parse(site), ...JSON.parse(item) })), ...rest };
}

function auditRow(db: CatalogueDb, id: number): AuditRow {
  const audit = db.first<AuditRow>("SELECT * FROM audits WHERE id = ?", id);
  if (!audit) throw new Refusal(404, `There is no audit ${id}.`);
  return audit;
}

function assertRoom(db: CatalogueDb): void {
  if (db.number("SELECT count(*) FROM audits WHERE saved") > MOST_SAVED)
    throw new Refusal(409, `At most ${MOST_SAVED} audits can be saved. Delete one first.`);
}

function toAudit(db: CatalogueDb, { id, name, search, sites, saved, createdAt }: AuditRow): CatalogueSearch {
  const sums = db.sql.exec<Record<"pending" | "searched" | "failed" | "sites" | "pages" | "matches", number>>(
    `SELECT total(pending) AS pending, total(NOT pending AND a.error IS NULL) AS searched, count(a.error) AS failed,
       total(a.pages > 0) AS sites, total(a.pages) AS pages, total(matches) AS matches FROM ${AUDITED} WHERE audit = ?`,
    id,
  );
  const { pending, searched, failed, ...found } = sums.one();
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
    progress: { pending, searched, failed },
    found,
    history: days.map((totals) => ({ ...totals, day: isoDay(totals.day) })),
  };
}
