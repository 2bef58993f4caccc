import { outageOfList } from "../../crawl/outage/outage.ts";
import { relatedSites } from "../../model/catalogue/related-sites.ts";
import type { Finding } from "../../model/rules/finding.ts";
import { searchTotals, whyPartial } from "../../model/searches/matches.ts";
import { hostOf } from "../../model/url/scope.ts";
import { batches } from "../batches.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { ScanBefore } from "../catalogue/history/scan-before.ts";
import type { Sender } from "../catalogue/history/sender.ts";
import { landmarksOf, MOST_LANDMARKS } from "../catalogue/landmarks.ts";
import type { ScanSpec } from "../catalogue/scheduler/scan-jobs.ts";
import { inSteps } from "../in-steps.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { compareFindings, earlierCrawl } from "./compare-findings.ts";
import { findIncidents, NO_INCIDENTS } from "./find-incidents.ts";
import { measureScan } from "./measure-scan.ts";
import { storePageSpeed } from "./pagespeed.ts";
import { landingOf, recogniseSite, standInAt } from "./recognise-site.ts";
import { sendFindings, sendMatches } from "./send.ts";
import { ALL_TERMS_CHANGED, changeOfTerms, optionsOfView } from "./terms.ts";

const LOGIN_UNPROVEN =
  "Each page that was tried opens without the login too. If that is not as it should be, the login is wrong: give it again.";

/** Measures a finished crawl, and sends the results to the catalogue. It can safely be run again. */
export async function reportScan(env: Env, job: StoredJob, spec: ScanSpec): Promise<void> {
  const { store, record, results } = job;
  const { profile, profileName, audits: searches, isList, site } = spec;
  const client = catalogue(env);
  const sender = { scan: spec.scan, job: record.id };
  const outage = isList && outageOfList(store);
  if (outage) return client.concludeUnreachable(sender, outage);

  const isLoggedIn = Boolean(spec.privatePages?.length);
  const before = await scanBefore(env, sender, isLoggedIn);
  const recognition = before && (await recogniseSite(env, job, before));
  if (recognition?.is === "not the site") return client.concludeUnreachable(sender, recognition.seen, true);
  const isFresh = recognition?.is === "a fresh start";
  const options = { ...optionsOfView(record.options), ...(isLoggedIn && { login: true }) };
  const own = { options, profile };
  const terms = isFresh ? ALL_TERMS_CHANGED : changeOfTerms(before?.report ?? own, own);

  // PageSpeed Insights cannot log in. It would score the login page, and learn addresses that are private.
  const notes = spec.privatePages ? [] : await storePageSpeed(env, job, sender, site);
  if (spec.privatePages?.length === 0) notes.push(LOGIN_UNPROVEN);
  const view = await results.view();
  const covers = await client.coversOf(site);
  const measurements = await measureScan(job, profile, covers);
  await sendMatches(client, sender, store, searches);
  // The site says what stands in for a part of it. As findings too, those pages would be mended when it ends.
  const isWanted = ({ kind, url }: Finding): boolean =>
    !profile.ignore.includes(kind) && (!recognition?.seen || !standInAt(store, url));
  const sent = await sendFindings(client, sender, view, isWanted);
  const verdicts = await compareFindings(env, sender, { job, view, sent, before, terms });
  notes.push(...sent.cut, ...(view.header.notes ?? []));
  const { url: landing } = landingOf(store);
  if (!isList && hostOf(landing) !== hostOf(record.target.url))
    notes.push(`The start redirects to ${landing}, so the site on that host is graded.`);
  const stop = store.end?.stop ?? "complete";
  if (stop !== "complete")
    notes.push(`The crawl stopped at its limit of ${stop}, so only part of the site is graded.`);
  const related = await inSteps(relatedSites(store));
  const totals = await inSteps(searchTotals(store, searches));
  const partial = searches.length > 0 ? await inSteps(whyPartial(store)) : null;
  const all = await inSteps(landmarksOf(store, isFresh ? [] : (before?.landmarks ?? [])));
  const [landmarks = []] = batches(all, MOST_LANDMARKS);
  const incidents =
    before && !isFresh && !isList ? await findIncidents(env, { job, before, profile, covers }) : NO_INCIDENTS;
  await client.concludeScan(sender, {
    measurements,
    profile,
    profileName,
    stop,
    scope: store.start?.scope ?? null,
    start: isList ? undefined : { url: store.start?.url ?? landing, landing },
    related,
    notes,
    rules: sent.rules.filter((id) => !profile.ignore.includes(id)),
    ...verdicts,
    options,
    hasOtherView: terms.hasOtherOptions,
    landmarks,
    standIn: recognition?.seen ?? null,
    setAside: covers.map(({ id }) => id),
    incidents,
    totals,
    partial,
  });
}

/** A site that has got or lost its login begins afresh. A scan that left no landmarks in the catalogue may still have its crawl. */
async function scanBefore(env: Env, sender: Sender, isLoggedIn: boolean): Promise<ScanBefore | undefined> {
  const before = await catalogue(env).scanBefore(sender);
  if (before && Boolean(before.report.options?.login) !== isLoggedIn) return { ...before, isAccepted: true };
  if (!before?.job || before.landmarks.length > 0) return before;
  const asked = earlierCrawl(env, before.job).landmarks();
  return { ...before, landmarks: await asked.catch(() => []) };
}
