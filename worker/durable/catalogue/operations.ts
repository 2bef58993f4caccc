// What can be asked of the catalogue. Each is a plain function of its db, and runs as one transaction.
import { dueDeliveries, listAlerts, recordDelivery, testAlert } from "./alerts/alerts.ts";
import { backupPart, beginRestore, finishRestore, stageRestore } from "./backup.ts";
import { concludeScan, concludeUnreachable } from "./conclude.ts";
import { addSite, editSite, removeSite } from "./edit-sites.ts";
import { recordFindings, unseenFindings } from "./findings/findings.ts";
import { listFindings, listFixes, ticketFor } from "./findings/list-findings.ts";
import { dueRechecks, recordRechecks } from "./findings/rechecks.ts";
import { claimPageSpeed, poolPageSpeed } from "./history/pagespeed-quota.ts";
import { listSlices, portfolio } from "./history/portfolio.ts";
import { crawlOf, listScans, scanReport } from "./history/scans.ts";
import { importSites, pasteSites } from "./import-sites.ts";
import { cancelScan, scanSite, scanSites } from "./scheduler/queue.ts";
import { queueView } from "./scheduler/queue-view.ts";
import { recordMatches } from "./searches/runs.ts";
import {
  addAudit,
  editAudit,
  getAudit,
  listAuditedSites,
  listAudits,
  listMatches,
  removeAudit,
  runAudit,
} from "./searches/searches.ts";
import { exportedSites, getSite, listedUrls, listSites, siteIds } from "./sites/list-sites.ts";
import { acceptOffers, dismissOffers, listOffers } from "./sites/offers.ts";
import { listProfiles, removeProfile, saveProfile } from "./sites/profiles.ts";

export const OPERATIONS = {
  ...{ addSite, editSite, removeSite, importSites, pasteSites },
  ...{ getSite, listSites, siteIds, exportedSites, listedUrls },
  ...{ listOffers, acceptOffers, dismissOffers, listProfiles, saveProfile, removeProfile },
  ...{ scanSite, scanSites, cancelScan, queueView, listScans, scanReport, crawlOf },
  ...{ portfolio, listSlices, listFindings, listFixes, ticketFor, listAlerts, testAlert },
  ...{ addAudit, editAudit, removeAudit, runAudit, getAudit, listAudits, listAuditedSites, listMatches },
  ...{ backupPart, beginRestore, stageRestore, finishRestore },
  // For scans and couriers.
  ...{
    recordFindings,
    unseenFindings,
    recordMatches,
    claimPageSpeed,
    poolPageSpeed,
    concludeScan,
    concludeUnreachable,
  },
  ...{ dueRechecks, recordRechecks, dueDeliveries, recordDelivery },
};

export type Operation = keyof typeof OPERATIONS;
export type Arguments<Name extends Operation> =
  Parameters<(typeof OPERATIONS)[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type Result<Name extends Operation> = ReturnType<(typeof OPERATIONS)[Name]>;

export type Ask = <Name extends Operation>(name: Name, ...values: Arguments<Name>) => Promise<Result<Name>>;
