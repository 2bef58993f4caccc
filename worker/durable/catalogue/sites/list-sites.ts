import { scoresOf } from "../../../model/catalogue/grades.ts";
import { describeIncident } from "../../../model/catalogue/incident.ts";
import type { CatalogueSite, SiteSort } from "../../../model/catalogue/site.ts";
import { Refusal } from "../../../model/problem.ts";
import { CATEGORIES } from "../../../model/rules/category.ts";
import { iso } from "../../../model/time.ts";
import { type Listing, type ListQuery, type Paging, type SqlFilter, whereOf } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { shownLogin } from "../logins/logins.ts";
import type { SiteQuery } from "./inputs.ts";
import { incidentsOf, labelOf, type SiteRow, selecting, sharedBy, siteRow } from "./site-row.ts";
import { normalisedGrade, readNormalisedGrades } from "./site-status.ts";

const TREND_LENGTH = 12;

/** A site with the addresses of itself and its parent as they were typed, which is how a CSV names them. */
export interface ExportedSite extends CatalogueSite {
  address: string;
  parentAddress: string | null;
}

/** With `share`, this and the lists tell of no parent or version that the share does not show. */
export function getSite(db: CatalogueDb, id: number, share?: number): CatalogueSite {
  return toSite(db, siteRow(db, id), share);
}

export function listSites(db: CatalogueDb, query: SiteQuery & { share?: number }): Listing<CatalogueSite> {
  return db.list(siteListQuery(query), query, ({ id }: { id: number }) => getSite(db, id, query.share));
}

/** An export fetches all ids first, so that scans which end meanwhile cannot change the order of its rows. */
export function siteIds(db: CatalogueDb, query: Omit<SiteQuery, keyof Paging>): number[] {
  return db.list(siteListQuery(query), { limit: Number.MAX_SAFE_INTEGER }, ({ id }: { id: number }) => id)
    .items;
}

export function exportedSites(db: CatalogueDb, ids: number[], share?: number): ExportedSite[] {
  const typed = ({ url, guessed }: SiteRow): string => (guessed ? url.replace(/^https?:\/\//, "") : url);
  const query = "SELECT s.* FROM json_each(?) wanted CROSS JOIN sites s ON s.id = wanted.value";
  return db.all<SiteRow>(query, JSON.stringify(ids)).map((row) => {
    const site = toSite(db, row, share);
    const parentAddress = site.parent === null ? null : typed(siteRow(db, site.parent));
    return { ...site, address: typed(row), parentAddress };
  });
}

export function listedUrls(db: CatalogueDb, id: number): string[] {
  if (siteRow(db, id).listed === null) throw new Refusal(404, `Site ${id} is crawled, and has no list.`);
  return db.column("SELECT url FROM listed_urls WHERE site = ? ORDER BY line", id);
}

function siteListQuery(query: Omit<SiteQuery, keyof Paging>): ListQuery {
  const order = `${sortColumn(query.sort)} COLLATE NOCASE ${query.order} NULLS LAST, id`;
  const filters = selecting(query);
  const [selected, ...tableValues] = whereOf(filters);
  const tops = `SELECT * FROM sites WHERE parent IS NULL OR parent NOT IN (SELECT id FROM sites s WHERE ${selected})`;
  const from = query.grouped ? { table: `(${tops}) s`, tableValues } : { table: "sites s" };
  return { columns: "id", ...from, filters, order };
}

function sortColumn(sort: SiteSort): string {
  const category = CATEGORIES.find((each) => sort === `normalised.${each}`);
  if (category) return normalisedGrade(category);
  if (sort === "owner") return "nullif(ownerKey, '')";
  return sort === "url" ? "key" : sort;
}

function toSite(db: CatalogueDb, row: SiteRow, share: number | undefined): CatalogueSite {
  function count(filter: SqlFilter): number {
    const [where, ...values] = whereOf([filter, sharedBy(share)]);
    return db.number(`SELECT count(*) FROM sites s WHERE ${where}`, ...values);
  }
  const { id, profile, every, reach, locale, parent, listed, status, error, scan } = row;
  const [running] = db.column<number>("SELECT running FROM queue WHERE site = ?", id);
  const trend =
    "SELECT normalised FROM scans WHERE site = ? AND normalised IS NOT NULL AND formerUrl IS NULL ORDER BY id DESC LIMIT ?";
  return {
    ...labelOf(row),
    tags: JSON.parse(row.tags),
    profile,
    every,
    reach,
    locale,
    parent: parent !== null && count(["s.id = ?", parent]) > 0 ? parent : null,
    listed,
    versions: count(["s.parent = ?", id]),
    options: JSON.parse(row.options),
    login: shownLogin(db, id),
    archived: row.archived === 1,
    createdAt: iso(row.createdAt),
    nextScanAt: iso(row.dueAt),
    scanning: running === undefined ? null : running ? "running" : "queued",
    status,
    error,
    standIn: row.standIn,
    incidents: incidentsOf(db, id).map(({ type, extent, since, confirmed }) => ({
      type,
      text: describeIncident({ type, extent }, row.name),
      since: iso(since),
      confirmed,
      ...extent,
    })),
    scan,
    scannedAt: iso(row.scannedAt),
    ...scoresOf(row),
    normalisedGrades: readNormalisedGrades(row.normalisedGrades),
    change: row.change,
    trend: scan === null ? [] : db.column<number>(trend, id, TREND_LENGTH).reverse(),
    pages: row.pages,
    broken: row.broken,
  };
}
