import type { Options } from "../../../crawl/options/options.ts";
import { rechecked, recheckedInVain, recheckIntervalMs } from "../../../model/catalogue/watch.ts";
import { append, groupBy } from "../../../model/lists.ts";
import { hostOf, isOnSite, type Scope } from "../../../model/url/scope.ts";
import type { ListedFinding } from "../../jobs/results/finding-list.ts";
import { alertConfirmed, judgeFall } from "../alerts/alerts.ts";
import type { CatalogueDb } from "../db.ts";
import { type StoredLogin, storedLogin } from "../logins/logins.ts";
import { crawlOptionsOf, siteRow } from "../sites/site-row.ts";
import { countBroken } from "../sites/site-status.ts";
import { FINDINGS, type FindingRow, recheckRules, saveWatch, watchOf } from "./findings.ts";

const RECHECKS_AT_ONCE = 100;

export interface DueLink {
  url: string;
  scope: Scope | null;
  /** A page that links to it, and the text of that link. */
  referrer?: string;
  text?: string;
}

/** URLs to ask for again, as a site with these options would. */
export interface RecheckBatch {
  options: Options;
  /** The same options as stored JSON. An answer applies only to the sites that have these options. */
  siteOptions: string;
  /** Each URL once, with the scope of a site that links to it. */
  links: DueLink[];
  /** A site with a login has a batch of its own. */
  login?: StoredLogin & { site: number; url: string };
}

export interface RecheckResult extends DueLink {
  siteOptions: string;
  /** An answer that was got with a site's login applies to that site alone, and no other answer does. */
  loggedInAs?: number;
  /** The URL, and those that it redirected to. */
  hops: string[];
  /** Null if the answer proves nothing, as a 403 or a timeout does. */
  ok: boolean | null;
  message: string;
}

interface DueRow {
  url: string;
  site: number;
  options: string;
  referrer: string | null;
  text: string | null;
  loggedInAs: number | null;
}

const LOGGED_IN_AS = "(SELECT l.site FROM logins l WHERE l.site = s.id)";

export function dueRechecks(db: CatalogueDb): RecheckBatch[] {
  const due = db.all<DueRow>(
    `SELECT f.url, site, options, item ->> '$.from[0].url' AS referrer, item ->> '$.from[0].text' AS text,
       ${LOGGED_IN_AS} AS loggedInAs FROM ${FINDINGS}
     JOIN sites s ON s.id = f.site WHERE f.dueAt <= ? ORDER BY f.dueAt LIMIT ?`,
    db.now(),
    RECHECKS_AT_ONCE,
  );
  const batches = groupBy(due, ({ options, loggedInAs }) => `${loggedInAs} ${options}`);
  return Array.from(batches.values(), (rows) => batchOf(db, rows));
}

function batchOf(db: CatalogueDb, rows: DueRow[]): RecheckBatch {
  const { site = 0, options = "{}" } = rows[0] ?? {};
  const login = storedLogin(db, site);
  const distinct = new Map(rows.map((row) => [row.url, row])).values();
  return {
    options: crawlOptionsOf(db, options),
    siteOptions: options,
    links: Array.from(distinct, ({ url, site, referrer, text }) => ({
      url,
      scope: scopeOfSite(db, site),
      referrer: referrer ?? undefined,
      text: text ?? undefined,
    })),
    login: login && { ...login, site, url: siteRow(db, site).url },
  };
}

/** An answer also counts for the other sites whose recheck of that URL is nearly due, since locale versions share their broken links. */
export function recordRechecks(db: CatalogueDb, results: RecheckResult[]): void {
  const now = db.now();
  const rules = recheckRules(db);
  const touched = new Set<number>();
  const confirmed = new Map<number, ListedFinding[]>();
  for (const { siteOptions, loggedInAs = null, url, scope, hops, ok, message } of results) {
    const rows = db.all<FindingRow>(
      `SELECT f.*, item, watch FROM ${FINDINGS} JOIN sites s ON s.id = f.site
       WHERE f.url = ? AND f.dueAt IS NOT NULL AND +f.dueAt <= ? AND options = ? AND ${LOGGED_IN_AS} IS ?`,
      url,
      now + recheckIntervalMs(rules) / 2,
      siteOptions,
      loggedInAs,
    );
    for (const row of rows) {
      const before = watchOf(row);
      const ownScope = scopeOfSite(db, row.site);
      // Patterns and robots.txt apply on the site only, so a site that draws that line elsewhere asks for itself.
      if (!before || hops.some((hop) => isOnSite(ownScope, hop) !== isOnSite(scope, hop))) continue;
      if (ok === null) {
        saveWatch(db, row.id, recheckedInVain(before, now, rules));
        continue;
      }
      const watch = rechecked(before, [now, ok, message], rules);
      saveWatch(db, row.id, watch);
      if (watch.state === "confirmed") append(confirmed, row.site, { ...JSON.parse(row.item), message });
      if (ok === (row.change === "mended")) continue;
      db.update("findings", ["id", row.id], { change: ok ? "mended" : "standing" });
      touched.add(row.site);
    }
  }
  for (const site of touched) countBroken(db, site);
  for (const [site, findings] of confirmed) {
    alertConfirmed(db, site, findings);
    judgeFall(db, site);
  }
}

export function stopRechecks(db: CatalogueDb, site: number): void {
  db.run("UPDATE findings SET dueAt = NULL WHERE site = ?", site);
}

/** Goes on with each series of rechecks that had not ended when it was stopped. */
export function resumeRechecks(db: CatalogueDb, site: number): void {
  const unfinished = `SELECT f.id FROM ${FINDINGS} WHERE site = ? AND goneAt IS NULL AND state != 'confirmed'
    AND aside IS NULL AND dueAt IS NULL AND (watch ->> 'left' > 0 OR watch ->> 'failures' > 0)`;
  db.run(`UPDATE findings SET dueAt = ? WHERE id IN (${unfinished})`, db.now(), site);
}

/**
 * The scope that a site's latest scan chose, which is not that of its address if that redirects. Where no report
 * has it yet, the address stands in. A list has none.
 */
export function scopeOfSite(db: CatalogueDb, id: number): Scope | null {
  const { url, scan, listed, options } = siteRow(db, id);
  if (listed !== null) return null;
  const stored = db.json<Scope>("SELECT report ->> 'scope' FROM reports WHERE scan = ?", scan);
  if (stored) return stored;
  const { scope: mode }: Partial<Options> = JSON.parse(options);
  return { mode: mode === "domain" ? mode : "host", host: hostOf(url), prefix: "" };
}
