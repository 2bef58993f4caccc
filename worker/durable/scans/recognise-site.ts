// A crawl sees a stand-in that comes while it runs. One that was there when it began shows only beside the scan before.

import { type Asker, askAgain } from "../../crawl/outage/ask-again.ts";
import { describeLook, failureFor, isAlike, type Look } from "../../crawl/outage/look.ts";
import { whyStandIn } from "../../model/changes/stand-ins.ts";
import { groupBy } from "../../model/lists.ts";
import { type CrawlData, destinationOf, type Store } from "../../model/store/crawl-data.ts";
import { type Entry, type Failed, isAsset } from "../../model/store/entry.ts";
import { isLoginPage } from "../../model/store/pages/likeness.ts";
import { describeFailure, isPermanent } from "../../model/store/verdict.ts";
import { counted } from "../../model/text.ts";
import { hostOf, isOnSite } from "../../model/url/scope.ts";
import type { Work } from "../../model/work.ts";
import { isStandIn, recheckPolicy } from "../catalogue/findings/recheck-policy.ts";
import type { ScanBefore } from "../catalogue/history/scan-before.ts";
import { type Landmark, lookOfEntry, lookOfTrail } from "../catalogue/landmarks.ts";
import { inSteps } from "../in-steps.ts";
import { connect } from "../jobs/connection.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { readValue, writeValue } from "../named-values.ts";

/** What a crawl is, beside the scan before. `seen` says in whole sentences what stood in for the site, or for a part. */
type Recognition =
  | { is: "the site" | "a fresh start"; seen?: undefined }
  | { is: "not the site" | "a part of the site"; seen: string };

const STAND_INS_NAMED = 3;
const MOST_FOLDERS = 50;
const ASKED = { hubs: 10, behindEach: 2 };
/** How many times fewer pages a site must have to have collapsed, if its start has another title, or only another text. */
const COLLAPSE = { otherTitle: 2, sameTitle: 4 };

/** What a landmark's address gives now. */
interface Revisit {
  landmark: Landmark;
  look: Look | undefined;
  /** By permanent redirects, the owner says that the page has moved for good. */
  hasMoved: boolean;
}

/** One page that is given in place of others. */
interface StandIn {
  look: Look;
  replaced: Landmark[];
}

/** Holds a finished crawl against the scan before. Pages that something stands in for become gaps of the crawl. */
export async function recogniseSite(env: Env, job: StoredJob, before: ScanBefore): Promise<Recognition> {
  const { sql, store } = job;
  if (before.isAccepted || (!before.report.scope !== !store.start?.scope && "scope" in before.report))
    return { is: "a fresh start" };
  const away = whyAway(store, before);
  if (away) return { is: "not the site", seen: away };

  // They are stored, since a second run would no longer find the pages that the first has marked.
  const standIns = readValue<StandIn[]>(sql, "standIns") ?? (await findStandIns(env, job, before.landmarks));
  writeValue(sql, "standIns", standIns);
  if (store.start?.scope) {
    const start = lookOfEntry(store, store.entry(0));
    const whole = standIns.find(({ look }) => isAlike(look, start));
    const why = whole
      ? describeStandIn(whole)
      : await inSteps(whyCollapsed(store, before.landmarks, before.pages));
    if (why) return { is: "not the site", seen: why };
    if (hasNothingInCommon(store, before)) return { is: "a fresh start" };
  }
  if (standIns.length > 0) await inSteps(markAsGaps(store, standIns, before.landmarks));
  store.save();
  const seen =
    standIns.slice(0, STAND_INS_NAMED).map(describeStandIn).join(" ") || whyMarked(store, before.landmarks);
  return seen ? { is: "a part of the site", seen } : { is: "the site" };
}

/** The host of the site's own address is never another's, and neither is the one that its last graded scan read. */
function whyAway(store: Store, { report, landmarks: [start] }: ScanBefore): string | undefined {
  if (!store.start?.scope) return undefined;
  const { url } = landingOf(store);
  const isUsual = start?.look
    ? hostOf(start.look.to ?? start.url) === hostOf(url)
    : isOnSite(report.scope ?? null, url);
  return isUsual || hostOf(url) === hostOf(store.start.url)
    ? undefined
    : `The start now redirects to ${url}, on another host.`;
}

