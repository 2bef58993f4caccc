import { searchAnalyser } from "../../crawl/analyse/searches.ts";
import type { FoundLink } from "../../crawl/parse/found-links.ts";
import { openList } from "../../crawl/sources/list/source.ts";
import { openSite } from "../../crawl/sources/open.ts";
import type { Session } from "../../crawl/visit/session.ts";
import { Refusal } from "../../model/problem.ts";
import { ALL_RULE_NAMES, RULES } from "../../model/rules/table.ts";
import { DAY_MS } from "../../model/time.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { ScanSpec } from "../catalogue/scheduler/scan-jobs.ts";
import type { JobPlan, StoredJob } from "../jobs/job-runner.ts";
import { readValue, writeValue } from "../named-values.ts";
import { storedPageSpeed } from "./pagespeed.ts";
import { reportScan } from "./report-scan.ts";

/** A scan does not expire. The catalogue deletes it when it is no longer needed. */
const FOR_EVER_MS = 36_500 * DAY_MS;

/** A scan is a job that runs every rule, and reports to the catalogue when its crawl has ended. */
export function scanPlan(env: Env): JobPlan {
  return {
    lifetimeMs: FOR_EVER_MS,
    setup: (job) => ({
      options: { ...job.record.options, rules: ALL_RULE_NAMES },
      analysers: [searchAnalyser(specOf(job).audits)],
    }),
    ruleSettings(job) {
      const { thresholds, ignore } = specOf(job).profile;
      return { rules: RULES, thresholds, ignore, pageSpeed: storedPageSpeed(job.sql) };
    },
    open: (job, session) => openScan(env, job, session),
    conclude: (job) => reportScan(env, job, specOf(job)),
  };
}

function specOf({ sql }: StoredJob): ScanSpec {
  const spec = readValue<ScanSpec>(sql, "brief");
  if (!spec) throw new Error("The scan has no spec");
  return spec;
}

/** If the start cannot be crawled, this notes for the catalogue whether that is because the site is down. */
async function openScan(env: Env, job: StoredJob, session: Session): Promise<void> {
  const { sql, store, record } = job;
  const { isList, site } = specOf(job);
  try {
    if (isList) {
      const links = (await catalogue(env).listedUrls(site)).map(listedLink);
      // The list is an entry too, and must not share its name with one of its URLs.
      openList(store, session, `list of ${record.target.url}`, links);
    } else await openSite(store, session, record.target);
  } catch (error) {
    if (!(error instanceof Refusal) || session.interruption) throw error;
    writeValue(sql, "refused", error.problem.status >= 500 ? "unreachable" : "failed");
    throw error;
  }
}

function listedLink(listed: string, at: number): FoundLink {
  const [url = "", ...fragment] = listed.split("#");
  return { url, fragment: fragment.join("#"), kind: "listed", line: at + 1, text: "" };
}
