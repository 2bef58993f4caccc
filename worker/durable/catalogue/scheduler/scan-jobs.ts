import type { PrivatePage } from "../../../crawl/outage/private-pages.ts";
import type { Cover } from "../../../model/catalogue/set-aside.ts";
import type { SiteMeasurements } from "../../../model/grades/measure.ts";
import type { HealthProfile } from "../../../model/grades/profiles.ts";
import type { Job } from "../../../model/jobs/job.ts";
import type { Search } from "../../../model/searches/search.ts";
import type { JobRequest } from "../../jobs/job-record.ts";
import type { CatalogueDb } from "../db.ts";
import type { ActiveScan } from "../history/sender.ts";
import { storedLogin } from "../logins/logins.ts";
import { searchesFor } from "../searches/searches.ts";
import { profileNamed } from "../sites/profiles.ts";
import { crawlOptionsOf, siteRow } from "../sites/site-row.ts";

// What the scheduler and the job of a scan say to each other.

/** What a scan needs besides being a job. Its job stores it under the name `brief`. */
export interface ScanSpec {
  version: 1;
  site: number;
  scan: number;
  isList: boolean;
  profileName: string;
  profile: HealthProfile;
  /** The searches to run. */
  audits: Search[];
  /** Only a site with a login has this. */
  privatePages?: PrivatePage[];
}

export interface ScanRequest extends JobRequest {
  spec: ScanSpec;
}

export interface ScanJobStatus {
  job: Job;
  /** Why the start could not be crawled. */
  refused?: "unreachable" | "failed";
}

/** Any of these calls may fail, and every one may be repeated. */
export interface ScanJobControl {
  /** Creates the job if it does not exist, and resumes it if it is paused. */
  start(request: ScanRequest): Promise<void>;
  /** Undefined if the job does not exist. */
  status(): Promise<ScanJobStatus | undefined>;
  pause(): Promise<void>;
  discard(): Promise<void>;
  /** Measures its finished crawl again, with these set aside. */
  regrade(covers: Cover[]): Promise<SiteMeasurements>;
}

/** Gives the job with this name. */
export type ScanJobs = (job: string) => ScanJobControl;

export function scanRequest(db: CatalogueDb, { site: id, scan }: ActiveScan, job: string): ScanRequest {
  const site = siteRow(db, id);
  return {
    id: job,
    // A site that spoke only http may have got a certificate since.
    target: {
      url: site.guessed ? site.url.replace(/^http:/, "https:") : site.url,
      schemeGiven: !site.guessed,
    },
    options: crawlOptionsOf(db, site.options),
    spec: {
      version: 1,
      site: id,
      scan,
      isList: site.listed !== null,
      profileName: site.profile,
      profile: profileNamed(db, site.profile),
      audits: searchesFor(db, id),
      privatePages: storedLogin(db, id)?.privatePages,
    },
  };
}

/** Logs a failure instead of throwing it, for a call that the next tick will repeat. */
export function succeeds(call: Promise<void>): Promise<boolean> {
  return call.then(
    () => true,
    (error) => {
      console.error(error);
      return false;
    },
  );
}
