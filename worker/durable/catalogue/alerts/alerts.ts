import type { Alert, AlertEvent, AlertType } from "../../../model/catalogue/finding.ts";
import { grade } from "../../../model/grades/grade.ts";
import { type CountedFinding, withoutFindings } from "../../../model/grades/histograms.ts";
import type { Measurements } from "../../../model/grades/measure.ts";
import { counted } from "../../../model/text.ts";
import { DAY_MS, iso } from "../../../model/time.ts";
import type { ListedFinding } from "../../jobs/results/finding-list.ts";
import type { Listing, Paging } from "../../listing.ts";
import { readValue, writeValue } from "../../named-values.ts";
import type { CatalogueDb } from "../db.ts";
import { storedReport } from "../history/scans.ts";
import { isStale } from "../set-aside/covers.ts";
import type { ShareSeed } from "../shares/share-key.ts";
import { shareForAlert } from "../shares/shares.ts";
import { labelOf, type SiteRow, siteRow } from "../sites/site-row.ts";
import { setBaseline } from "../sites/site-status.ts";

/** The waits after each failed delivery: about two days in all. */
const RETRY_SECONDS = [5, 30, 120, 600, 1800, 3600, 10_800, 21_600, 43_200, 86_400];
const DELIVERIES_AT_ONCE = 6;
const REFERRERS_SHOWN = 3;
const KEPT_MS = 90 * DAY_MS;

type AlertRow = Pick<Alert, "delivery" | "tries" | "error"> & { event: string };

export function raiseAlert(
  db: CatalogueDb,
  type: AlertType,
  site: SiteRow | null,
  news: Pick<AlertEvent, "text" | "links" | "fall" | "incident">,
): Alert {
  const now = db.now();
  const label = site && labelOf(site);
  const origin = db.settings.SITELUME_PUBLIC_URL ?? readValue<string>(db.sql, "origin");
  const link = origin && new URL(site ? `/sites/${site.id}` : "/sites", origin).href;
  const event: AlertEvent = {
    version: 1,
    id: crypto.randomUUID(),
    type,
    at: iso(now),
    site: label,
    link,
    ...news,
  };
  const delivery = db.settings.SITELUME_WEBHOOK_URL ? "pending" : "unsent";
  const dueAt = delivery === "pending" ? now : null;
  db.insert("alerts", [{ at: now, delivery, dueAt, event: JSON.stringify(event) }]);
  return { ...event, delivery, tries: 0, error: null };
}

/** Alerts link to the dashboard at the address where its owner last used it. */
export function noteOrigin(db: CatalogueDb, origin: string): void {
  if (readValue(db.sql, "origin") !== origin) writeValue(db.sql, "origin", origin);
}

export function testAlert(db: CatalogueDb): Alert {
  return raiseAlert(db, "test", null, { text: "This is a test of sitelume's webhook." });
}

export function alertConfirmed(db: CatalogueDb, id: number, findings: ListedFinding[]): void {
  if (findings.length === 0) return;
  const site = siteRow(db, id);
  const links = findings.map(({ url, message, from }) => ({
    url,
    message,
    from: from.slice(0, REFERRERS_SHOWN).map((referrer) => referrer.url),
  }));
  const what = counted(links.length, "link is", "links are");
  raiseAlert(db, "links.confirmed", site, { text: `${what} confirmed broken on ${site.name}.`, links });
}

export function listAlerts(db: CatalogueDb, paging: Paging): Listing<Alert> {
  const query = { columns: "event, delivery, tries, error", table: "alerts", order: "id DESC" };
  return db.list(query, paging, ({ event, ...delivery }: AlertRow) => ({
    ...JSON.parse(event),
    ...delivery,
  }));
}

export interface Delivery {
  id: number;
  event: AlertEvent;
  /** Its key is added to the link only on the way out, so that no stored alert holds one. */
  share: ShareSeed | undefined;
}

export function dueDeliveries(db: CatalogueDb): Delivery[] {
  const query = "SELECT id, event FROM alerts WHERE dueAt <= ? ORDER BY dueAt LIMIT ?";
  return db.all<{ id: number; event: string }>(query, db.now(), DELIVERIES_AT_ONCE).map((row) => {
    const event: AlertEvent = JSON.parse(row.event);
    return { id: row.id, event, share: event.site ? shareForAlert(db, event.site) : undefined };
  });
}

