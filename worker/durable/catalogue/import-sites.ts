import { decode } from "../../crawl/parse/text.ts";
import type { Imported } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import { batches } from "./batches.ts";
import type { CatalogueDb } from "./db.ts";
import {
  changed,
  entryOf,
  insertSites,
  isSame,
  type NewSite,
  type SiteChange,
  sitesWithKeys,
  updateSite,
} from "./edit-sites.ts";
import { type LineFault, readSiteTable, type SiteLine } from "./read-sites.ts";
import { familyFaults } from "./sites/families.ts";
import { listProfiles, profileFault, profileNamed } from "./sites/profiles.ts";
import type { SiteEntry } from "./sites/site-row.ts";

const MOST_FAULTS = 1000;

interface Move {
  id: number;
  line: number;
  parent: string | null;
  isFound: number;
}

export interface Upload {
  bytes: Uint8Array;
  type: string;
}

/** Throws if any line is bad, which undoes the rest. It takes bytes, since rows would outgrow a message. */
export function importSites(db: CatalogueDb, { bytes, type }: Upload): Imported {
  const { lines, faults, ignored } = readSiteTable(decode(bytes, type).text);
  const lastId = db.number("SELECT max(id) FROM sites");
  const updated = new Set<number>();
  const profiles = new Set(listProfiles(db).map(({ name }) => name));
  function* fresh(): Generator<SiteEntry> {
    for (const batch of batches(lines)) {
      const known = sitesWithKeys(
        db,
        batch.map(({ key }) => key),
      );
      for (const { line, key, site } of batch) {
        const fault = site.profile && !profiles.has(site.profile) && profileFault(db, site.profile);
        if (fault) faults.push([line, fault]);
        const old = known.get(key);
        const entry = old ? changed(old, site) : entryOf(site);
        if (!old) yield entry;
        if (!old || isSame(old, entry)) continue;
        updateSite(db, old, entry);
        updated.add(old.id);
      }
    }
  }
  const created = insertSites(db, fresh());

  // A parent may stand below its versions, and families are judged only once all have moved.
  const moved = new Map<number, number>();
  for (const { id, line, parent, isFound } of adopt(db, lines)) {
    if (!isFound) faults.push([line, `Its parent, ${parent}, is in neither this file nor the catalogue.`]);
    if (id <= lastId) updated.add(id);
    moved.set(id, line);
  }
  for (const { id, fault } of familyFaults(db, [...moved.keys()])) faults.push([moved.get(id) ?? 0, fault]);
  if (faults.length > 0) throw refusalOf(faults);
  return { created, updated: updated.size, unchanged: lines.length - created - updated.size, ignored };
}

/** Gives sites the parents that their lines name, and tells of those whose parent was another. */
function* adopt(db: CatalogueDb, lines: SiteLine[]): Generator<Move> {
  const named = lines.flatMap(({ line, key, parent }) => (parent === undefined ? [] : [[line, key, parent]]));
  for (const batch of batches(named)) {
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

/** Makes a site of each address that has none, and says how many that was. */
export function pasteSites(db: CatalogueDb, targets: NewSite["url"][], shared: SiteChange): number {
  if (shared.profile) profileNamed(db, shared.profile);
  return insertSites(
    db,
    targets.map((url) => entryOf({ ...shared, url })),
  );
}

function refusalOf(faults: LineFault[]): Refusal {
  const rows = new Set(faults.map(([line]) => line)).size;
  const shown = faults.sort(([a], [b]) => a - b).slice(0, MOST_FAULTS);
  const headline = `Nothing was imported: ${rows === 1 ? "1 row is" : `${rows.toLocaleString("en")} rows are`} bad.`;
  return new Refusal(
    400,
    [headline, ...shown.map(([line, message]) => `Line ${line}: ${message}`)].join("\n"),
  );
}
