// What can be asked of the catalogue. Each is a plain function of its books, and runs as one transaction.
import { dueDeliveries, listAlerts, recordDelivery, testAlert } from "./alerts.ts";
import { recordMatches } from "./audit-runs.ts";
import {
  addAudit,
  editAudit,
  getAudit,
  listAuditedSites,
  listAudits,
  listMatches,
  removeAudit,
  runAudit,
} from "./audits.ts";
import { backupPart, beginRestore, finishRestore, stageRestore } from "./backup.ts";
import { concludeScan, concludeUnreachable } from "./conclude.ts";
import { addSite, editSite, removeSite } from "./edit-sites.ts";
import { recordFindings, unseenFindings } from "./findings.ts";
import { importSites, pasteSites } from "./import-sites.ts";
import { listFindings, listFixes, ticketFor } from "./list-findings.ts";
import { exportedSites, getSite, listedUrls, listSites, siteIds } from "./list-sites.ts";
import { acceptOffers, dismissOffers, listOffers } from "./offers.ts";
import { claimPageSpeed, poolPageSpeed } from "./pagespeed-quota.ts";
import { listSlices, portfolio } from "./portfolio.ts";
import { listProfiles, removeProfile, saveProfile } from "./profiles.ts";
import { cancelScan, scanSite, scanSites } from "./queue.ts";
import { queueView } from "./queue-view.ts";
import { dueRechecks, recordRechecks } from "./rechecks.ts";
import { crawlOf, listScans, scanReport } from "./scans.ts";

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