/** Every page has a new address, as after a move to https, or the scan before saw only a page that stood in for the site. */
function hasNothingInCommon(store: Store, { pages, stop, landmarks: [start] }: ScanBefore): boolean {
  const look = lookOfEntry(store, store.entry(0));
  if (!look || !start?.look) return false;
  const hasOpened =
    pages === 1 && stop === "complete" && store.nodeCount > 1 && look.page?.title !== start.look.page?.title;
  return hasOpened || new URL(landingOf(store).url).origin !== new URL(start.look.to ?? start.url).origin;
}

/** Asks by the scan's own rules. */
export function askerFor(env: Env, { store, record }: StoredJob): Asker {
  const scope = store.start?.scope ?? null;
  const renders = (url: string): boolean => isOnSite(scope, url);
  return {
    session: connect(env, record, undefined).session,
    policyOf: (url) => ({ ...recheckPolicy({ url, scope }, record.options), renders }),
  };
}

/** Dead links that now answer are put to the test that a recheck makes, one for each folder. Gives those that fail it. */
export function falselyRevived<Link extends { url: string }>(
  env: Env,
  job: StoredJob,
  links: Link[],
): Promise<Link[]> {
  const folders = [...groupBy(links, ({ url }) => url.replace(/[^/]*$/, "")).values()];
  const samples = folders.slice(0, MOST_FOLDERS).map((all) => ({ url: all[0]?.url ?? "", all }));
  const asker = askerFor(env, job);
  return askAgain(asker, samples, async ({ url, all }, trail) =>
    (await isStandIn(asker.session, url, trail, asker.policyOf(url))) ? all : [],
  );
}

async function findStandIns(env: Env, job: StoredJob, landmarks: Landmark[]): Promise<StandIn[]> {
  const revisits = await inSteps(revisitsIn(job.store, landmarks));
  const answers = await askAgain(askerFor(env, job), worthAsking(landmarks, revisits), (landmark, trail) => [
    {
      landmark,
      look: lookOfTrail(trail),
      hasMoved: arePermanent(trail.redirects.map((hop) => hop.redirect)),
    },
  ]);
  return inSteps(standInsAmong(landmarks, [...revisits, ...answers]));
}

function arePermanent(redirects: { status: number }[]): boolean {
  return redirects.length > 0 && redirects.every(isPermanent);
}

/** Gives every address that leads to a stand-in the verdict `unverified`, as the crawl does with one that it sees come. */
function* markAsGaps(store: Store, standIns: StandIn[], landmarks: Landmark[]): Work<void> {
  const usual = new Map(landmarks.map(({ url, look }) => [url, look]));
  const marked: Entry[] = [];
  for (const entry of store.entries()) {
    yield;
    const look = isAsset(entry.kind) ? undefined : lookOfEntry(store, entry);
    const isCovered = look && standIns.some((standIn) => isAlike(standIn.look, look));
    // The site's login page is still itself.
    if (isCovered && !isAlike(usual.get(entry.url), look))
      marked.push({ ...entry, outcome: failureFor(look) });
  }
  for (const entry of marked) {
    store.apply({ entries: [entry] });
    yield;
  }
}

function* revisitsIn(data: CrawlData, landmarks: Landmark[]): Work<Revisit[]> {
  const revisits: Revisit[] = [];
  for (const landmark of landmarks) {
    yield;
    const entry = data.find(landmark.url);
    if (!entry) continue;
    const hasMoved = arePermanent(destinationOf(data, entry).redirects);
    revisits.push({ landmark, look: lookOfEntry(data, entry), hasMoved });
  }
  return revisits;
}

/**
 * A stand-in links to none of the pages that it replaces, so a crawl may meet it only once. These are a few
 * landmarks that lay behind a page which is now another, and that the crawl did not come to.
 */
