import { dueDeliveries, listAlerts, noteOrigin, recordDelivery, testAlert } from "./alerts/alerts.ts";
import { recordIncidents } from "./alerts/incidents.ts";
import { backupPart, beginRestore, finishRestore, stageRestore } from "./backup.ts";
import { concludeScan, concludeUnreachable } from "./conclude.ts";
import type { CatalogueDb } from "./db.ts";
import { confirmLogin, holdRechecks } from "./edit-logins.ts";
import { bringBack, setAside } from "./edit-set-aside.ts";
import { addSite, editSite, removeSite, removeSites } from "./edit-sites.ts";
import { newFindings, unseenFindings } from "./findings/close-findings.ts";
import { listFindings, ticketFor } from "./findings/findings.ts";
import { dueRechecks, recordRechecks } from "./findings/rechecks.ts";
import { recordFindings } from "./findings/record-findings.ts";
import { claimPageSpeed, poolPageSpeed } from "./history/pagespeed-quota.ts";
import { listFixes, listSlices, portfolio } from "./history/portfolio.ts";
import { scanBefore } from "./history/scan-before.ts";
import { crawlOf, listScans, scanReport } from "./history/scans.ts";
import { recordRegrade } from "./regrade.ts";
import {
  acceptSite,
  addSearch,
  cancelScan,
  queueView,
  runSearch,
  scanSite,
  scanSites,
} from "./scheduler/commands.ts";
import {
  editSearch,
  getSearch,
  listMatches,
  listSearchedSites,
  listSearches,
  recordMatches,
  removeSearch,
} from "./searches/searches.ts";
import { coversOf } from "./set-aside/covers.ts";
import { dueRegrade } from "./set-aside/regrades.ts";
import { listSetAsides } from "./set-aside/set-asides.ts";
import { addShare, assertShared, findShare, listShares, revokeShare } from "./shares/shares.ts";
import { exportedSites, getSite, listedUrls, listSites, siteIds } from "./sites/list-sites.ts";
import { acceptOffers, dismissOffers, listOffers } from "./sites/offers.ts";
import { listProfiles, removeProfile, saveProfile } from "./sites/profiles.ts";
import { pasteSites } from "./sites/write-sites.ts";

/** What can be asked of the catalogue. Each is a plain function of its database, and runs as one transaction. */
export const OPERATIONS = {
  // For the API.
  ...{ addSite, editSite, removeSite, removeSites, pasteSites },
  ...{ getSite, listSites, siteIds, exportedSites, listedUrls },
  ...{ listOffers, acceptOffers, dismissOffers, listProfiles, saveProfile, removeProfile },
  ...{ acceptSite, scanSite, scanSites, cancelScan, queueView, listScans, scanReport, crawlOf },
  ...{ portfolio, listSlices, listFindings, listFixes, ticketFor, listAlerts, testAlert, noteOrigin },
  ...{ addSearch, editSearch, removeSearch, runSearch, getSearch, listSearches },
  ...{ listSearchedSites, listMatches, backupPart, beginRestore, stageRestore, finishRestore },
  ...{ setAside, bringBack, listSetAsides },
  ...{ addShare, listShares, findShare, revokeShare, assertShared },
  // For scans.
  ...{ recordFindings, unseenFindings, recordMatches, concludeScan, concludeUnreachable },
  ...{ scanBefore, coversOf, recordIncidents, newFindings, claimPageSpeed, poolPageSpeed, confirmLogin },
  // For tasks.
  ...{ dueRechecks, recordRechecks, holdRechecks, dueDeliveries, recordDelivery, dueRegrade, recordRegrade },
};

type Operations = typeof OPERATIONS;

/** The operations as a caller sees them: without the database, and asynchronous. */
export type CatalogueClient = {
  [Name in keyof Operations]: Operations[Name] extends (
    db: CatalogueDb,
    ...values: infer Values
  ) => infer Result
    ? (...values: Values) => Promise<Result>
    : never;
};
