import { intervalMs } from "../../../model/catalogue/interval.ts";
import { Refusal } from "../../../model/problem.ts";
import type { CatalogueDb } from "../db.ts";
import type { NewSite, SiteChange } from "./inputs.ts";
import { profileNamed } from "./profiles.ts";
import { searchColumnsOf } from "./search-columns.ts";
import { ENTRY_COLUMNS, entryOf, type SiteEntry } from "./site-entry.ts";
import type { SiteRow } from "./site-row.ts";

export type EditedSite = SiteEntry & Pick<SiteRow, "id" | "dueAt" | "scannedAt">;

/** Looks sites up by their keys. Each row is fetched as one JSON value, which is far quicker than by column. */
export function sitesWithKeys(db: CatalogueDb, keys: string[]): Map<string, EditedSite> {
  const fields = [...ENTRY_COLUMNS, "id", "dueAt", "scannedAt"].map((column) => `'${column}', s.${column}`);
  const rows = db.column<string>(
    `SELECT json_object(${fields.join(", ")}) FROM json_each(?) wanted CROSS JOIN sites s ON s.key = wanted.value`,
    JSON.stringify(keys),
  );
  return new Map(rows.map((row): EditedSite => JSON.parse(row)).map((site) => [site.key, site]));
}

/** Skips the sites that the catalogue already has, and returns how many were added. */
export function insertSites(db: CatalogueDb, entries: Iterable<SiteEntry>): number {
  const now = db.now();
  const count = (): number => db.number("SELECT count(*) FROM sites");
  function* rows(): Generator<object> {
    for (const entry of entries) {
      const dueAt = entry.every && !entry.archived ? now : null;
      yield { ...entry, ...searchColumnsOf(entry), createdAt: now, dueAt };
    }
  }
  const before = count();
  db.insert("sites", rows(), "ON CONFLICT DO NOTHING");
  return count() - before;
}

export function updateSite(db: CatalogueDb, site: EditedSite, entry: SiteEntry): void {
  const { every, archived } = entry;
  const last = entry.key === site.key ? site : { scannedAt: null, dueAt: null };
  const afterLast = every && last.scannedAt !== null ? last.scannedAt + intervalMs(every) : db.now();
  const dueAt = !every || archived ? null : (every === site.every && last.dueAt) || afterLast;
  db.update("sites", ["id", site.id], { ...entry, ...searchColumnsOf(entry), dueAt });
}

export function deleteSites(db: CatalogueDb, ids: number[]): void {
  const given = "(SELECT value FROM json_each(?))";
  db.run(`UPDATE sites SET parent = NULL WHERE parent IN ${given}`, JSON.stringify(ids));
  db.run(`DELETE FROM sites WHERE id IN ${given}`, JSON.stringify(ids));
}

/** Sets the URLs that a site watches. With null, it is crawled instead. */
export function setListedUrls(db: CatalogueDb, id: number, urls: string[] | null): void {
  db.run("DELETE FROM listed_urls WHERE site = ?", id);
  db.insert("listed_urls", urls?.map((url, at) => ({ site: id, line: at + 1, url })) ?? []);
  db.update("sites", ["id", id], { listed: urls?.length ?? null });
}

/** Makes a site of each address that has none, and says how many that was. */
export function pasteSites(db: CatalogueDb, targets: NewSite["url"][], shared: SiteChange): number {
  if (shared.profile) profileNamed(db, shared.profile);
  const entries = targets.map((url) => entryOf({ ...shared, url }));
  return insertSites(db, entries);
}

/** Refuses an unknown profile, and an address that another site has. */
export function assertFits(db: CatalogueDb, { key, profile }: SiteEntry, id = 0): void {
  profileNamed(db, profile);
  const twin = db.first<SiteRow>("SELECT * FROM sites WHERE key = ? AND id != ?", key, id);
  if (twin)
    throw new Refusal(
      409,
      `${key} is in the ${twin.archived ? "archive" : "catalogue"} already, as site ${twin.id}.`,
    );
}
