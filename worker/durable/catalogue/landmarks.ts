import { type Look, lookAt } from "../../crawl/outage/look.ts";
import type { Trail } from "../../crawl/visit/visit.ts";
import { append } from "../../model/lists.ts";
import { type CrawlData, destinationOf } from "../../model/store/crawl-data.ts";
import type { Content, Entry, Id, Outcome } from "../../model/store/entry.ts";
import { isGone, statusOf } from "../../model/store/verdict.ts";
import { hostOf, withoutQuery } from "../../model/url/scope.ts";
import type { Work } from "../../model/work.ts";

export const MOST_LANDMARKS = 1000;
/** A larger site is known by the pages that lead to most others, two pages behind each, and an even sample. */
const SAMPLE = { hubs: 200, behindEach: 2, evenly: 300 };

/** A page as a scan last read it, by which a later scan can tell the site from a stand-in. */
export interface Landmark {
  url: string;
  /** The page that led to it. */
  parent?: string;
  /** The address that no site has, the probe, is a landmark without one if it failed as it should. */
  look?: Look;
  /** Landmarks of the first two releases lack this. */
  indexing?: IndexingMarks;
}

/** What a page tells search engines. */
export interface IndexingMarks {
  noindex?: true;
  /** The host of its canonical link, if that is neither its own nor its `www.` twin. */
  canonicalHost?: string;
}

/** The start comes first. Those of the `earlier` landmarks that this crawl could not see stay as they were. */
export function* landmarksOf(data: CrawlData, earlier: Landmark[]): Work<Landmark[]> {
  const hidden = new Map<string, Landmark>();
  for (const landmark of earlier.filter(({ look }) => look)) {
    const entry = data.find(landmark.url);
    if (entry ? isUnread(data, entry) : hidden.has(landmark.parent ?? "")) hidden.set(landmark.url, landmark);
    yield;
  }
  const seen: Landmark[] = [];
  for (const id of yield* chosenIds(data)) {
    const entry = data.entry(id);
    const look = lookOfEntry(data, entry);
    const parent = entry.parent === null ? undefined : data.entry(entry.parent).url;
    if (look || id === 0 || entry.kind === "probe")
      seen.push({ url: entry.url, parent, look, indexing: look && indexingOf(data, entry) });
    yield;
  }
  return seen.toSpliced(1, 0, ...[...hidden.values()].slice(0, MOST_LANDMARKS / 2));
}

export function lookOfEntry(data: CrawlData, entry: Entry): Look | undefined {
  const { entry: last, outcome, redirects } = destinationOf(data, entry);
  return workingLook(last.url, outcome, data.content(last.id), redirects.at(-1)?.status);
}

export function indexingOf(data: CrawlData, entry: Entry): IndexingMarks {
  const { id, url } = destinationOf(data, entry).entry;
  const { noindex, canonical = url } = data.content(id) ?? {};
  const host = hostOf(canonical);
  return { ...(noindex && { noindex: true }), ...(host !== hostOf(url) && { canonicalHost: host }) };
}

export function lookOfTrail({ url, ending, page, redirects }: Trail): Look | undefined {
  return workingLook(url, ending, page?.content, redirects.at(-1)?.redirect.status);
}

/** Nothing for an address that failed, or for an app's empty shell, which is the same at every address. */
function workingLook(
  url: string,
  ending: Outcome | Trail["ending"],
  content: Content | undefined,
  redirect: number | undefined,
): Look | undefined {
  const works = ending.kind === "skipped" || (ending.kind === "response" && ending.status < 300);
  if (!works || content?.scripted) return undefined;
  const look = lookAt(ending, content);
  return redirect === undefined ? look : { status: redirect, ...look, to: withoutQuery(url) };
}

function isUnread(data: CrawlData, entry: Entry): boolean {
  return !lookOfEntry(data, entry) && !isGone({ status: statusOf(destinationOf(data, entry).outcome) });
}

function* chosenIds(data: CrawlData): Work<Set<Id>> {
  const isList = !data.start?.scope;
  const probes: Id[] = [];
  const pages: Id[] = [];
  const behind = new Map<Id | null, Id[]>();
  for (const { id, kind, node, parent } of data.entries()) {
    yield;
    if (kind === "probe") probes.push(id);
    if (isList ? kind !== "listed" : !node) continue;
    pages.push(id);
    append(behind, parent, id);
  }
  if (pages.length < MOST_LANDMARKS) return new Set([0, ...probes, ...pages]);

  const hubs = [...behind].sort(([, a], [, b]) => b.length - a.length).slice(0, SAMPLE.hubs);
  const sample = [
    ...hubs.flatMap(([hub, ids]) => [hub ?? 0, ...ids.slice(0, SAMPLE.behindEach)]),
    ...pages.filter((_, at) => at % Math.ceil(pages.length / SAMPLE.evenly) === 0),
  ];
  return new Set([0, ...probes, ...sample.sort((a, b) => a - b)]);
}
