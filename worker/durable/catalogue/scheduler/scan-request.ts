import { FULL_CRAWL, type Options, optionsSchema } from "../../../crawl/options/options.ts";
import type { HealthProfile } from "../../../model/grades/profiles.ts";
import type { Search } from "../../../model/searches/search.ts";
import type { JobRequest } from "../../jobs/job-runner.ts";
import type { CatalogueDb } from "../db.ts";
import { auditsFor } from "../searches/runs.ts";
import { profileNamed } from "../sites/profiles.ts";
import { type SiteRow, siteRow } from "../sites/site-row.ts";
import type { QueueEntry } from "./queue.ts";

const jobOptions = optionsSchema(FULL_CRAWL);

/** What a scan needs besides being a job. */
export interface ScanSpec {
  version: 1;
  site: number;
  scan: number;
  isList: boolean;
  profileName: string;
  profile: HealthProfile;
  audits: Search[];
}

export interface ScanRequest extends JobRequest {
  brief: ScanSpec;
}

/** The order for a scan's first turn. Giving it again, for the same job, does no harm. */
export function scanRequest(db: CatalogueDb, { site: id, scan }: QueueEntry, job: string): ScanRequest {
  const site = siteRow(db, id);
  return {
    id: job,
    target: { url: site.url, schemeGiven: !site.guessed },
    options: optionsOf(db, site),
    brief: {
      version: 1,
      site: id,
      scan,
      isList: site.listed !== null,
      profileName: site.profile,
      profile: profileNamed(db, site.profile),
      audits: auditsFor(db, id),
    },
  };
}

export function optionsOf({ settings }: CatalogueDb, { options }: Pick<SiteRow, "options">): Options {
  return jobOptions.parse({ verify: settings.SITELUME_SCAN_VERIFY, ...JSON.parse(options) });
}
