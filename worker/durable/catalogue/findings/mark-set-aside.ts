// A finding that is set aside keeps its row, so that scans go on seeing it and it is not new when it comes back.

import { type Cover, coverFinder } from "../../../model/catalogue/set-aside.ts";
import type { CatalogueDb } from "../db.ts";
import { coversOf } from "../set-aside/covers.ts";
import { siteRow } from "../sites/site-row.ts";
import { countBroken } from "../sites/site-status.ts";
import { keptFindings } from "./findings.ts";
import { resumeRechecks } from "./rechecks.ts";

/** Gives each finding that a cover may mean the id of what now sets it aside, and ends its rechecks. */
export function markSetAside(db: CatalogueDb, site: number, cover: Cover): void {
  const coverOf = coverFinder(coversOf(db, site));
  const marks: [id: number, aside: number][] = [];
  for (const { id, aside, goneAt, finding } of keptFindings(db, site, cover)) {
    const found = goneAt === null && coverOf(finding);
    if (found && found.id !== aside) marks.push([id, found.id]);
  }
  for (const [id, aside] of marks) db.update("findings", ["id", id], { aside, dueAt: null });
  countBroken(db, site);
}

/** Such a finding is not new, and the points that it costs again are no fall. Something else may still set it aside. */
export function bringFindingsBack(db: CatalogueDb, site: number, kind: string, aside: number): void {
  db.run(
    `UPDATE findings SET aside = NULL, newIn = NULL, change = iif(change = 'new', 'standing', change)
     WHERE site = ? AND kind = ? AND aside = ?`,
    site,
    kind,
    aside,
  );
  markSetAside(db, site, { kind, shape: "kind", subject: "" });
  if (!siteRow(db, site).archived) resumeRechecks(db, site);
}

export function countSetAside(db: CatalogueDb, site: number): number {
  return db.number(
    "SELECT count(*) FROM findings WHERE site = ? AND aside IS NOT NULL AND change != 'mended'",
    site,
  );
}
