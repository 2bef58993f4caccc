import type { Share } from "../../../model/catalogue/share.ts";
import type { SiteLabel } from "../../../model/catalogue/site.ts";
import { Refusal } from "../../../model/problem.ts";
import { foldCase } from "../../../model/searches/text-search.ts";
import { iso } from "../../../model/time.ts";
import { type Listing, type Paging, type SqlFilter, whereOf } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { labelOf, noSuchSite, sharedBy, siteRow } from "../sites/site-row.ts";
import type { ShareSeed } from "./share-key.ts";

/** It has either an owner or a site. */
interface ShareRow extends ShareSeed {
  owner: string | null;
  ownerKey: string | null;
  site: number | null;
  createdAt: number;
}

export type StoredShare = Omit<Share, "link"> & ShareSeed;

export interface ShareTarget {
  owner?: string;
  site?: number;
}

/** An owner or a site has at most one share, so this gives the one that there is already. */
export function addShare(db: CatalogueDb, { owner, site }: ShareTarget): StoredShare {
  const target = owner === undefined ? { site: siteRow(db, site ?? 0).id } : ownerNamed(db, owner);
  const row = { ...target, seed: crypto.randomUUID(), createdAt: db.now() };
  db.insert("shares", [row], "ON CONFLICT DO NOTHING");
  const [where, ...values] = whereOf(aiming({ owner, site }));
  return toShare(db, db.one(`SELECT * FROM shares WHERE ${where}`, ...values));
}

export function listShares(db: CatalogueDb, query: ShareTarget & Paging): Listing<StoredShare> {
  const shares = { table: "shares", filters: aiming(query), order: "id DESC" };
  return db.list(shares, query, (row: ShareRow) => toShare(db, row));
}

export function findShare(db: CatalogueDb, id: number): StoredShare | undefined {
  const row = db.first<ShareRow>("SELECT * FROM shares WHERE id = ?", id);
  return row && toShare(db, row);
}

export function revokeShare(db: CatalogueDb, id: number): void {
  if (!db.first("DELETE FROM shares WHERE id = ? RETURNING id", id))
    throw new Refusal(404, `There is no share ${id}.`);
}

/** A site that leaves its owner takes its own link from them too. */
export function revokeShareOfSite(db: CatalogueDb, site: number): void {
  db.run("DELETE FROM shares WHERE site = ?", site);
}

/** Another's site is refused in the same words as one that does not exist. */
export function assertShared(db: CatalogueDb, share: number, site: number): void {
  const [where, ...values] = whereOf([["s.id = ?", site], sharedBy(share)]);
  if (!db.first(`SELECT 1 FROM sites s WHERE ${where}`, ...values)) throw noSuchSite(site);
}

/**
 * The share for an alert about a site: its own, or else its owner's. There is none if the site has changed hands
 * since the alert was raised, since the alert still names the former owner, and may be passed on to them.
 */
export function shareForAlert(db: CatalogueDb, { id, owner }: SiteLabel): ShareSeed | undefined {
  return db.first(
    `SELECT h.id, seed FROM sites s JOIN shares h ON h.site = s.id OR h.ownerKey = s.ownerKey
     WHERE s.id = ? AND s.ownerKey = ? ORDER BY h.site IS NULL LIMIT 1`,
    id,
    foldCase(owner ?? ""),
  );
}

/**
 * A backup holds no shares, so none that was revoked comes back with it. Those of this server stay as they are.
 * Ids may mean other sites after `restore`, so a site's share goes to the site with the same address and owner.
 */
export function keepingShares(db: CatalogueDb, restore: () => void): void {
  const kept = db.all<ShareRow & { key: string }>(
    "SELECT h.id, seed, h.createdAt, key, s.ownerKey FROM shares h JOIN sites s ON s.id = h.site",
  );
  restore();
  for (const { id, seed, createdAt, key, ownerKey } of kept) {
    const row = "SELECT ?, ?, ?, id FROM sites WHERE key = ? AND ownerKey = ?";
    db.run(`INSERT INTO shares (id, seed, createdAt, site) ${row}`, id, seed, createdAt, key, ownerKey);
  }
}

/** A link for a misspelt name would show nothing now, and later the sites of whoever got that name. */
function ownerNamed(db: CatalogueDb, name: string): Pick<ShareRow, "owner" | "ownerKey"> {
  const query = "SELECT owner, ownerKey FROM sites WHERE ownerKey = ? AND owner IS NOT NULL LIMIT 1";
  const found = db.first<ShareRow>(query, foldCase(name));
  if (!found) throw new Refusal(404, `No site has the owner "${name}".`, { field: "owner" });
  return found;
}

function aiming({ owner, site }: ShareTarget): SqlFilter[] {
  return [
    ["ownerKey = ?", owner && foldCase(owner)],
    ["site = ?", site],
  ];
}

function toShare(db: CatalogueDb, { id, seed, owner, ownerKey, site, createdAt }: ShareRow): StoredShare {
  return {
    id,
    seed,
    owner,
    site: site === null ? null : labelOf(siteRow(db, site)),
    sites: site === null ? db.number("SELECT count(*) FROM sites WHERE ownerKey = ?", ownerKey) : 1,
    createdAt: iso(createdAt),
  };
}