function worthAsking(landmarks: Landmark[], revisits: Revisit[]): Landmark[] {
  const revisited = new Set(revisits.map(({ landmark }) => landmark));
  const lost = landmarks.filter((landmark) => !revisited.has(landmark));
  const behind = groupBy(lost, ({ parent }) => parent);
  return revisits
    .filter((revisit) => isReplaced(revisit) && behind.has(revisit.landmark.url))
    .slice(0, ASKED.hubs)
    .flatMap(({ landmark }) => behind.get(landmark.url)?.slice(0, ASKED.behindEach) ?? []);
}

/** Groups the landmarks that were replaced by what they now give, and judges each group. */
function* standInsAmong(landmarks: Landmark[], revisits: Revisit[]): Work<StandIn[]> {
  const groups: StandIn[] = [];
  for (const { landmark, look, hasMoved } of revisits.filter(isReplaced)) {
    yield;
    if (!look || (hasMoved && !isLoginPage(look.page))) continue;
    const group = groups.find((other) => isAlike(other.look, look));
    if (group) group.replaced.push(landmark);
    else groups.push({ look, replaced: [landmark] });
  }
  return groups.filter(({ look, replaced }) => {
    // An owner may redirect some pages to the start, but hardly all of them, and only for now.
    const isAllThereIs = revisits.every((revisit) => !revisit.look || isAlike(revisit.look, look));
    const isNew = isAllThereIs || !landmarks.some((landmark) => isAlike(landmark.look, look));
    const earlier = replaced.map((landmark) => landmark.look);
    return whyStandIn(earlier, isAlike, { isLogin: isLoginPage(look.page), isNew });
  });
}

function isReplaced({ landmark, look }: Revisit): boolean {
  return look !== undefined && !isAlike(landmark.look, look);
}

function describeStandIn({ look, replaced }: StandIn): string {
  return `Addresses that had answers of their own now ${describeLook(look)}, such as ${replaced[0]?.url}.`;
}

/** Says what was seen, if the crawl itself found a stand-in where a landmark was. */
function whyMarked(data: CrawlData, landmarks: Landmark[]): string | undefined {
  for (const { url, look } of landmarks) {
    const failure = look && standInAt(data, url);
    if (failure) return `${url} had a page of its own. ${describeFailure(failure)}.`;
  }
  return undefined;
}

export function standInAt(data: CrawlData, url: string): Failed | undefined {
  const entry = data.find(url);
  const outcome = entry && destinationOf(data, entry).outcome;
  return outcome?.kind === "failure" && outcome.cause === "stand-in" ? outcome : undefined;
}

/** Says what was seen, if the start is now another page, from which clicks lead to a fraction of the site's `pages`. */
function* whyCollapsed(
  data: CrawlData,
  [start, ...landmarks]: Landmark[],
  pages: number,
): Work<string | undefined> {
  const look = lookOfEntry(data, data.entry(0));
  const [before, now] = [start?.look?.page, look?.page];
  if (!look || (before?.title === now?.title && before?.sketch === now?.sketch)) return undefined;
  const most = pages / (before && before.title !== now?.title ? COLLAPSE.otherTitle : COLLAPSE.sameTitle);
  let reached = 0;
  for (const { kind, depth, outcome } of data.entries()) {
    if (kind !== "probe" && depth !== null && outcome.kind !== "redirect" && ++reached > most)
      return undefined;
    yield;
  }
  // If the start links to most of what it did, the pages were lost further on.
  const linked = landmarks.filter(({ parent }) => parent === landingOf(data).url);
  const still = linked.filter(({ url }) => typeof data.find(url)?.depth === "number");
  if (still.length > linked.length / 2) return undefined;
  return `The start is now ${nameOf(look)}, and leads to ${counted(reached - 1, "other page")}, where the site had ${counted(pages, "page")}.`;
}

export function landingOf(data: CrawlData): Entry {
  return destinationOf(data, data.entry(0)).entry;
}

function nameOf({ page }: Look): string {
  if (page?.title) return `the page "${page.title}"`;
  return page?.words === 0 ? "a blank page" : "something without a title";
}
