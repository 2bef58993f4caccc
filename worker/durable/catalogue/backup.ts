import { intervalMs } from "../../model/catalogue/interval.ts";
import type { ScanCause } from "../../model/catalogue/scan.ts";
import type { Restored } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import { batches } from "../batches.ts";
import type { CatalogueDb } from "./db.ts";
import { reapplySetAsides } from "./edit-set-aside.ts";
import { discardJobs } from "./history/scans.ts";
import { enqueue } from "./scheduler/queue.ts";
import { keepingShares } from "./shares/shares.ts";
import { upgradeData } from "./upgrade.ts";

/** The version rises with each release that changes the tables. */
export const BACKUP_HEADER = { format: "sitelume-catalogue", version: 8 } as const;
const ROWS_AT_ONCE = 1000;
const AMONG = "NOT s.archived AND s.id IN (SELECT value FROM json_each(?))";

/** Each table, with its key, comes after those it refers to. Crawls and secrets stay on their server, and the queue is made anew from the scans. */
const TABLES: Record<string, string> = {
  profiles: "name",
  sites: "id",
  listed_urls: "site, line",
  logins: "site",
  offers: "id",
  scans: "id",
  reports: "scan",
  trends: "site",
  landmarks: "site",
  set_asides: "id",
  findings: "id",
  finding_details: "finding",
  fixes: "site, checkId",
  alerts: "id",
  incidents: "site",
  pagespeed: "site",
  audits: "id",
  audit_sites: "audit, site",
  audit_matches: "audit, site, scan, place",
  audit_days: "audit, day",
};
export const BACKUP_TABLES = Object.keys(TABLES);

/** The column by which a table refers to another. */
const PARENTS: Record<string, string> = { site: "sites", audit: "audits", finding: "findings" };

/** Some rows of a table, with blobs in hexadecimal. */
export interface BackupPart {
  table: string;
  columns: string[];
  rows: unknown[][];
}

/** The next rows of a table after the key `after`, and the key of the last of them. Undefined at the table's end. */
export function backupPart(
  db: CatalogueDb,
  table: string,
  after?: unknown[],
): { line: string; last: unknown[] } | undefined {
  const key = TABLES[table] ?? "";
  const columns = columnsOf(db, table);
  const cells = columns.map((column) =>
    column === "series" ? "hex(series)" : column === "job" ? "NULL" : column,
  );
  const beyond = after ? `(${key}) > (${after.map(() => "?").join(", ")})` : "1";
  const query = `SELECT ${cells.join(", ")} FROM ${table} WHERE ${beyond} ORDER BY ${key}`;
  const [rows] = batches(db.sql.exec(`${query} LIMIT ${ROWS_AT_ONCE}`, ...(after ?? [])).raw());
  if (!rows) return undefined;
  const last = key.split(", ").map((column) => rows.at(-1)?.[columns.indexOf(column)]);
  return { line: JSON.stringify({ table, columns, rows } satisfies BackupPart), last };
}

/** Parts are set aside until the last has come, so a backup that is cut short changes nothing. */
export function beginRestore(db: CatalogueDb, replace: boolean): string {
  assertMayRestore(db, replace);
  db.run(
    "CREATE TABLE IF NOT EXISTS restoring (restore TEXT NOT NULL, name TEXT NOT NULL, columns TEXT NOT NULL, rows TEXT NOT NULL)",
  );
  // SQLite drops no table while a query is unfinished, as the one for a part of a backup may be.
  db.run("DELETE FROM restoring");
  const restore = crypto.randomUUID();
  db.run("INSERT INTO restoring VALUES (?, '', '[]', '[]')", restore);
  return restore;
}

export function stageRestore(db: CatalogueDb, restore: string, { table, columns, rows }: BackupPart): void {
  assertCurrent(db, restore);
  const known = BACKUP_TABLES.includes(table) ? columnsOf(db, table) : [];
  if (columns.length === 0 || !columns.every((column) => known.includes(column)))
    throw new Refusal(400, "The backup holds a table that this version of sitelume does not know.");
  const part = [restore, table, JSON.stringify(columns), JSON.stringify(rows)];
  db.run("INSERT INTO restoring VALUES (?, ?, ?, ?)", ...part);
}

