import { NO_SCORES, type ScoreColumns, scoresOf } from "../../../model/catalogue/grades.ts";
import type { ScanCause, ScanReport, ScanSummary } from "../../../model/catalogue/scan.ts";
import { dayOf, withScores } from "../../../model/catalogue/trend.ts";
import { grade, type Health } from "../../../model/grades/grade.ts";
import type { SiteMeasurements } from "../../../model/grades/measure.ts";
import type { HealthProfile } from "../../../model/grades/profiles.ts";
import { Refusal } from "../../../model/problem.ts";
import { iso } from "../../../model/time.ts";
import type { Scope } from "../../../model/url/scope.ts";
import type { Listing, Paging } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { siteRow } from "../sites/site-row.ts";
import type { ActiveScan } from "./sender.ts";

type StoredAsShown = "setAside" | "id" | "site" | "state" | "cause" | "profile" | "pages" | "stop" | "error";

interface ScanRow extends Pick<ScanSummary, StoredAsShown>, ScoreColumns {
  createdAt: number;
  endedAt: number | null;
  new: number | null;
  mended: number;
  standing: number;
  job: string | null;
  formerUrl: string | null;
  gradeVersion: number | null;
  /** 1 if the scan before was graded by another version. */
  newGradeVersion: number;
}

/** What explains a scan's grades. It holds the profile as it was, so later edits change nothing. */
export interface StoredReport {
  measurements: Omit<SiteMeasurements, "pages">;
  profile: HealthProfile;
  /** By check: how many pages failed it in the scan before. */
  before: Record<string, number>;
  notes: string[];
  /** The rules whose findings the scan sent in full. Scans of the first release lack this. */
  rules?: string[];
  /** The keys of the gaps that hide none of the open findings, and since when another gap has hidden part of the site. */
  gaps?: string[];
  gapSince?: number;
  /** What the scan took for the site, which its rechecks must too. */
  scope?: Scope | null;
  /** The crawl options that decide what a scan sees. */
  options?: Record<string, unknown>;
  /** The rules of which it could not see some earlier findings. */
  unknown?: string[];
  /** How many scans in a row, up to this one, met a stand-in for a part of the site. */
  standInScans?: number;
  /** The ids of what was set aside when its grades were made. */
  setAside?: number[];
}

export type ScanName = number | "latest";

export function scanRow(db: CatalogueDb, site: number, name: ScanName): ScanRow {
  const id = name === "latest" ? siteRow(db, site).scan : name;
  const scan = db.first<ScanRow>("SELECT * FROM scans WHERE id = ? AND site = ?", id, site);
  if (!scan)
    throw new Refusal(404, `Site ${site} has no ${name === "latest" ? "graded scan yet" : `scan ${name}`}.`);
  return scan;
}

export function listScans(db: CatalogueDb, site: number, paging: Paging): Listing<ScanSummary> {
  siteRow(db, site);
  return db.list({ table: "scans", filters: [["site = ?", site]], order: "id DESC" }, paging, toScan);
}

export function scanReport(db: CatalogueDb, site: number, name: ScanName): ScanReport {
  const scan = scanRow(db, site, name);
  const report = storedReport(db, scan.id);
  const checks = report && healthOf(report).checks;
  return {
    ...toScan(scan),
    checks: checks?.map((check) => ({ ...check, failedBefore: report?.before[check.id] ?? null })) ?? null,
    notes: report?.notes ?? [],
  };
}

/** The name of the Durable Object that holds a graded scan's crawl. */
export function crawlOf(db: CatalogueDb, site: number, name: ScanName): string {
  const { id, state, job } = scanRow(db, site, name);
  if (state !== "done")
    throw new Refusal(409, `Scan ${id} is ${state}. Only one that is done has pages to show.`);
  if (!job) throw new Refusal(404, `The pages of scan ${id} are no longer kept. Scan the site again.`);
  return job;
}

export function storedReport(db: CatalogueDb, scan: number | null): StoredReport | undefined {
  return db.json("SELECT report FROM reports WHERE scan = ?", scan);
}

export function healthOf({ measurements, profile }: StoredReport): Health {
  return grade(measurements, profile);
}

export function toScan(row: ScanRow): ScanSummary {
  const { id, site, state, cause, profile, pages, stop, mended, standing, error } = row;
  return {
    id,
    site,
    state,
    cause,
    createdAt: iso(row.createdAt),
    endedAt: iso(row.endedAt),
    ...scoresOf(row),
    profile,
    pages,
    stop,
    findings: row.new === null ? null : { new: row.new, mended, standing },
    setAside: row.setAside,
    error,
    formerUrl: row.formerUrl,
    gradeVersion: state === "done" ? (row.gradeVersion ?? 1) : null,
    newGradeVersion: row.newGradeVersion === 1,
    hasCrawl: state === "done" && row.job !== null,
  };
}

