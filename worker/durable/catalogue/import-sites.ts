import type { Imported } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import type { CatalogueDb } from "./db.ts";
import { applyEdit } from "./edit-sites.ts";
import { familyFaults, type ParentLine, setParents } from "./sites/families.ts";
import type { NewSite } from "./sites/inputs.ts";
import { listProfiles, profileFault } from "./sites/profiles.ts";
import { entryOf, isSameEntry, type SiteEntry, withChange } from "./sites/site-entry.ts";
import { insertSites, sitesWithKeys } from "./sites/write-sites.ts";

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
  if (faults.length > 0) throw refusalOf(faults);
  return { created, updated: updated.size, unchanged: total - created - updated.size };
}

function refusalOf(faults: BadLine[]): Refusal {
  const rows = new Set(faults.map(({ line }) => line)).size;
  const shown = faults.sort((a, b) => a.line - b.line).slice(0, MOST_FAULTS);
  const headline = `Nothing was imported: ${rows === 1 ? "1 row is" : `${rows.toLocaleString("en")} rows are`} bad.`;
  return new Refusal(400, [headline, ...shown.map(({ line, fault }) => `Line ${line}: ${fault}`)].join("\n"));
}