export function recordDelivery(db: CatalogueDb, id: number, error: string | null): void {
  const tries = db.number("SELECT tries FROM alerts WHERE id = ?", id);
  const wait = error === null ? undefined : RETRY_SECONDS[tries];
  const delivery = error === null ? "delivered" : wait ? "pending" : "failed";
  const dueAt = wait ? db.now() + wait * 1000 : null;
  db.update("alerts", ["id", id], { delivery, tries: tries + 1, error, dueAt });
}

export function deleteOldAlerts(db: CatalogueDb): void {
  db.run("DELETE FROM alerts WHERE at < ?", db.now() - KEPT_MS);
}

/**
 * Raises an alert if a site's score has fallen. The fall is measured from the best score since the last
 * alert, so that a slow decline is reported too. If it is due only to links that have broken since and
 * are not yet confirmed, no alert is raised now: this runs again when a link is confirmed.
 */
export function judgeFall(db: CatalogueDb, id: number): void {
  const site = siteRow(db, id);
  const { normalised: to, scan } = site;
  const report = storedReport(db, scan);
  // This runs again once the grades have followed what was set aside.
  if (to === null || scan === null || (report && isStale(db, id, report))) return;
  const from = Math.max(site.baseline ?? to, to);
  const hasFallen = (score: number | null): boolean =>
    from - (score ?? from) >= db.settings.SITELUME_FALL_POINTS;
  const isNews = hasFallen(to) && hasFallen(withoutUnconfirmedLinks(db, site));
  if (isNews)
    raiseAlert(db, "grade.fell", site, {
      text: `${site.name} fell from ${from} to ${to}.`,
      fall: { scan, from, to },
    });
  if (isNews || to === from) setBaseline(db, id, to, scan);
}

/** A link that was broken when the baseline was set has cost its points already, and explains no fall. */
function withoutUnconfirmedLinks(db: CatalogueDb, { id, scan, baselineScan }: SiteRow): number | null {
  const measurements = storedReport(db, scan)?.measurements;
  const links = findingsSince(
    db,
    id,
    baselineScan ?? 0,
    "kind = 'broken' AND state != 'confirmed' AND aside IS NULL",
  );
  return measurements ? grade(withoutFindings(measurements, links)).normalised : null;
}

/**
 * How far the normalised score moved because the site did. `site` is its row from before the later scan.
 * Of two scans that saw different things, only the findings that are known to be new count.
 */
export function realChange(
  db: CatalogueDb,
  site: SiteRow,
  earlier: Measurements,
  later: Measurements,
  sawTheSame: boolean,
): number {
  if (sawTheSame) return bySharedRules(later, earlier) - bySharedRules(earlier, later);
  return scoreOf(later) - scoreOf(withoutFindings(later, findingsSince(db, site.id, site.scan ?? 0)));
}

/** What the findings that came after a scan, and that are now set aside, cost in measurements which still count them. */
export function fallSetAside(db: CatalogueDb, site: number, measured: Measurements, scan: number): number {
  return (
    scoreOf(withoutFindings(measured, findingsSince(db, site, scan, "aside IS NOT NULL"))) - scoreOf(measured)
  );
}

/** A rule that only one of two scans could apply moves the score, though the site has not changed. */
function bySharedRules(scan: Measurements, other: Measurements): number {
  const shared = Object.entries(scan.histograms).filter(([rule]) => rule in other.histograms);
  return scoreOf({ ...scan, histograms: Object.fromEntries(shared) });
}

/** A site's findings that came after a scan, and that no later scan has seen to be gone. */
function findingsSince(
  db: CatalogueDb,
  site: number,
  scan: number,
  where = "aside IS NULL",
): CountedFinding[] {
  return db.all(
    `SELECT kind, f.url, item ->> 'referrers' AS referrers, item ->> 'inTools' AS inTools FROM findings f
     JOIN finding_details ON finding = f.id WHERE site = ? AND newIn > ? AND goneAt IS NULL AND ${where}`,
    site,
    scan,
  );
}

function scoreOf(measurements: Measurements): number {
  return grade(measurements).normalised ?? 0;
}