export function finishRestore(db: CatalogueDb, restore: string, replace: boolean): Restored {
  assertCurrent(db, restore);
  assertMayRestore(db, replace);
  discardJobs(db, "true");
  keepingShares(db, () => replaceTables(db));
  // The catalogue went on working while the backup was written, so some rows may refer to others that it lacks.
  db.run("DELETE FROM findings WHERE id NOT IN (SELECT finding FROM finding_details)");
  db.run("DELETE FROM reports WHERE scan NOT IN (SELECT id FROM scans)");
  db.run("UPDATE sites SET parent = NULL WHERE parent NOT IN (SELECT id FROM sites)");
  db.run("UPDATE audit_sites SET pending = 0, error = 'A restore interrupted the search.' WHERE pending");
  reapplySetAsides(db);
  requeueUnfinished(db);
  requeueMissed(db);
  return {
    sites: db.number("SELECT count(*) FROM sites"),
    scans: db.number("SELECT count(*) FROM scans WHERE endedAt IS NOT NULL"),
  };
}

function replaceTables(db: CatalogueDb): void {
  for (const table of ["queue", "secrets", ...BACKUP_TABLES.toReversed()]) db.run(`DELETE FROM ${table}`);
  for (const table of BACKUP_TABLES) {
    const parts = db.all<{ id: number; columns: string }>(
      "SELECT rowid AS id, columns FROM restoring WHERE name = ?",
      table,
    );
    for (const { id, columns } of parts) copyPart(db, table, JSON.parse(columns), id);
  }
  db.run("DELETE FROM restoring");
  upgradeData(db);
}

/** Scans that ran or waited begin again. They get new ids, since findings may name the old ones. */
function requeueUnfinished(db: CatalogueDb): void {
  const unfinished = db.all<{ cause: ScanCause; sites: string }>(
    "SELECT cause, json_group_array(site) AS sites FROM scans WHERE endedAt IS NULL GROUP BY cause",
  );
  db.run("DELETE FROM scans WHERE endedAt IS NULL");
  for (const { cause, sites } of unfinished) enqueue(db, cause, AMONG, sites);
}

/** Earlier versions left unfinished scans out. Their sites have had no scan since they were last due. */
function requeueMissed(db: CatalogueDb): void {
  const scheduled = db.all<{ id: number; every: string; dueAt: number; endedAt: number | null }>(
    `SELECT id, every, dueAt, (SELECT max(endedAt) FROM scans WHERE site = s.id) AS endedAt
     FROM sites s WHERE dueAt > ?`,
    db.now(),
  );
  const missed = scheduled.filter(({ every, dueAt, endedAt }) => (endedAt ?? 0) < dueAt - intervalMs(every));
  enqueue(db, "schedule", AMONG, JSON.stringify(missed.map(({ id }) => id)));
}

function copyPart(db: CatalogueDb, table: string, columns: string[], id: number): void {
  const cells = columns.map((column, at) =>
    column === "series" ? `unhex(value ->> ${at})` : `value ->> ${at}`,
  );
  const owned = columns.flatMap((column, at) =>
    PARENTS[column] ? [`value ->> ${at} IN (SELECT id FROM ${PARENTS[column]})`] : [],
  );
  const rows = "json_each((SELECT rows FROM restoring WHERE rowid = ?))";
  try {
    db.run(
      `INSERT INTO ${table} (${columns.join(", ")}) SELECT ${cells.join(", ")} FROM ${rows} WHERE ${owned.join(" AND ") || "1"}`,
      id,
    );
  } catch (error) {
    if (!/SQLITE_(CONSTRAINT|MISMATCH)/.test(String(error))) throw error;
    throw new Refusal(400, `The backup's ${table} are damaged. Nothing was restored.`);
  }
}

function columnsOf(db: CatalogueDb, table: string): string[] {
  return db.sql.exec(`SELECT * FROM ${table} LIMIT 0`).columnNames;
}

function assertMayRestore(db: CatalogueDb, replace: boolean): void {
  if (!replace && db.number("SELECT EXISTS (SELECT 1 FROM sites)"))
    throw new Refusal(
      409,
      "The catalogue has sites, which a restore would delete. Add ?replace=true to go ahead.",
    );
}

function assertCurrent(db: CatalogueDb, restore: string): void {
  const isStaging = db.number("SELECT count(*) FROM sqlite_master WHERE name = 'restoring'") > 0;
  if (!isStaging || db.column("SELECT restore FROM restoring LIMIT 1")[0] !== restore)
    throw new Refusal(409, "Another restore has begun since this one did.");
}
