import { outageOfList } from "../../crawl/visit/list-outage.ts";
import { relatedSites } from "../../model/catalogue/related-sites.ts";
import { measure } from "../../model/grades/measure.ts";
import { whyPartial } from "../../model/searches/coverage.ts";
import { searchTotals } from "../../model/searches/matches.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { ScanSpec } from "../catalogue/scheduler/scan-jobs.ts";
import { inSteps } from "../in-steps.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { pageHealthWriter } from "./graded-pages.ts";
import { storePageSpeed } from "./pagespeed.ts";
import { sendFindings, sendMatches } from "./send.ts";

/** Measures a finished crawl, and sends the results to the catalogue. It can safely be run again. */
export async function reportScan(env: Env, job: StoredJob, spec: ScanSpec): Promise<void> {
  const { sql, store, record, results } = job;
  const { profile, profileName, audits: searches, isList, site } = spec;
  const client = catalogue(env);
  const sender = { scan: spec.scan, job: record.id };
  const outage = isList && outageOfList(store);
  if (outage) return client.concludeUnreachable(sender, outage);

  const notes = await storePageSpeed(env, job, sender, site);
  const view = await results.view();
  const measurements = await inSteps(measure(await results.run(), pageHealthWriter(sql, profile)));
  await sendMatches(client, sender, store, searches);
  const { cut, ...sent } = await sendFindings(client, sender, store, view);
  notes.push(...cut, ...(view.header.notes ?? []));
  const stop = store.end?.stop ?? "complete";
  if (stop !== "complete")
    notes.push(`The crawl stopped at its limit of ${stop}, so only part of the site is graded.`);
  const related = await inSteps(relatedSites(store));
  const totals = await inSteps(searchTotals(store, searches));
  const partial = searches.length > 0 ? await inSteps(whyPartial(store)) : null;
  await client.concludeScan(sender, {
    measurements,
    profile,
    profileName,
    stop,
    scope: store.start?.scope ?? null,
    related,
    notes,
    ...sent,
    totals,
    partial,
  });
}
