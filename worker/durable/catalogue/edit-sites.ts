import type { CatalogueSite } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import type { CatalogueDb } from "./db.ts";
import { stopRechecks } from "./findings/rechecks.ts";
import { discardJobs } from "./history/write-scans.ts";
import { cancelScansOf } from "./scheduler/commands.ts";
import { familyFaults } from "./sites/families.ts";
import type { NewSite, SiteChange } from "./sites/inputs.ts";
import { getSite } from "./sites/list-sites.ts";
import { entryOf, type SiteEntry, withChange } from "./sites/site-entry.ts";
import { siteRow } from "./sites/site-row.ts";
import {
  assertFits,
  deleteSite,
  type EditedSite,
  insertSites,
  setListedUrls,
  updateSite,
} from "./sites/write-sites.ts";

// Changes to a site, with what they mean for its scans and findings.

export function addSite(db: CatalogueDb, site: NewSite): CatalogueSite {
  const entry = entryOf(site);
  assertFits(db, entry);
  insertSites(db, [entry]);
  return finishEdit(db, db.number("SELECT id FROM sites WHERE key = ?", entry.key), site);
}

export function editSite(db: CatalogueDb, id: number, change: SiteChange): CatalogueSite {
  const site = siteRow(db, id);
  const entry = withChange(site, change);
  assertFits(db, entry, id);
  applyEdit(db, site, entry);
  return finishEdit(db, id, change);
}

export function removeSite(db: CatalogueDb, id: number): void {
  discardJobs(db, "site = ?", siteRow(db, id).id);
  deleteSite(db, id);
}

/** If the site is archived or gets another address, its scan and its rechecks end. */
export function applyEdit(db: CatalogueDb, site: EditedSite, entry: SiteEntry): void {
  updateSite(db, site, entry);
  if (!entry.archived && entry.key === site.key) return;
  cancelScansOf(db, site.id);
  stopRechecks(db, site.id);
}

function finishEdit(db: CatalogueDb, id: number, { urls }: SiteChange): CatalogueSite {
  for (const { fault } of familyFaults(db, [id])) throw new Refusal(400, fault);
  if (urls !== undefined) setListedUrls(db, id, urls);
  return getSite(db, id);
}
