// What a new, a working or a failed login means for a site's scans, rechecks and alerts.

import type { PrivatePage } from "../../crawl/outage/private-pages.ts";
import { getsCredentials } from "../../crawl/visit/secrets.ts";
import type { CatalogueDb } from "./db.ts";
import { resumeRechecks, stopRechecks } from "./findings/rechecks.ts";
import { activeScan, type Sender } from "./history/sender.ts";
import {
  dropLogins,
  forgetSecret,
  markLoginFailed,
  markLoginWorking,
  type NewLogin,
  saveLogin,
  shownLogin,
  storedLogin,
} from "./logins/logins.ts";
import { cancelScansOf, scanSite } from "./scheduler/commands.ts";
import { type SiteEntry, siteRow } from "./sites/site-row.ts";
import { scanAgainSoon } from "./sites/site-status.ts";

/** A scan follows at once if the site was waiting for this, or if one is under way with the earlier credentials. */
export function changeLogin(db: CatalogueDb, site: number, login: NewLogin | null): void {
  const earlier = shownLogin(db, site);
  if (!earlier && !login) return;
  const wasUnderWay = cancelBegunScan(db, site);
  if (login) saveLogin(db, site, login);
  else dropLogins(db, [site]);
  const { archived, error } = siteRow(db, site);
  if (archived) return;
  resumeRechecks(db, site);
  if (wasUnderWay || error || earlier?.error) scanSite(db, site);
}

/** Credentials are meant for one origin. The same site under `www.` or over http asks for them again. */
export function moveLogin(db: CatalogueDb, site: number, from: SiteEntry, to: SiteEntry): void {
  if (getsCredentials(from.url, to.url) || !storedLogin(db, site)) return;
  cancelBegunScan(db, site);
  if (from.key === to.key) forgetSecret(db, site);
  else dropLogins(db, [site]);
}

function cancelBegunScan(db: CatalogueDb, site: number): boolean {
  const begun = "SELECT 1 FROM queue q JOIN scans c ON c.id = q.scan WHERE q.site = ? AND job IS NOT NULL";
  const hasBegun = db.first(begun, site) !== undefined;
  if (hasBegun) cancelScansOf(db, site);
  return hasBegun;
}

/** A scan has ended, and was still logged in. */
export function confirmLogin(db: CatalogueDb, sender: Sender, privatePages: PrivatePage[]): void {
  const active = activeScan(db, sender);
  if (!active) return;
  if (shownLogin(db, active.site)?.error) resumeRechecks(db, active.site);
  markLoginWorking(db, active.site, privatePages);
}

/** A recheck could not log in with this `secret`. No more are made, since a site may lock an account that keeps failing. */
export function holdRechecks(db: CatalogueDb, site: number, secret: string | undefined, why: string): void {
  const login = storedLogin(db, site);
  if (!login || login.secret?.name !== secret) return;
  stopRechecks(db, site);
  markLoginFailed(db, site, why, false);
  scanAgainSoon(db, site);
}
