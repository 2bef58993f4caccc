import { FULL_CRAWL, type Options, optionsSchema } from "../../crawl/options/options.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import type { Search } from "../../model/searches/search.ts";
import type { JobOrder } from "../jobs/durable-crawl.ts";
import { auditsFor } from "./audit-runs.ts";
import type { Books } from "./books.ts";
import { profileNamed } from "./profiles.ts";
import type { Turn } from "./queue.ts";
import { type SiteRow, siteRow } from "./site-row.ts";

const jobOptions = optionsSchema(FULL_CRAWL);

/** What a scan needs besides being a job. */
export interface Brief {
  version: 1;
  site: number;
  scan: number;
  isList: boolean;
  profileName: string;
  profile: HealthProfile;
  audits: Search[];
}

export interface ScanOrder extends JobOrder {
  brief: Brief;
}

/** The order for a scan's first turn. Giving it again, for the same job, does no harm. */
export function orderFor(books: Books, { site: id, scan }: Turn, job: string): ScanOrder {
  const site = siteRow(books, id);
  return {
    id: job,
    target: { url: site.url, schemeGiven: !site.guessed },
    options: optionsOf(books, site),
    brief: {
      version: 1,
      site: id,
      scan,
      isList: site.listed !== null,
      profileName: site.profile,
      profile: profileNamed(books, site.profile),
      audits: auditsFor(books, id),
    },
  };
}

export function optionsOf({ settings }: Books, { options }: Pick<SiteRow, "options">): Options {
  return jobOptions.parse({ verify: settings.SITELUME_SCAN_VERIFY, ...JSON.parse(options) });
}
