import type { Cover } from "../../model/catalogue/set-aside.ts";
import { withoutSetAside } from "../../model/catalogue/without-set-aside.ts";
import { measureWithCauses } from "../../model/grades/causes.ts";
import type { SiteMeasurements } from "../../model/grades/measure.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import type { RuleRun } from "../../model/rules/run.ts";
import { inSteps } from "../in-steps.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { readValue, writeValue } from "../named-values.ts";
import { pageHealthWriter } from "./graded-pages.ts";

/** Measures a scan's crawl without what is set aside, and stores each page's health. */
export async function measureScan(
  job: StoredJob,
  profile: HealthProfile,
  covers: Cover[],
): Promise<SiteMeasurements> {
  writeValue(job.sql, "setAside", covers);
  return inSteps(measureWithCauses(await gradedRun(job), pageHealthWriter(job.sql, profile)));
}

/** The run from which a scan's grades were last made. */
export async function gradedRun({ sql, results }: StoredJob): Promise<RuleRun> {
  return inSteps(withoutSetAside(await results.run(), readValue<Cover[]>(sql, "setAside") ?? []));
}
