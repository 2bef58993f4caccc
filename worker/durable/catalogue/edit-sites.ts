import type { Target } from "../../crawl/options/target.ts";
import { intervalMs } from "../../model/catalogue/interval.ts";
import { type CatalogueSite, type Reach, siteKey } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import type { CatalogueDb } from "./db.ts";
import type { SiteOptions } from "./inputs.ts";
import { cancelScansOf } from "./scheduler/queue.ts";
import { familyFaults } from "./sites/families.ts";
import { getSite } from "./sites/list-sites.ts";
import { profileNamed } from "./sites/profiles.ts";
import { type SiteEntry, type SiteRow, siteRow } from "./sites/site-row.ts";

/** A field that is left out stays as it is, and null gives it its default. */
export interface SiteChange {
  url?: Target | undefined;
  name?: string | null | undefined;
  owner?: string | null | undefined;
  tags?: string[] | null | undefined;
  profile?: string | null | undefined;
  every?: string | null | undefined;
  reach?: Reach | null | undefined;
  locale?: string | null | undefined;
  parent?: number | null | undefined;
  options?: SiteOptions | null | undefined;
  archived?: boolean | null | undefined;
  urls?: string[] | null | undefined;
}

type EditedSite = SiteEntry & Pick<SiteRow, "id" | "dueAt" | "scannedAt">;

export type NewSite = SiteChange & { url: Target };

const ENTRY = [
  "key",
  "url",
  "guessed",
  "name",
  "owner",
  "tags",
  "profile",
  "every",
  "reach",
  "locale",
  "parent",
  "options",
  "archived",
] as const;

export function addSite(db: CatalogueDb, site: NewSite): CatalogueSite {
  const entry = entryOf(site);
  assertFits(db, entry);
  insertSites(db, [entry]);
  const id = db.number("SELECT id FROM sites WHERE key = ?", entry.key);
  return settle(db, id, site);
}

export function editSite(db: CatalogueDb, id: number, change: SiteChange): CatalogueSite {
  const site = siteRow(db, id);
  const entry = changed(site, change);
  assertFits(db, entry, id);
  updateSite(db, site, entry);
  return settle(db, id, change);
}

export function removeSite(db: CatalogueDb, id: number): void {
  siteRow(db, id);
  db.run("INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE site = ? AND job IS NOT NULL", id);
  db.run("UPDATE sites SET parent = NULL WHERE parent = ?", id);
  db.run("DELETE FROM sites WHERE id = ?", id);
}

export function entryOf({ url: target, ...change }: NewSite): SiteEntry {
  const key = siteKey(target.url);
  const address = { key, url: target.url, guessed: Number(!target.schemeGiven), name: key };
  const rest = { owner: null, tags: "[]", profile: "default", every: null, locale: null, parent: null };
  return changed({ ...address, ...rest, reach: "global", options: "{}", archived: 0 }, change);
}

export function changed(old: SiteEntry, change: SiteChange): SiteEntry {
  function pick<Value>(given: Value | null | undefined, kept: Value, reset: Value): Value {
    return given === undefined ? kept : (given ?? reset);
  }
  const key = change.url ? siteKey(change.url.url) : old.key;
  // An address without a scheme says nothing against the scheme that is known.
  const target = key !== old.key || change.url?.schemeGiven ? change.url : undefined;
  const locale = pick(change.locale, old.locale, null);
  const usualReach = (of: string | null): Reach => (of ? "locale" : "global");
  return {
    key,
    url: target?.url ?? old.url,
    guessed: target ? Number(!target.schemeGiven) : old.guessed,
    name: pick(change.name, old.name === old.key ? key : old.name, key),
    owner: pick(change.owner, old.owner, null),
    tags: pick(change.tags && JSON.stringify(change.tags), old.tags, "[]"),
    profile: pick(change.profile, old.profile, "default"),
    every: pick(change.every, old.every, null),
    reach: pick(
      change.reach,
      old.reach === usualReach(old.locale) ? usualReach(locale) : old.reach,
      usualReach(locale),
    ),
    locale,
    parent: pick(change.parent, old.parent, null),
    options: pick(change.options && JSON.stringify(change.options), old.options, "{}"),
    archived: Number(pick(change.archived, old.archived === 1, false)),
  };
}

/** By key. A row is far quicker to fetch as one JSON value. */
export function sitesWithKeys(db: CatalogueDb, keys: string[]): Map<string, EditedSite> {
  const fields = [...ENTRY, "id", "dueAt", "scannedAt"].map((column) => `'${column}', s.${column}`);
  const rows = db.column<string>(
    `SELECT json_object(${fields.join(", ")}) FROM json_each(?) wanted CROSS JOIN sites s ON s.key = wanted.value`,
    JSON.stringify(keys),
  );
  return new Map(rows.map((row): EditedSite => JSON.parse(row)).map((site) => [site.key, site]));
}

export function isSame(one: SiteEntry, other: SiteEntry): boolean {
  return ENTRY.every((column) => one[column] === other[column]);
}

/** Leaves out those that the catalogue has, and says how many are new. */
export function insertSites(db: CatalogueDb, entries: Iterable<SiteEntry>): number {
  const now = db.now();
  const count = (): number => db.number("SELECT count(*) FROM sites");
  function* rows(): Generator<unknown[]> {
    for (const entry of entries) {
      const dueAt = entry.every && !entry.archived ? now : null;
      yield [...ENTRY.map((column) => entry[column]), wordsOf(entry), now, dueAt];
    }
  }
  const before = count();
  db.insert("sites", [...ENTRY, "words", "createdAt", "dueAt"], rows(), "ON CONFLICT DO NOTHING");
  return count() - before;
}

export function updateSite(db: CatalogueDb, site: EditedSite, entry: SiteEntry): void {
  const { every, archived } = entry;
  const afterLast = every && site.scannedAt !== null ? site.scannedAt + intervalMs(every) : db.now();
  const dueAt = !every || archived ? null : (every === site.every && site.dueAt) || afterLast;
  db.update("sites", ["id", site.id], { ...entry, words: wordsOf(entry), dueAt });
  if (!archived && entry.key === site.key) return;
  cancelScansOf(db, site.id);
  db.run("UPDATE findings SET dueAt = NULL WHERE site = ?", site.id);
}

function assertFits(db: CatalogueDb, { key, profile }: SiteEntry, id = 0): void {
  profileNamed(db, profile);
  const twin = db.first<SiteRow>("SELECT * FROM sites WHERE key = ? AND id != ?", key, id);
  if (twin)
    throw new Refusal(
      409,
      `${key} is in the ${twin.archived ? "archive" : "catalogue"} already, as site ${twin.id}.`,
    );
}

function settle(db: CatalogueDb, id: number, { urls }: SiteChange): CatalogueSite {
  for (const { fault } of familyFaults(db, [id])) throw new Refusal(400, fault);
  if (urls !== undefined) {
    db.run("DELETE FROM listed_urls WHERE site = ?", id);
    db.insert("listed_urls", ["site", "line", "url"], urls?.map((url, at) => [id, at + 1, url]) ?? []);
    db.update("sites", ["id", id], { listed: urls?.length ?? null });
  }
  return getSite(db, id);
}

/** SQLite folds the case of ASCII only, so what is searched is folded here. */
function wordsOf({ url, name, owner, tags, locale }: SiteEntry): string {
  return [url, name, owner, ...JSON.parse(tags), locale].join(" ").toLowerCase();
}
