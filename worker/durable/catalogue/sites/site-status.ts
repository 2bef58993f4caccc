// The columns of a site that its scans decide.

import { NO_SCORES, type ScoreColumns } from "../../../model/catalogue/grades.ts";
import { intervalMs } from "../../../model/catalogue/interval.ts";
import type { SiteStatus } from "../../../model/catalogue/site.ts";
import { type Grades, grade } from "../../../model/grades/grade.ts";
import type { Measurements } from "../../../model/grades/measure.ts";
import { CATEGORIES, type Category, perCategory } from "../../../model/rules/category.ts";
import { HOUR_MS } from "../../../model/time.ts";
import type { CatalogueDb } from "../db.ts";
import type { SiteRow } from "./site-row.ts";

/** At most this many sites are queued in one tick, or a large import would hold up the dashboard. */
const DUE_AT_ONCE = 500;

/**
 * Returns the sites whose scan is due, and moves each to its next time. That time is a whole number of
 * intervals after the last, so a schedule does not drift, and several missed times give only one scan.
 */
export function takeDueSites(db: CatalogueDb): number[] {
  const now = db.now();
  const query = "SELECT id, every, dueAt FROM sites WHERE dueAt <= ? ORDER BY dueAt LIMIT ?";
  const due = db.all<{ id: number; every: string; dueAt: number }>(query, now, DUE_AT_ONCE);
  for (const { id, every, dueAt } of due) {
    const interval = intervalMs(every);
    db.update("sites", ["id", id], { dueAt: now + interval - ((now - dueAt) % interval) });
  }
  return due.map(({ id }) => id);
}

export function markGraded(
  db: CatalogueDb,
  site: number,
  scan: number,
  result: ScoreColumns & Pick<SiteRow, "change" | "pages" | "standIn">,
): void {
  const status = { status: "graded", error: null, misses: 0, lastScan: scan };
  db.update("sites", ["id", site], { ...status, scan, scannedAt: db.now(), ...result });
}

/** The address that a scan began at, and the one that this redirected to. */
export interface ScanStart {
  url: string;
  landing: string;
}

/** Notes where a site's pages are, and the scheme that worked if none was typed. */
export function markStart(db: CatalogueDb, site: SiteRow, start: ScanStart): void {
  const url = site.guessed ? site.url.replace(/^https?:/, new URL(start.url).protocol) : site.url;
  const { origin } = new URL(start.landing);
  db.update("sites", ["id", site.id], { url, landing: origin === new URL(url).origin ? null : origin });
}

export function markRegraded(
  db: CatalogueDb,
  site: number,
  result: ScoreColumns & Pick<SiteRow, "change">,
): void {
  db.update("sites", ["id", site], result);
}

/** Returns how many scans in a row have now found the site unreachable. It keeps its earlier grades. */
export function markUngraded(
  db: CatalogueDb,
  site: SiteRow,
  scan: number,
  status: SiteStatus,
  error: string,
  standIn: string | null,
): number {
  const misses = status === "unreachable" ? site.misses + 1 : 0;
  db.update("sites", ["id", site.id], { status, error, standIn, misses, lastScan: scan });
  if (misses === 1) scanAgainSoon(db, site.id);
  return misses;
}

/** Bad news is checked within an hour if the site has a schedule, or a weekly site would be in doubt for a week. */
export function scanAgainSoon(db: CatalogueDb, site: number): void {
  db.run("UPDATE sites SET dueAt = ?1 WHERE id = ?2 AND dueAt > ?1", db.now() + HOUR_MS, site);
}

export function markUnscanned(db: CatalogueDb, site: number): void {
  const status = {
    status: "unscanned",
    error: null,
    standIn: null,
    misses: 0,
    lastScan: null,
    landing: null,
  };
  const latest = { scan: null, scannedAt: null, ...NO_SCORES, change: null, pages: null, broken: 0 };
  db.update("sites", ["id", site], { ...status, ...latest, normalisedGrades: null, baseline: null });
}

export function setBaseline(
  db: CatalogueDb,
  site: number,
  baseline: number | null,
  baselineScan: number | null,
): void {
  db.update("sites", ["id", site], { baseline, baselineScan });
}

export function countBroken(db: CatalogueDb, site: number): void {
  const broken =
    "SELECT count(*) FROM findings WHERE site = ?1 AND kind = 'broken' AND change != 'mended' AND aside IS NULL";
  db.run(`UPDATE sites SET broken = (${broken}) WHERE id = ?1`, site);
}

// A site's grades under the default profile, of which its normalised score is the weighted mean. They are stored as JSON.

const LACKING = "normalisedGrades IS NULL AND scan IS NOT NULL";

/** One of them, as SQL. */
export const normalisedGrade = (category: Category): string => `(normalisedGrades ->> '$.${category}')`;

export function readNormalisedGrades(stored: string | null): Grades {
  return stored === null ? perCategory(() => null) : JSON.parse(stored);
}

export function saveNormalisedGrades(db: CatalogueDb, site: number, measurements: Measurements): void {
  db.update("sites", ["id", site], { normalisedGrades: JSON.stringify(grade(measurements).grades) });
}

/** For a site that was graded by the default profile, they are the grades that it has. */
export function copyDefaultGrades(db: CatalogueDb): void {
  const own = CATEGORIES.map((category) => `'${category}', ${category}`).join(", ");
  db.run(
    `UPDATE sites SET normalisedGrades = json_object(${own})
     WHERE ${LACKING} AND (SELECT profile FROM scans WHERE scans.id = sites.scan) = 'default'`,
  );
}

export function lackingNormalisedGrades(db: CatalogueDb): { id: number; scan: number }[] {
  return db.all(`SELECT id, scan FROM sites WHERE ${LACKING}`);
}
