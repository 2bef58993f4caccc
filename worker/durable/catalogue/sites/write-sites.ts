import { intervalMs } from "../../../model/catalogue/interval.ts";
import { SITE_LIMITS } from "../../../model/catalogue/site.ts";
import { Refusal } from "../../../model/problem.ts";
import { foldCase, searchForm } from "../../../model/searches/text-search.ts";
import { readable } from "../../../model/url/folder-path.ts";
import { batches } from "../../batches.ts";
import type { CatalogueDb } from "../db.ts";
import type { NewSite, SiteChange } from "./inputs.ts";
import { profileNamed } from "./profiles.ts";
import { ENTRY_COLUMNS, entryOf, type SiteEntry, type SiteRow } from "./site-row.ts";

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

// SQLite knows the case of ASCII only, so what sites are searched and grouped by is worked out here, and stored.

const SITES_AT_ONCE = 1000;

type Searched = Pick<SiteEntry, "url" | "name" | "owner" | "tags" | "locale">;

interface SearchColumns {
  /** What `q` searches. An address is in it both as it is stored and as it is shown. */
  words: string;
  ownerKey: string;
  /** JSON, in the order of `tags`. */
  tagKeys: string;
}

function searchColumnsOf({ url, name, owner, tags, locale }: Searched): SearchColumns {
  const tagList: string[] = JSON.parse(tags);
  const texts = new Set([url, readable(url), name, owner, ...tagList, locale]);
  return {
    words: searchForm([...texts].join(" ")),
    ownerKey: foldCase(owner ?? ""),
    tagKeys: JSON.stringify(tagList.map(foldCase)),
  };
}

/** Earlier releases lacked some of these columns, and filled others by other rules. */
export function refillSearchColumns(db: CatalogueDb): void {
  const next = "SELECT id, url, name, owner, tags, locale FROM sites WHERE id > ? ORDER BY id LIMIT ?";
  const update = `UPDATE sites SET words = value ->> 'words', ownerKey = value ->> 'ownerKey', tagKeys = value ->> 'tagKeys'
    FROM json_each(?) WHERE sites.id = value ->> 'id'`;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const sites: (Searched & { id: number })[] = db.all(next, after, SITES_AT_ONCE);
    for (const batch of batches(sites.map((site) => ({ id: site.id, ...searchColumnsOf(site) }))))
      db.run(update, JSON.stringify(batch));
    after = sites.at(-1)?.id;
  }
}

const FAULT = `CASE
  WHEN head.id IS NULL THEN 'There is no site ' || s.parent || ' to be its parent.'
  WHEN head.id = s.id THEN 'A site cannot be its own parent.'
  WHEN head.parent IS NOT NULL THEN 'Its parent, ' || head.key || ', is itself a locale version.'
  WHEN EXISTS (SELECT 1 FROM sites WHERE parent = s.id) THEN 'It has locale versions, so it cannot have a parent.'
  WHEN (SELECT 1 FROM sites WHERE parent = head.id LIMIT 1 OFFSET ${SITE_LIMITS.versions})
    THEN head.key || ' would have more than ${SITE_LIMITS.versions} locale versions.'
  END`;

/** A family is a site and its locale versions. This says which of these sites have a parent that they cannot have, and why. */
export function familyFaults(db: CatalogueDb, ids: number[]): { id: number; fault: string }[] {
  return db.all(
    `SELECT s.id, ${FAULT} AS fault FROM json_each(?) wanted CROSS JOIN sites s ON s.id = wanted.value
     LEFT JOIN sites head ON head.id = s.parent WHERE s.parent IS NOT NULL AND fault IS NOT NULL`,
    JSON.stringify(ids),
  );
}

/** A line of an import that names a site's parent by its key, or null for none. */
export type ParentLine = [line: number, key: string, parent: string | null];

interface Move {
  id: number;
  line: number;
  parent: string | null;
  isFound: number;
}

/** Gives sites the parents that their lines name. Yields those whose parent has changed, or does not exist. */
export function* setParents(db: CatalogueDb, lines: ParentLine[]): Generator<Move> {
  for (const batch of batches(lines)) {
    const moves = db.all<Move & { head: number | null }>(
      `SELECT s.id, value ->> 0 AS line, value ->> 2 AS parent, head.id AS head,
         head.id IS NOT NULL OR value ->> 2 IS NULL AS isFound
       FROM json_each(?) CROSS JOIN sites s ON s.key = value ->> 1 LEFT JOIN sites head ON head.key = value ->> 2
       WHERE s.parent IS NOT head.id OR NOT isFound`,
      JSON.stringify(batch),
    );
    const pairs = JSON.stringify(moves.map(({ id, head }) => [id, head]));
    db.run("UPDATE sites SET parent = value ->> 1 FROM json_each(?) WHERE sites.id = value ->> 0", pairs);
    yield* moves;
  }
}