const KEPT_REPORTS = 10;

/** Adds a queued scan for each site that `where` selects. Their ids are all those above the one that is returned. */
export function addScans(db: CatalogueDb, cause: ScanCause, where: string, ...values: unknown[]): number {
  const last = db.number("SELECT max(id) FROM scans");
  const rows = `SELECT s.id, 'queued', ?, ? FROM sites s WHERE ${where} ORDER BY s.id`;
  db.run(`INSERT INTO scans (site, state, cause, createdAt) ${rows}`, cause, db.now(), ...values);
  return last;
}

export function updateScan(db: CatalogueDb, scan: number, change: Partial<ScanRow>): void {
  db.update("scans", ["id", scan], change);
}

/** Takes their jobs from the scans that `where` selects. A later tick deletes the jobs. */
export function discardJobs(db: CatalogueDb, where: string, ...values: unknown[]): void {
  db.run(
    `INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE job IS NOT NULL AND ${where}`,
    ...values,
  );
  db.run(`UPDATE scans SET job = NULL WHERE job IS NOT NULL AND ${where}`, ...values);
}

export function markJobDeleted(db: CatalogueDb, job: string): void {
  db.run("DELETE FROM discards WHERE job = ?", job);
}

/** `earlier` is the report of the scan before, if the two compare. Its pages are counted by the later one's thresholds. */
export function addReport(
  db: CatalogueDb,
  { site, scan }: ActiveScan,
  report: Omit<StoredReport, "before">,
  earlier: StoredReport | undefined,
): void {
  const checks = earlier ? healthOf({ ...earlier, profile: report.profile }).checks : [];
  const before = Object.fromEntries(checks.map(({ id, failed }) => [id, failed]));
  db.run("INSERT INTO reports VALUES (?, ?, ?)", scan, site, JSON.stringify({ ...report, before }));
}

/** For a scan that was graded again. The pages that this made pass or fail are counted so for the scan before too. */
export function replaceReport(
  db: CatalogueDb,
  scan: number,
  earlier: StoredReport,
  later: StoredReport,
): void {
  const failedEarlier = new Map(healthOf(earlier).checks.map(({ id, failed }) => [id, failed]));
  const before = { ...earlier.before };
  for (const { id, failed } of healthOf(later).checks) {
    const count = before[id];
    if (count !== undefined) before[id] = Math.max(0, count + failed - (failedEarlier.get(id) ?? failed));
  }
  db.update("reports", ["scan", scan], { report: JSON.stringify({ ...later, before }) });
}

export function extendTrend(db: CatalogueDb, site: number, scores: ScoreColumns): void {
  const [series] = db.column<ArrayBuffer>("SELECT series FROM trends WHERE site = ?", site);
  const extended = withScores(new Uint8Array(series ?? []), dayOf(db.now()), scores);
  db.run("INSERT OR REPLACE INTO trends VALUES (?, ?)", site, extended);
}

/** Marks a site's scans as those of an address that it no longer has. From today they count for nothing. */
export function closeHistory(db: CatalogueDb, site: number, formerUrl: string): void {
  db.run("UPDATE scans SET formerUrl = ? WHERE site = ? AND formerUrl IS NULL", formerUrl, site);
  db.run("DELETE FROM fixes WHERE site = ?", site);
  db.run("DELETE FROM pagespeed WHERE site = ?", site);
  db.run("DELETE FROM landmarks WHERE site = ?", site);
  extendTrend(db, site, NO_SCORES);
}

/** Drops the crawls and reports of a site's older scans. Their grades are kept for ever. */
export function pruneScans(db: CatalogueDb, site: number): void {
  const kept = db.settings.SITELUME_KEPT_CRAWLS;
  const oldCrawls =
    "SELECT id FROM scans WHERE site = ? AND job IS NOT NULL ORDER BY id DESC LIMIT -1 OFFSET ?";
  discardJobs(db, `id IN (${oldCrawls})`, site, kept);
  const oldReports = "SELECT scan FROM reports WHERE site = ? ORDER BY scan DESC LIMIT -1 OFFSET ?";
  db.run(`DELETE FROM reports WHERE scan IN (${oldReports})`, site, Math.max(KEPT_REPORTS, kept));
}
