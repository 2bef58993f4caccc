// Changes to a site, with what they mean for its scans and findings.

import type { CatalogueSite, Imported } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import { foldCase } from "../../model/searches/text-search.ts";
import { counted } from "../../model/text.ts";
import { batches } from "../batches.ts";
import { whereOf } from "../listing.ts";
import { saveIncidents } from "./alerts/incidents.ts";
import type { CatalogueDb } from "./db.ts";
import { changeLogin, moveLogin } from "./edit-logins.ts";
import { forgetAllFindings } from "./findings/findings.ts";
import { resumeRechecks, stopRechecks } from "./findings/rechecks.ts";
import { closeHistory, discardJobs } from "./history/scans.ts";
import { dropLogins } from "./logins/logins.ts";
import { cancelScansOf } from "./scheduler/commands.ts";
import { forgetSearches } from "./searches/searches.ts";
import { forgetSetAsides } from "./set-aside/set-asides.ts";
import { revokeShareOfSite } from "./shares/shares.ts";
import type { NewSite, Selection, SiteChange } from "./sites/inputs.ts";
import { getSite } from "./sites/list-sites.ts";
import { listProfiles, profileFault } from "./sites/profiles.ts";
import { entryOf, isSameEntry, type SiteEntry, selecting, siteRow, withChange } from "./sites/site-row.ts";
import { markUnscanned } from "./sites/site-status.ts";
import {
  assertFits,
  deleteSites,
  type EditedSite,
  familyFaults,
  insertSites,
  type ParentLine,
  setListedUrls,
  setParents,
  sitesWithKeys,
  updateSite,
} from "./sites/write-sites.ts";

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
    dropLogins(db, batch);
    deleteSites(db, batch);
  }
}

/** An archived site rests until it is brought back. One that gets another address begins afresh. */
function applyEdit(db: CatalogueDb, site: EditedSite, entry: SiteEntry): void {
  updateSite(db, site, entry);
  if (site.owner && foldCase(site.owner) !== foldCase(entry.owner ?? "")) revokeShareOfSite(db, site.id);
  if (entry.url !== site.url) moveLogin(db, site.id, site, entry);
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
  forgetSetAsides(db, id);
  forgetSearches(db, id);
  saveIncidents(db, id, []);
  markUnscanned(db, id);
}

function finishEdit(db: CatalogueDb, id: number, { urls, login }: SiteChange): CatalogueSite {
  for (const { fault } of familyFaults(db, [id])) throw new Refusal(400, fault);
  if (urls !== undefined) setListedUrls(db, id, urls);
  if (login !== undefined) changeLogin(db, id, login);
  return getSite(db, id);
}

const MOST_FAULTS = 1000;

export interface SiteLine {
  line: number;
  key: string;
  site: NewSite;
  /** The parent's key; null for none, and undefined to leave it as it is. */
  parent?: string | null;
}

interface BadLine {
  line: number;
  fault: string;
}

/** A row of an imported file. The bad ones come along, so that one refusal can list all that is wrong. */
export type ImportLine = SiteLine | BadLine;
export type ImportCounts = Omit<Imported, "ignored">;

/** Adds and updates sites. Each batch is a JSON list of lines. If any is bad this throws, which undoes the rest. */
export function importSites(db: CatalogueDb, jsonBatches: string[]): ImportCounts {
  const lastId = db.number("SELECT max(id) FROM sites");
  const profiles = new Set(listProfiles(db).map(({ name }) => name));
  const faults: BadLine[] = [];
  const parents: ParentLine[] = [];
  const updated = new Set<number>();
  let total = 0;

  /** Updates the sites that exist, and yields the others. */
  function* newSites(): Generator<SiteEntry> {
    for (const json of jsonBatches) {
      const batch: ImportLine[] = JSON.parse(json);
      const lines = batch.filter((line) => "site" in line);
      const keys = lines.map(({ key }) => key);
      const known = sitesWithKeys(db, keys);
      faults.push(...batch.filter((line) => "fault" in line));
      total += lines.length;
      for (const { line, key, site, parent } of lines) {
        const fault = site.profile && !profiles.has(site.profile) && profileFault(db, site.profile);
        if (fault) faults.push({ line, fault });
        if (parent !== undefined) parents.push([line, key, parent]);
        const old = known.get(key);
        const entry = old ? withChange(old, site) : entryOf(site);
        if (!old) yield entry;
        if (!old || isSameEntry(old, entry)) continue;
        applyEdit(db, old, entry);
        updated.add(old.id);
      }
    }
  }
  const created = insertSites(db, newSites());

  // Parents are set last, since a parent's row may come after its versions. Families are checked once all are set.
  const moved = new Map<number, number>();
  for (const { id, line, parent, isFound } of setParents(db, parents)) {
    if (!isFound)
      faults.push({ line, fault: `Its parent, ${parent}, is in neither this file nor the catalogue.` });
    if (id <= lastId) updated.add(id);
    moved.set(id, line);
  }
  for (const { id, fault } of familyFaults(db, [...moved.keys()]))
    faults.push({ line: moved.get(id) ?? 0, fault });
  if (faults.length > 0) throw refusalOfLines("imported", faults);
  return { created, updated: updated.size, unchanged: total - created - updated.size };
}

export function refusalOfLines(undone: "added" | "imported", faults: BadLine[]): Refusal {
  const rows = new Set(faults.map(({ line }) => line)).size;
  const shown = faults.sort((a, b) => a.line - b.line).slice(0, MOST_FAULTS);
  const headline = `Nothing was ${undone}: ${counted(rows, "row is", "rows are")} bad.`;
  return new Refusal(400, [headline, ...shown.map(({ line, fault }) => `Line ${line}: ${fault}`)].join("\n"));
}
