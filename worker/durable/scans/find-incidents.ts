// Holds a scan against the landmarks of the one before. As in a diff, what it could not read counts neither way.

import { askAgain } from "../../crawl/outage/ask-again.ts";
import type { Session } from "../../crawl/visit/session.ts";
import {
  type Extent,
  examplesOf,
  INCIDENT_TYPES,
  type Incident,
  type IncidentReport,
  type IncidentType,
  type IsTaken,
  isSerious,
  whatIsLeft,
} from "../../model/catalogue/incident.ts";
import { type Cover, coverFinder } from "../../model/catalogue/set-aside.ts";
import { answerAt, whyMissed, whyUnread } from "../../model/changes/answers.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import { commonest } from "../../model/lists.ts";
import type { CrawlData } from "../../model/store/crawl-data.ts";
import { isSamePage, isShortPage, type PageMarks } from "../../model/store/pages/likeness.ts";
import { isGone } from "../../model/store/verdict.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { ScanBefore } from "../catalogue/history/scan-before.ts";
import type { Sender } from "../catalogue/history/sender.ts";
import { type IndexingMarks, indexingOf, type Landmark, lookOfEntry } from "../catalogue/landmarks.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { askerFor } from "./recognise-site.ts";
import { optionsOfView } from "./terms.ts";

interface Scans {
  job: StoredJob;
  before: ScanBefore;
  profile: HealthProfile;
  covers: Cover[];
}

interface Comparison extends Scans {
  /** Whether the site's profile ignores a rule, or it is set aside at this URL. */
  isWaived(rule: string, url: string): boolean;
}

/** With another value of one of these, a page may say something else though it has not changed. */
const OPTIONS_OF_READING = ["render", "userAgent", "remap"] as const;

/** For a scan that has nothing to compare with. */
export const NO_INCIDENTS: IncidentReport[] = INCIDENT_TYPES.map((type) => ({ type, left: null }));

export async function findIncidents(env: Env, scans: Scans): Promise<IncidentReport[]> {
  const coverOf = coverFinder(scans.covers);
  const isWaived = (kind: string, url: string): boolean =>
    scans.profile.ignore.includes(kind) ||
    coverOf({ kind, url, severity: "warning", message: "", from: [], referrers: 0 }) !== undefined;
  const comparison = { ...scans, isWaived };
  return [
    await findForbidden(env, comparison),
    findMarked("pages.noindex", "noindex", ({ noindex }) => noindex && "noindex", comparison),
    findMarked("canonicals.moved", "canonical", ({ canonicalHost }) => canonicalHost, comparison),
    await findGone(env, comparison),
  ];
}

/** For a scan that robots.txt has kept from starting. */
export async function reportForbidden(env: Env, sender: Sender, session: Session): Promise<void> {
  const before = await catalogue(env).scanBefore(sender);
  if (before) await catalogue(env).recordIncidents(sender, [await askRobots(session, before)]);
}

async function findForbidden(env: Env, { job, before }: Comparison): Promise<IncidentReport> {
  if (!pagesBefore(before).some(({ url }) => answerAt(job.store, url)?.why === "robots"))
    return { type: "robots.forbids", left: null };
  const { session } = askerFor(env, job);
  return askRobots(session, before).finally(() => session.interrupt("cancelled"));
}

/** Asks robots.txt about the pages that the site had, since a crawl that it forbids comes to few of them, or none. */
async function askRobots(session: Session, before: ScanBefore): Promise<IncidentReport> {
  const type = "robots.forbids";
  const answers = new Map<string, boolean>();
  for (const { url, look } of pagesBefore(before)) {
    const robots = await session.robots(look?.to ?? url);
    const obstacle = robots.obstacle(look?.to ?? url);
    if (robots.errorStatus || (obstacle && obstacle.kind !== "skipped")) return { type };
    answers.set(url, obstacle?.why === "robots");
  }
  const isTaken: IsTaken = (url) => answers.get(url);
  // A scan that ignored robots.txt does not know whether it forbade the same then.
  const isNew = before.report.options?.robots !== false;
  return reportOf(
    type,
    before,
    isNew ? extentOf(before, [...answers.keys()].filter(isTaken)) : undefined,
    isTaken,
  );
}

