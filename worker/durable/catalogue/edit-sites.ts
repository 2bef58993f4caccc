import type { CatalogueSite } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import { counted } from "../../model/text.ts";
import { batches } from "../batches.ts";
import { whereOf } from "../listing.ts";
import type { CatalogueDb } from "./db.ts";
import { forgetAllFindings } from "./findings/findings.ts";
import { resumeRechecks, stopRechecks } from "./findings/rechecks.ts";
import { closeHistory, discardJobs } from "./history/write-scans.ts";
import { cancelScansOf } from "./scheduler/commands.ts";
import { forgetSearches } from "./searches/runs.ts";
import { familyFaults } from "./sites/families.ts";
import type { NewSite, Selection, SiteChange } from "./sites/inputs.ts";
import { getSite } from "./sites/list-sites.ts";
import { entryOf, type SiteEntry, withChange } from "./sites/site-entry.ts";
import { selecting, siteRow } from "./sites/site-row.ts";
import { markUnscanned } from "./sites/site-status.ts";
import {
  assertFits,
  deleteSites,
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
  removeByIds(db, [siteRow(db, id).id]);
}

/** The caller says how many sites it means, so that a forgotten condition cannot empty the catalogue. */
export function removeSites(db: CatalogueDb, selection: Selection, expected: number): number {
  const [where, ...values] = whereOf(selecting(selection));
  const ids = db.column<number>(`SELECT id FROM sites s WHERE ${where}`, ...values);
  if (ids.length !== expected)
    throw new Refusal(
      409,
      `The selection holds ${counted(ids.length, "site")}, not ${expected.toLocaleString("en")}. Nothing was deleted.`,
    );
  removeByIds(db, ids);
  return ids.length;
}

function removeByIds(db: CatalogueDb, ids: number[]): void {
  for (const batch of batches(ids)) {
    discardJobs(db, "site IN (SELECT value FROM json_each(?))", JSON.stringify(batch));
    deleteSites(db, batch);
  }
}

/** An archived site rests until it is brought back. One that gets another address begins afresh. */
export function applyEdit(db: CatalogueDb, site: EditedSite, entry: SiteEntry): void {
  updateSite(db, site, entry);
  if (entry.key !== site.key) leaveAddress(db, site);
  if (entry.archived) {
    cancelScansOf(db, site.id);
    stopRechecks(db, site.id);
  } else if (site.archived) resumeRechecks(db, site.id);
}

/** What was seen at the old address says nothing of the new one, so it stays only as history. */
function leaveAddress(db: CatalogueDb, { id, url }: EditedSite): void {
  cancelScansOf(db, id);
  closeHistory(db, id, url);
  forgetAllFindings(db, id);
  forgetSearches(db, id);
  markUnscanned(db, id);
}

function finishEdit(db: CatalogueDb, id: number, { urls }: SiteChange): CatalogueSite {
  for (const { fault } of familyFaults(db, [id])) throw new Refusal(400, fault);
  if (urls !== undefined) setListedUrls(db, id, urls);
  return getSite(db, id);
}
