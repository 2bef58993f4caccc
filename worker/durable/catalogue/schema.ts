import { SECRETS_TABLE } from "../secret-store.ts";

const SCORES = `score INTEGER, normalised INTEGER, links INTEGER, accessibility INTEGER,
  discoverability INTEGER, performance INTEGER, freshness INTEGER`;
const OF_SITE = "site INTEGER NOT NULL REFERENCES sites ON DELETE CASCADE";
const OF_SEARCH = "audit INTEGER NOT NULL REFERENCES audits ON DELETE CASCADE";

/**
 * The catalogue's tables. Each step takes one version to the next. Times are milliseconds since 1970.
 * Apart from a restore, each table is written by one folder only:
 *
 *   sites/      sites, listed_urls, offers, profiles
 *   history/    scans, reports, trends, fixes, landmarks, pagespeed, discards
 *   scheduler/  queue
 *   findings/   findings, finding_details, sightings
 *   searches/   audits, audit_sites, audit_matches, audit_days
 *   alerts/     alerts, incidents
 *   shares/     shares
 *   logins/     logins
 *   set-aside/  set_asides, regrades
 */
export const CATALOGUE_SCHEMA = [
  `CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
   CREATE TABLE profiles (name TEXT PRIMARY KEY, profile TEXT NOT NULL) WITHOUT ROWID;

   -- The columns from 'scan' on are a copy of the latest graded scan, so that lists read one table.
   -- 'baseline' is the normalised score that a fall is measured from.
   CREATE TABLE sites (
     id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, url TEXT NOT NULL, guessed INTEGER NOT NULL,
     name TEXT NOT NULL, owner TEXT COLLATE NOCASE, tags TEXT NOT NULL, profile TEXT NOT NULL, every TEXT,
     reach TEXT NOT NULL, locale TEXT COLLATE NOCASE, parent INTEGER, options TEXT NOT NULL, archived INTEGER NOT NULL,
     words TEXT NOT NULL, createdAt INTEGER NOT NULL, dueAt INTEGER, listed INTEGER,
     status TEXT NOT NULL DEFAULT 'unscanned', misses INTEGER NOT NULL DEFAULT 0, error TEXT, lastScan INTEGER,
     scan INTEGER, scannedAt INTEGER, ${SCORES},
     change INTEGER, pages INTEGER, broken INTEGER NOT NULL DEFAULT 0, baseline INTEGER);
   CREATE INDEX sites_due ON sites (dueAt) WHERE dueAt IS NOT NULL;
   CREATE INDEX sites_by_parent ON sites (parent) WHERE parent IS NOT NULL;
   CREATE TABLE listed_urls (${OF_SITE}, line INTEGER NOT NULL, url TEXT NOT NULL, PRIMARY KEY (site, line)) WITHOUT ROWID;
   CREATE TABLE offers (
     id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, ${OF_SITE}, url TEXT NOT NULL, via TEXT NOT NULL,
     locale TEXT, dismissed INTEGER NOT NULL DEFAULT 0);
   CREATE INDEX offers_by_site ON offers (site);

   -- 'job' names the Durable Object that holds a scan's crawl, for as long as one does.
   CREATE TABLE scans (
     id INTEGER PRIMARY KEY AUTOINCREMENT, ${OF_SITE}, state TEXT NOT NULL, cause TEXT NOT NULL,
     createdAt INTEGER NOT NULL, endedAt INTEGER, ${SCORES}, profile TEXT, pages INTEGER NOT NULL DEFAULT 0, stop TEXT,
     new INTEGER, mended INTEGER, standing INTEGER, error TEXT, job TEXT);
   CREATE INDEX scans_by_site ON scans (site);
   CREATE TABLE reports (scan INTEGER PRIMARY KEY, ${OF_SITE}, report TEXT NOT NULL);
   CREATE INDEX reports_by_site ON reports (site);
   CREATE TABLE trends (site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE, series BLOB NOT NULL);
   CREATE TABLE discards (job TEXT PRIMARY KEY) WITHOUT ROWID;

   -- A row for each scan that runs or waits. See QueueEntry. The column 'audits' is not used.
   CREATE TABLE queue (
     site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE, scan INTEGER NOT NULL UNIQUE, place INTEGER NOT NULL,
     running INTEGER NOT NULL DEFAULT 0, since INTEGER NOT NULL, turns INTEGER NOT NULL DEFAULT 0,
     audits TEXT NOT NULL DEFAULT '[]', pending INTEGER NOT NULL DEFAULT 0, progress TEXT, progressAt INTEGER,
     downSince INTEGER, heals INTEGER NOT NULL DEFAULT 0, trouble TEXT);
   CREATE INDEX queue_in_order ON queue (running, place);

   -- See FindingRow. The long values are in finding_details, so that sorting never reads them.
   CREATE TABLE findings (
     id INTEGER PRIMARY KEY AUTOINCREMENT, ${OF_SITE}, kind TEXT NOT NULL, url TEXT NOT NULL, rank INTEGER NOT NULL,
     change TEXT NOT NULL, state TEXT, seen INTEGER NOT NULL, firstSeenAt INTEGER NOT NULL, goneAt INTEGER, dueAt INTEGER);
   CREATE UNIQUE INDEX findings_by_site ON findings (site, kind, url);
   CREATE INDEX findings_due ON findings (dueAt) WHERE dueAt IS NOT NULL;
   CREATE INDEX findings_watched ON findings (url) WHERE dueAt IS NOT NULL;
   CREATE TABLE finding_details (
     finding INTEGER PRIMARY KEY REFERENCES findings ON DELETE CASCADE, item TEXT NOT NULL, watch TEXT);
   CREATE TABLE fixes (
     ${OF_SITE}, checkId TEXT NOT NULL, category TEXT NOT NULL, gain REAL NOT NULL, PRIMARY KEY (site, checkId)) WITHOUT ROWID;

   CREATE TABLE alerts (
     id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, delivery TEXT NOT NULL,
     tries INTEGER NOT NULL DEFAULT 0, dueAt INTEGER, error TEXT, event TEXT NOT NULL);
   CREATE INDEX alerts_due ON alerts (dueAt) WHERE dueAt IS NOT NULL;
   CREATE TABLE pagespeed (site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE, day INTEGER NOT NULL, scores TEXT NOT NULL);

   CREATE TABLE audits (
     id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, search TEXT NOT NULL, sites TEXT NOT NULL,
     saved INTEGER NOT NULL, createdAt INTEGER NOT NULL, ranAt INTEGER NOT NULL);
   CREATE TABLE audit_sites (
     ${OF_SEARCH}, ${OF_SITE}, pending INTEGER NOT NULL DEFAULT 0, scan INTEGER, searchedAt INTEGER,
     pages INTEGER NOT NULL DEFAULT 0, matches INTEGER NOT NULL DEFAULT 0, error TEXT, PRIMARY KEY (audit, site)) WITHOUT ROWID;
   CREATE INDEX audit_sites_by_site ON audit_sites (site);
   CREATE TABLE audit_matches (
     ${OF_SEARCH}, ${OF_SITE}, scan INTEGER NOT NULL, place INTEGER NOT NULL, item TEXT NOT NULL,
     PRIMARY KEY (audit, site, scan, place));
   CREATE INDEX audit_matches_by_site ON audit_matches (site, scan);
   CREATE TABLE audit_days (
     ${OF_SEARCH}, day INTEGER NOT NULL, pages INTEGER NOT NULL, matches INTEGER NOT NULL, PRIMARY KEY (audit, day)) WITHOUT ROWID;`,

  `-- Every page can have findings, so their lists are filtered and sorted without reading the table.
   CREATE INDEX findings_listed ON findings (site, kind, change, rank, state);`,

  `-- 'partial' says why a search did not cover its whole site. upgrade.ts fills both columns.
   ALTER TABLE sites ADD COLUMN normalisedGrades TEXT;
   ALTER TABLE audit_sites ADD COLUMN partial TEXT;`,

  `-- 'formerUrl' is the address that a scan read, if its site has since got another. See also write-sites.ts.
   ALTER TABLE scans ADD COLUMN formerUrl TEXT;
   ALTER TABLE sites ADD COLUMN ownerKey TEXT NOT NULL DEFAULT '';`,

  `-- See write-sites.ts.
   ALTER TABLE sites ADD COLUMN tagKeys TEXT NOT NULL DEFAULT '[]';`,

  `-- Scans that were graded before this have no 'gradeVersion', which means 1. See history/scans.ts.
   ALTER TABLE scans ADD COLUMN gradeVersion INTEGER;
   ALTER TABLE scans ADD COLUMN newGradeVersion INTEGER NOT NULL DEFAULT 0;`,

  `-- A row of an index is billed too, so one index both finds a finding and lists it. See also close-findings.ts.
   DROP INDEX findings_by_site;
   DROP INDEX findings_listed;
   CREATE INDEX findings_by_site ON findings (site, kind, url, rank, change, state, seen);
   CREATE TABLE sightings (scan INTEGER NOT NULL REFERENCES queue (scan) ON DELETE CASCADE, findings TEXT NOT NULL);`,

  `-- See scan-before.ts, SiteRow and FindingRow.
   CREATE TABLE landmarks (site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE, pages TEXT NOT NULL);
   ALTER TABLE sites ADD COLUMN standIn TEXT;
   ALTER TABLE sites ADD COLUMN baselineScan INTEGER;
   ALTER TABLE findings ADD COLUMN newIn INTEGER;`,

  `-- 'dueAt' is when its findings come back. A finding's 'aside' names one of these, and a scan's 'setAside' counts them.
   CREATE TABLE set_asides (
     id INTEGER PRIMARY KEY AUTOINCREMENT, ${OF_SITE}, kind TEXT NOT NULL, shape TEXT NOT NULL, subject TEXT NOT NULL,
     excepted TEXT, reason TEXT NOT NULL, createdAt INTEGER NOT NULL, dueAt INTEGER, UNIQUE (site, kind, shape, subject));
   CREATE INDEX set_asides_due ON set_asides (dueAt) WHERE dueAt IS NOT NULL;
   CREATE TABLE regrades (site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE, dueAt INTEGER NOT NULL);
   ALTER TABLE scans ADD COLUMN setAside INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE findings ADD COLUMN aside INTEGER;
   DROP INDEX findings_by_site;
   CREATE INDEX findings_by_site ON findings (site, kind, url, rank, change, state, seen, aside);`,

  `-- A share is of an owner or of a site. See also share-key.ts and Incident.
   CREATE TABLE shares (
     id INTEGER PRIMARY KEY AUTOINCREMENT, seed TEXT NOT NULL, createdAt INTEGER NOT NULL,
     owner TEXT, ownerKey TEXT UNIQUE, site INTEGER UNIQUE REFERENCES sites ON DELETE CASCADE);
   CREATE TABLE incidents (site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE, incidents TEXT NOT NULL);`,

  `-- See LoginRow. The credentials themselves are in 'secrets', which no backup holds.
   CREATE TABLE logins (
     site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE, options TEXT NOT NULL, secret TEXT NOT NULL,
     privatePages TEXT NOT NULL DEFAULT '[]', error TEXT, failures INTEGER NOT NULL DEFAULT 0);
   ${SECRETS_TABLE}`,

  `-- See markStart().
   ALTER TABLE sites ADD COLUMN landing TEXT;`,
];
