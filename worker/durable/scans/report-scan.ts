import { relatingSites } from "../../model/catalogue/related-sites.ts";
import { measuring } from "../../model/grades/measure.ts";
import { scanning } from "../../model/health/scan.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { ScanSpec } from "../catalogue/scheduler/scan-jobs.ts";
import { inSteps } from "../in-steps.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { storingHealth } from "./graded-pages.ts";
import { addPageSpeed } from "./pagespeed.ts";
import { outageOfList, sendFindings, sendMatches } from "./send.ts";

/** Measures a finished crawl, and sends the results to the catalogue. It can safely be run again. */
export async function reportScan(env: Env, job: StoredJob, spec: ScanSpec): Promise<void> {
  const { sql, store, record, results } = job;
  const { profile, profileName, audits: searches, isList, site } = spec;
  const client = catalogue(env);
  const sender = { scan: spec.scan, job: record.id };
  const outage = isList && outageOfList(store);
  if (outage) return client.concludeUnreachable(sender, outage);

  const scan = await inSteps(scanning(store.snapshot(), { now: Date.now() }));
  const measured = await inSteps(measuring(scan, searches));
  await inSteps(storingHealth(sql, scan, profile));
  const { measurements, notes } = await addPageSpeed(env, sender, site, measured);
  await sendMatches(client, sender, store, searches);
  const unjudged = await sendFindings(client, sender, store, (await results.view()).findings());
  const stop = store.end?.stop ?? "complete";
  if (stop !== "complete")
    notes.push(`The crawl stopped at its limit of ${stop}, so only part of the site is graded.`);
  const related = await inSteps(relatingSites(store));
  await client.concludeScan(sender, { measurements, profile, profileName, stop, related, notes, unjudged });
}
