import { searchAnalyser } from "../../crawl/analyse/searches.ts";
import { logIn } from "../../crawl/login/log-in.ts";
import { logsIn } from "../../crawl/options/login-options.ts";
import { assertLoggedIn } from "../../crawl/outage/private-pages.ts";
import type { FoundLink } from "../../crawl/parse/found-links.ts";
import { openList } from "../../crawl/sources/list/source.ts";
import { openSite } from "../../crawl/sources/open.ts";
import type { Session } from "../../crawl/visit/session.ts";
import type { GradedPage, MapHealth } from "../../model/catalogue/scan.ts";
import type { Cover } from "../../model/catalogue/set-aside.ts";
import type { SiteMeasurements } from "../../model/grades/measure.ts";
import { Refusal } from "../../model/problem.ts";
import type { Yardstick } from "../../model/reports/audit/site-grades.ts";
import type { RuleRun } from "../../model/rules/run.ts";
import { ALL_RULE_NAMES, RULES } from "../../model/rules/table.ts";
import { DAY_MS } from "../../model/time.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import { type Landmark, landmarksOf } from "../catalogue/landmarks.ts";
import type {
  ScanJobControl,
  ScanJobStatus,
  ScanRequest,
  ScanSpec,
} from "../catalogue/scheduler/scan-jobs.ts";
import { inSteps } from "../in-steps.ts";
import { JobObject } from "../jobs/job-object.ts";
import { type JobPlan, JobRunner, type StoredJob } from "../jobs/job-runner.ts";
import type { Listing } from "../listing.ts";
import { readValue, writeValue } from "../named-values.ts";
import { checkLogin } from "./check-login.ts";
import { answersOf, type EarlierCrawl, type ScanAnswer } from "./compare-findings.ts";
import { reportForbidden } from "./find-incidents.ts";
import { type GradedPageQuery, listGradedPages, mapHealth } from "./graded-pages.ts";
import { gradedRun, measureScan } from "./measure-scan.ts";
import { storedPageSpeed } from "./pagespeed.ts";
import { reportScan } from "./report-scan.ts";

/** There is one of these for each scan. The catalogue controls it, and the API reads its pages. */
export class ScanJob extends JobObject implements ScanJobControl, EarlierCrawl {
  protected readonly runner = new JobRunner(this.ctx.storage, this.env, scanPlan(this.env));

  async start({ spec, ...request }: ScanRequest): Promise<void> {
    // `create` makes the tables before its first await, so the spec is stored in the same write as the job.
    const creating = this.runner.create(request);
    const { sql } = this.runner.stored;
    if (!readValue(sql, "brief")) writeValue(sql, "brief", spec);
    if ((await creating).state === "paused") await this.runner.resume();
  }

  async status(): Promise<ScanJobStatus | undefined> {
    if (!this.runner.exists) return undefined;
    return { job: await this.runner.status(), refused: readValue(this.runner.stored.sql, "refused") };
  }

  async pause(): Promise<void> {
    await this.runner.pause();
  }

  async discard(): Promise<void> {
    if (this.runner.exists) await this.runner.remove();
  }

  protected override async grading(): Promise<Yardstick & { run: RuleRun }> {
    const job = this.runner.stored;
    const { profile, profileName } = specOf(job);
    return { profile, profileName, run: await gradedRun(job) };
  }

  gradedPages(query: GradedPageQuery): Listing<GradedPage> {
    return listGradedPages(this.runner.stored.sql, query);
  }

  regrade(covers: Cover[]): Promise<SiteMeasurements> {
    const job = this.runner.stored;
    return measureScan(job, specOf(job).profile, covers);
  }

  /** This and `landmarks` are for the site's next scan. */
  answersAt(urls: string[]): (ScanAnswer | undefined)[] {
    return urls.map(answersOf(this.runner.stored));
  }

  landmarks(): Promise<Landmark[]> {
    return inSteps(landmarksOf(this.runner.stored.store, []));
  }

  health(): Promise<MapHealth> {
    const { sql, store } = this.runner.stored;
    return inSteps(mapHealth(sql, store.nodeCount));
  }
}

/** A scan does not expire. The catalogue deletes it when it is no longer needed. */
const FOR_EVER_MS = 36_500 * DAY_MS;

/** A scan is a job that runs every rule, and reports to the catalogue when its crawl has ended. */
function scanPlan(env: Env): JobPlan {
  return {
    lifetimeMs: FOR_EVER_MS,
    setup: (job, { options }) => ({
      options: { ...options, rules: ALL_RULE_NAMES },
      confinesLogin: true,
      analysers: [searchAnalyser(specOf(job).audits)],
    }),
    ruleSettings(job) {
      const { thresholds, ignore } = specOf(job).profile;
      return { rules: RULES, thresholds, ignore, pageSpeed: storedPageSpeed(job.sql) };
    },
    open: (job, session) => openScan(env, job, session),
    conclude: (job) => concludeScan(env, job),
  };
}

async function concludeScan(env: Env, stored: StoredJob): Promise<void> {
  const spec = specOf(stored);
  if (!spec.privatePages) return reportScan(env, stored, spec);
  const { job, privatePages } = await checkLogin(env, stored, spec.privatePages);
  await catalogue(env).confirmLogin({ scan: spec.scan, job: job.record.id }, privatePages);
  return reportScan(env, job, { ...spec, privatePages });
}

function specOf({ sql }: StoredJob): ScanSpec {
  const spec = readValue<ScanSpec>(sql, "brief");
  if (!spec) throw new Error("The scan has no spec");
  return spec;
}

/** If the start cannot be crawled, this notes for the catalogue whether that is because the site is down. */
async function openScan(env: Env, job: StoredJob, session: Session): Promise<void> {
  const { sql, store, record } = job;
  const { isList, site, scan, privatePages = [] } = specOf(job);
  try {
    if (isList) {
      await logIn(session, record.target.url);
      const links = (await catalogue(env).listedUrls(site)).map(listedLink);
      // The list is an entry too, and must not share its name with one of its URLs.
      openList(store, session, `list of ${record.target.url}`, links);
    } else await openSite(store, session, record.target);
  } catch (error) {
    if (!(error instanceof Refusal) || session.interruption) throw error;
    const { code } = error.problem;
    // A site may show a stranger a 404 at its start.
    if (code === "site-failed" && !logsIn(session.options)) await assertLoggedIn(session, null, privatePages);
    writeValue(
      sql,
      "refused",
      error.problem.status >= 500 || code === "site-failed" ? "unreachable" : "failed",
    );
    if (code === "robots") await reportForbidden(env, { scan, job: record.id }, session);
    throw error;
  }
}

function listedLink(listed: string, at: number): FoundLink {
  const [url = "", ...fragment] = listed.split("#");
  return { url, fragment: fragment.join("#"), kind: "listed", line: at + 1, text: "" };
}