/** Finds the pages that bear a mark which they did not, such as a `noindex`. */
function findMarked(
  type: IncidentType,
  rule: string,
  markOf: (marks: IndexingMarks) => string | undefined,
  { job: { store, record }, before, isWaived }: Comparison,
): IncidentReport {
  const [start] = before.landmarks;
  const options = optionsOfView(record.options);
  const readsOtherwise = OPTIONS_OF_READING.some(
    (name) => JSON.stringify(options[name]) !== JSON.stringify(before.report.options?.[name]),
  );
  function marksAt(url: string): IndexingMarks | undefined {
    const [entry, answer] = [store.find(url), answerAt(store, url)];
    if (!entry || !answer || whyMissed(answer)) return undefined;
    const look = lookOfEntry(store, entry);
    const isStart = url === start?.url;
    if (isStart && mayBeNotice(start.look?.page, look?.page)) return undefined;
    const hasLeft = whyUnread(answer) || (look?.to && !isStart);
    return hasLeft || isWaived(rule, look?.to ?? url) ? {} : indexingOf(store, entry);
  }
  // A site may name another host on purpose. Its links are mended, and do not move again, when they leave the wrong one.
  const wrongHost = incidentOf(type, before)?.extent.host;
  const marked = pagesBefore(before).flatMap(({ url, indexing }) => {
    if (!indexing || readsOtherwise || (wrongHost && markOf(indexing) === wrongHost)) return [];
    const mark = markOf(marksAt(url) ?? {});
    return mark && mark !== markOf(indexing) ? { url, mark } : [];
  });
  const fresh = extentOf(
    before,
    marked.map(({ url }) => url),
  );
  if (type === "canonicals.moved") fresh.host = commonest(marked.map(({ mark }) => mark));
  return reportOf(type, before, fresh, (url) => {
    const marks = marksAt(url);
    return marks && (wrongHost ? markOf(marks) === wrongHost : markOf(marks) !== undefined);
  });
}

/** A maintenance page often says `noindex`. Where it replaces only the start, no other page shows it to be a stand-in. */
function mayBeNotice(before: PageMarks | undefined, now: PageMarks | undefined): boolean {
  if (!before || !now || !isShortPage(now) || isSamePage({ ...before, title: now.title }, now)) return false;
  return before.title !== now.title || (now.words ?? 0) < (before.words ?? 0) / 2;
}

/** A page that is no longer linked to may still be there, so a sample of those that the crawl did not come to is requested. */
async function findGone(env: Env, { job, before, isWaived }: Comparison): Promise<IncidentReport> {
  const type = "pages.gone";
  const { store } = job;
  const isUnseen = (url: string): boolean => !store.find(url);
  const urls = pagesBefore(before).flatMap(({ url }) => (isWaived("broken", url) ? [] : url));
  const seenGone = urls.filter((url) => isGoneIn(store, url));
  // Beyond a bound lie pages that the crawl would have come to.
  const unseen = store.end?.stop === "complete" ? urls.filter(isUnseen) : [];
  const sample = isSerious(type, extentOf(before, [...seenGone, ...unseen])) ? examplesOf(unseen) : [];
  const earlier = incidentOf(type, before)?.extent.pages ?? [];
  const wanted = [...new Set([...sample, ...earlier.filter((url) => isGoneIn(store, url) === undefined)])];
  const asked = await askAgain(
    askerFor(env, job),
    wanted.map((url) => ({ url })),
    ({ url }, { ending }) =>
      ending.kind === "response" && (ending.status < 300 || isGone(ending))
        ? [[url, isGone(ending)] as const]
        : [],
  );
  const answers = new Map(asked);
  const isTaken: IsTaken = (url) => !isWaived("broken", url) && (isGoneIn(store, url) ?? answers.get(url));
  const sampledGone = sample.filter(isTaken);
  const count = seenGone.length + (unseen.length * sampledGone.length) / Math.max(1, sample.length);
  return reportOf(type, before, extentOf(before, [...seenGone, ...sampledGone], count), isTaken);
}

function isGoneIn(data: CrawlData, url: string): boolean | undefined {
  const answer = answerAt(data, url);
  return answer && !whyMissed(answer) ? isGone(answer) : undefined;
}

/** The pages that worked, with the start first. */
function pagesBefore({ landmarks }: ScanBefore): Landmark[] {
  return landmarks.filter(({ look }, at) => at === 0 || (look?.page && !look.to));
}

function incidentOf(type: IncidentType, { incidents }: ScanBefore): Incident | undefined {
  return incidents.find((incident) => incident.type === type);
}

function extentOf(before: ScanBefore, taken: string[], count = taken.length): Extent {
  const pages = pagesBefore(before);
  const start = taken.length > 0 && taken[0] === pages[0]?.url;
  return { start, share: count / Math.max(1, pages.length), pages: examplesOf(taken) };
}

function reportOf(
  type: IncidentType,
  before: ScanBefore,
  fresh: Extent | undefined,
  isTaken: IsTaken,
): IncidentReport {
  const earlier = incidentOf(type, before);
  return {
    type,
    fresh: fresh && isSerious(type, fresh) ? fresh : undefined,
    left: earlier && whatIsLeft(earlier, isTaken),
  };
}
