import type { Alert, AlertEvent, AlertType } from "../../model/catalogue/finding.ts";
import type { SiteLabel } from "../../model/catalogue/site.ts";
import { grade } from "../../model/grades/grade.ts";
import { iso } from "../../model/time.ts";
import type { ListedFinding } from "../jobs/finding-list.ts";
import { type Listing, listRows, type Paging } from "../listing.ts";
import type { Books } from "./books.ts";
import { storedReport } from "./scans.ts";
import { siteRow } from "./site-row.ts";

/** The waits after each failed delivery: about two days in all. */
const RETRY_SECONDS = [5, 30, 120, 600, 1800, 3600, 10_800, 21_600, 43_200, 86_400];
const DELIVERIES_AT_ONCE = 6;
const REFERRERS_SHOWN = 3;

type AlertRow = Pick<Alert, "delivery" | "tries" | "error"> & { event: string };

export interface Delivery {
  id: number;
  event: string;
}

export function raiseAlert(
  books: Books,
  type: AlertType,
  site: SiteLabel | null,
  news: Pick<AlertEvent, "text" | "links" | "fall">,
): Alert {
  const now = books.now();
  const label = site && { id: site.id, url: site.url, name: site.name, owner: site.owner };
  const event: AlertEvent = { version: 1, id: crypto.randomUUID(), type, at: iso(now), site: label, ...news };
  const delivery = books.settings.SITELUME_WEBHOOK_URL ? "pending" : "unsent";
  const row = [now, delivery, delivery === "pending" ? now : null, JSON.stringify(event)];
  books.insert("alerts", ["at", "delivery", "dueAt", "event"], [row]);
  return { ...event, delivery, tries: 0, error: null };
}

export function testAlert(books: Books): Alert {
  return raiseAlert(books, "test", null, { text: "This is a test of sitelume's webhook." });
}

export function alertConfirmed(books: Books, id: number, findings: ListedFinding[]): void {
  if (findings.length === 0) return;
  const site = siteRow(books, id);
  const links = findings.map(({ url, message, from }) => ({
    url,
    message,
    from: from.slice(0, REFERRERS_SHOWN).map((referrer) => referrer.url),
  }));
  const what = links.length === 1 ? "1 link is" : `${links.length} links are`;
  raiseAlert(books, "links.confirmed", site, { text: `${what} confirmed broken on ${site.name}.`, links });
}

/**
 * A fall is measured from the best score since the last alert, so slow decay is reported too.
 * One that only unconfirmed links explain is judged again when a link is confirmed.
 */
export function judgeFall(books: Books, id: number): void {
  const site = siteRow(books, id);
  const { normalised: to, scan } = site;
  if (to === null || scan === null) return;
  const from = Math.max(site.baseline ?? to, to);
  const hasFallen = (score: number | null): boolean =>
    from - (score ?? from) >= books.settings.SITELUME_FALL_POINTS;
  const isNews = hasFallen(to) && (!hasDoubts(books, id) || hasFallen(withoutBrokenLinks(books, scan)));
  if (isNews)
    raiseAlert(books, "grade.fell", site, {
      text: `${site.name} fell from ${from} to ${to}.`,
      fall: { scan, from, to },
    });
  books.update("sites", ["id", id], { baseline: isNews ? to : from });
}

function hasDoubts(books: Books, site: number): boolean {
  const open = "SELECT count(*) FROM findings WHERE site = ? AND kind = 'broken' AND change != 'mended'";
  return books.number(`${open} AND state != 'confirmed'`, site) > 0;
}

function withoutBrokenLinks(books: Books, scan: number): number | null {
  const { histograms = {} } = storedReport(books, scan)?.measurements ?? {};
  return grade({ histograms: { ...histograms, broken: [[0, 1]] }, samples: {} }).normalised;
}

export function listAlerts(books: Books, paging: Paging): Listing<Alert> {
  const query = { columns: "event, delivery, tries, error", table: "alerts", filters: [], order: "id DESC" };
  const { items, ...rest } = listRows<AlertRow>(books.sql, query, paging);
  return { items: items.map(({ event, ...delivery }) => ({ ...JSON.parse(event), ...delivery })), ...rest };
}

export function dueDeliveries(books: Books): Delivery[] {
  return books.all(
    "SELECT id, event FROM alerts WHERE dueAt <= ? ORDER BY dueAt LIMIT ?",
    books.now(),
    DELIVERIES_AT_ONCE,
  );
}

export function recordDelivery(books: Books, id: number, error: string | null): void {
  const tries = books.number("SELECT tries FROM alerts WHERE id = ?", id);
  const wait = error === null ? undefined : RETRY_SECONDS[tries];
  const delivery = error === null ? "delivered" : wait ? "pending" : "failed";
  books.update("alerts", ["id", id], {
    delivery,
    tries: tries + 1,
    error,
    dueAt: wait ? books.now() + wait * 1000 : null,
  });
}
