import type { RelatedSite } from "../../../model/catalogue/related-sites.ts";
import { type Offer, siteKey } from "../../../model/catalogue/site.ts";
import { type Listing, listRows, type Paging } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { entryOf, insertSites } from "../edit-sites.ts";
import { familyFaults } from "./families.ts";
import { LABEL, siteRow } from "./site-row.ts";

const OPEN =
  "offers o JOIN sites s ON s.id = o.site AND NOT o.dismissed AND o.key NOT IN (SELECT key FROM sites)";

type OfferRow = Omit<Offer, "site">;

/** An offer that was dismissed keeps its row, so that it is never made again. */
export function recordOffers(db: CatalogueDb, site: number, related: RelatedSite[]): void {
  const rows = related.map(({ url, via, locale = null }) => [siteKey(url), site, url, via, locale]);
  db.insert("offers", ["key", "site", "url", "via", "locale"], rows, "ON CONFLICT DO NOTHING");
}

export function listOffers(db: CatalogueDb, paging: Paging): Listing<Offer> {
  const query = {
    columns: `o.id, o.url, via, o.locale, ${LABEL} AS site`,
    table: OPEN,
    filters: [],
    order: "o.id",
  };
  const { items, ...rest } = listRows<OfferRow & { site: string }>(db.sql, query, paging);
  return { items: items.map((offer) => ({ ...offer, site: JSON.parse(offer.site) })), ...rest };
}

export function acceptOffers(db: CatalogueDb, ids: number[]): number {
  const offers = openAmong(db, ids);
  for (const { url, via, locale, site } of offers) {
    const { id, owner, tags, profile, every, parent } = siteRow(db, site);
    const inherited = {
      owner,
      tags: JSON.parse(tags),
      profile,
      every,
      parent: via === "hreflang" ? (parent ?? id) : null,
    };
    insertSites(db, [entryOf({ url: { url, schemeGiven: true }, locale, ...inherited })]);
    const added = db.number("SELECT id FROM sites WHERE key = ?", siteKey(url));
    // A full family is no reason to refuse the site itself.
    if (familyFaults(db, [added]).length > 0) db.update("sites", ["id", added], { parent: null });
  }
  return offers.length;
}

export function dismissOffers(db: CatalogueDb, ids: number[]): number {
  const offers = openAmong(db, ids);
  for (const { id } of offers) db.update("offers", ["id", id], { dismissed: 1 });
  return offers.length;
}

function openAmong(db: CatalogueDb, ids: number[]): (OfferRow & { site: number })[] {
  return db.all(
    `SELECT o.* FROM ${OPEN} WHERE o.id IN (SELECT value FROM json_each(?))`,
    JSON.stringify(ids),
  );
}
