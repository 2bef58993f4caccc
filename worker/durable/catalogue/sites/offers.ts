import type { RelatedSite } from "../../../model/catalogue/related-sites.ts";
import { type Offer, siteKey } from "../../../model/catalogue/site.ts";
import type { Listing, Paging } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { entryOf, LABEL, siteRow } from "./site-row.ts";
import { familyFaults, insertSites } from "./write-sites.ts";

const OPEN =
  "offers o JOIN sites s ON s.id = o.site AND NOT o.dismissed AND o.key NOT IN (SELECT key FROM sites)";

type OfferRow = Omit<Offer, "site">;

/** An offer that was dismissed keeps its row, so that it is never made again. */
export function recordOffers(db: CatalogueDb, site: number, related: RelatedSite[]): void {
  const rows = related.map(({ url, via, locale = null }) => ({ key: siteKey(url), site, url, via, locale }));
  db.insert("offers", rows, "ON CONFLICT DO NOTHING");
}

export function listOffers(db: CatalogueDb, paging: Paging): Listing<Offer> {
  const query = { columns: `o.id, o.url, via, o.locale, ${LABEL} AS site`, table: OPEN, order: "o.id" };
  return db.list(query, paging, (offer: OfferRow & { site: string }) => ({
    ...offer,
    site: JSON.parse(offer.site),
  }));
}

export function acceptOffers(db: CatalogueDb, ids: number[]): number {
  const offers = openAmong(db, ids);
  for (const { url, via, locale, site } of offers) {
    const { id, owner, tags, profile, every, parent } = siteRow(db, site);
    const inherited = { owner, tags: JSON.parse(tags), profile, every };
    const head = via === "hreflang" ? (parent ?? id) : null;
    insertSites(db, [entryOf({ url: { url, schemeGiven: true }, locale, parent: head, ...inherited })]);
    const added = db.number("SELECT id FROM sites WHERE key = ?", siteKey(url));
    // If the parent cannot take another locale version, the site is added without a parent.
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
