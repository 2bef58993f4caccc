import { tally } from "../lists.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import { ruleOf } from "../rules/table.ts";
import { GRADE_VERSION, goesByVersion, wasOverlooked } from "../rules/version.ts";
import { isInScope, isOnSite } from "../url/scope.ts";
import { answerOf } from "./answers.ts";
import { type Evidence, whyPlacesCut, whyPlaceUnknown, whyUnknown } from "./evidence.ts";
import { foldTest } from "./folds.ts";
import { type Gap, gapsIn, isUnreadAsset, missedGaps, SITEMAPS_OFF, withNewMiss } from "./gaps.ts";
import {
  type CheckedSite,
  faultOf,
  type KnownFault,
  keyOf,
  ORIGIN,
  pageKey,
  portable,
} from "./known-fault.ts";

export interface Baseline {
  /** The folder that the site was under. */
  prefix: string;
  /** The version of the grading that found them. Baselines of the first two releases lack this. */
  gradeVersion?: number;
  faults: KnownFault[];
  /** The keys of the requests that pages did without when those faults were seen. */
  missed?: string[];
  /** The faults' pages that were each one of many with the same text, and so are no stand-ins for that. */
  alike?: string[];
}

export const EMPTY_BASELINE: Baseline = { gradeVersion: GRADE_VERSION, prefix: "", faults: [] };

/** What to do with faults that a check does not report, other than by its own evidence. */
export interface Unknowns {
  /** The keys of those that a stand-in may hide, which stay. */
  hidden?: Set<string>;
  /** The next baseline holds none of them. */
  dropsUnknown?: boolean;
}

/** One that is fixed at only some of its places has their `count`, and the number `remaining`. */
export type FixedFault = KnownFault & { remaining?: number };

export interface BaselineResult {
  /** The findings, each with only those of its places that the baseline holds. */
  known: Finding[];
  fixed: FixedFault[];
  /** Those that the check neither found nor saw to be fixed, and whether the next baseline drops them. */
  unknown: KnownFault[];
  dropsUnknown: boolean;
  /** How many faults the next baseline holds, and how many of them are new to it. */
  size: number;
  added: number;
}

/** One place of a finding, or a finding that has none. */
interface Occurrence {
  finding: Finding;
  place: Referrer | Finding;
  fault: KnownFault;
  /** From 1, among those on its page that the baseline cannot tell from it. */
  nth: number;
}

/** Sorts a check's findings, place by place, into new and known ones. New ones that `accepts` passes become known. */
export function compareWithBaseline(
  baseline: Baseline,
  site: CheckedSite,
  accepts: (finding: Finding) => boolean,
  { hidden = new Set(), dropsUnknown = false }: Unknowns = {},
): { findings: Finding[]; baseline: BaselineResult; next: Baseline } {
  const occurrences = occurrencesIn(site);
  const { prefix, faults } = aligned(baseline, site.home?.prefix ?? "", occurrences);
  const { unseen, fresh } = match(faults, occurrences);
  const { gradeVersion } = site.view.header;
  const isRegraded = baseline.gradeVersion !== gradeVersion;
  const regraded = new Set(isRegraded ? unseen.filter(({ kind }) => isRejudged(kind)) : []);
  const counts = highestByKey(occurrences.map(({ fault, nth }) => [fault, nth]));
  const added = fresh
    .filter(({ finding }) => accepts(finding))
    .map(({ fault }) => ({ ...fault, count: counts.get(keyOf(fault)) }));
  const outgrown = new Set(added.map(keyOf));
  const covered = faults.filter((fault) => hidden.has(keyOf(fault)));
  // A fault that went with a change of the rules was not fixed, and will not come back.
  const standing = faults.filter(
    (fault) => !outgrown.has(keyOf(fault)) && !hidden.has(keyOf(fault)) && !regraded.has(fault),
  );
  const usual = new Set(baseline.missed);
  const missed = new Set(missedIn(site).map(({ key }) => key));
  const sortedWith = (keys: Set<string>): ReturnType<typeof sortOut> =>
    sortOut(standing, new Set(unseen), counts, site, evidenceOf(site, keys));
  const { kept, fixed } = sortedWith(usual);
  // A request stays unusual for as long as it hides a fault, or the next check would call that fixed.
  const stillUsual = [...missed].filter((key) => usual.has(key));
  const hidesFaults = stillUsual.length < missed.size && sortedWith(missed).fixed.length > fixed.length;

  const isExcused = ({ finding, place }: Occurrence): boolean =>
    accepts(finding) || (isRegraded && "text" in place && wasOverlooked(finding.kind, place.text));
  const newPlaces = new Set(fresh.filter((one) => !isExcused(one)).map(({ place }) => place));
  const narrowed = (isNew: boolean): Finding[] =>
    site.findings.flatMap((finding) => {
      if (finding.from.length === 0) return newPlaces.has(finding) === isNew ? finding : [];
      const from = finding.from.filter((place) => newPlaces.has(place) === isNew);
      return from.length > 0 ? { ...finding, from } : [];
    });
  const unseenKeys = new Set(unseen.map(keyOf));
  const unknown = [...kept, ...covered].filter((fault) => unseenKeys.has(keyOf(fault)));
  const dropped = new Set(dropsUnknown ? unknown.map(keyOf) : []);
  const next = [...kept, ...covered, ...added].filter((fault) => !dropped.has(keyOf(fault)));
  const count = (all: KnownFault[]): number => new Set(all.map(keyOf)).size;
  return {
    findings: narrowed(true),
    baseline: {
      known: narrowed(false),
      fixed,
      unknown,
      dropsUnknown,
      size: count(next),
      added: count(added),
    },
    next: {
      prefix,
      gradeVersion,
      faults: next,
      missed: hidesFaults && !dropsUnknown ? stillUsual : [...missed],
    },
  };
}

function isRejudged(kind: string): boolean {
  const rule = ruleOf(kind);
  return rule !== undefined && goesByVersion(rule);
}

function missedIn({ answers }: CheckedSite): Gap[] {
  return [...answers.values()].flatMap(missedGaps);
}

function occurrencesIn(site: CheckedSite): Occurrence[] {
  const alike = new Map<string, number>();
  return site.findings.flatMap((finding) =>
    (finding.from.length > 0 ? finding.from : [undefined]).map((place) => {
      const fault = faultOf(finding, place, site);
      // Two addresses of one page share a key, and each shows all its places.
      return {
        finding,
        place: place ?? finding,
        fault,
        nth: tally(alike, `${keyOf(fault)} ${fault.source}`),
      };
    }),
  );
}

function highestByKey(numbered: [KnownFault, number][]): Map<string, number> {
  return new Map(numbered.toSorted(([, a], [, b]) => a - b).map(([fault, number]) => [keyOf(fault), number]));
}

/** What the check saw to be fixed, and what the next baseline keeps. `counts` are today's, by key. */
function sortOut(
  faults: KnownFault[],
  unseen: Set<KnownFault>,
  counts: Map<string, number>,
  site: CheckedSite,
  evidence: Evidence,
): { kept: KnownFault[]; fixed: FixedFault[] } {
  const absolute = (path: string): string =>
    path.startsWith("/") ? `https://${site.home?.host}${path}` : path;
  const placesKey = (kind: string, page: string): string => `${kind} ${pageKey(page)}`;
  const cut = new Set(
    site.findings.filter(whyPlacesCut).map(({ kind, url }) => placesKey(kind, portable(url, site))),
  );

  const isFolded = foldTest(site.findings, (url) => pageKey(portable(url, site)));

  const [kept, fixed]: [KnownFault[], FixedFault[]] = [[], []];
  for (const fault of faults) {
    const { kind, count = 0 } = fault;
    const [url, source] = [absolute(fault.target), absolute(fault.source)];
    const remaining = counts.get(keyOf(fault));
    const isCut = cut.has(placesKey(kind, fault.source));
    if (isFolded({ kind, url })) kept.push(fault);
    else if (!isCut && unseen.has(fault) && !whyUnknown({ kind, url, sources: [source] }, evidence))
      fixed.push(fault);
    else if (isCut || !remaining || whyPlaceUnknown(kind, source, evidence)) kept.push(fault);
    else {
      if (remaining < count) fixed.push({ ...fault, count: count - remaining, remaining });
      kept.push({ ...fault, count: Math.min(remaining, fault.count ?? Infinity) });
    }
  }
  return { kept, fixed };
}

/**
 * A check under another prefix than the baseline's is either of a part of the same site, or of the same
 * site in another folder. The baseline's paths are moved only if that makes more of them match.
 */
function aligned(baseline: Baseline, prefix: string, occurrences: Occurrence[]): Baseline {
  if (baseline.faults.length === 0) return { prefix, faults: [] };
  if (prefix === baseline.prefix) return baseline;
  const move = (path: string): string =>
    path.startsWith(`${baseline.prefix}/`) ? prefix + path.slice(baseline.prefix.length) : path;
  const seen = new Set(occurrences.map(({ fault }) => keyOf(fault)));
  const moved = baseline.faults.map((fault) => {
    // A link written as `/gone` stays where it is when its page moves.
    const stayed = { ...fault, source: move(fault.source) };
    return seen.has(keyOf(stayed)) ? stayed : { ...stayed, target: move(fault.target) };
  });
  const explained = (faults: KnownFault[]): number => faults.filter((fault) => seen.has(keyOf(fault))).length;
  return explained(moved) > explained(baseline.faults) ? { prefix, faults: moved } : baseline;
}

function match(
  faults: KnownFault[],
  occurrences: Occurrence[],
): { unseen: KnownFault[]; fresh: Occurrence[] } {
  const seen = new Set(occurrences.map(({ fault }) => keyOf(fault)));
  const known = highestByKey(faults.map((fault) => [fault, fault.count ?? Infinity]));
  const unseen = faults.filter((fault) => !seen.has(keyOf(fault)));
  const fresh = occurrences.filter(({ fault, nth }) => nth > (known.get(keyOf(fault)) ?? 0));

  // A link that spells out the published address is stored as a path when that site is checked, and as a
  // whole URL when a preview is. Such twins are one fault.
  const twins = (others: KnownFault[]): ((fault: KnownFault) => boolean) => {
    const keyAs = (fault: KnownFault, whole: boolean): string =>
      `${whole} ${keyOf({ ...fault, target: fault.target.replace(ORIGIN, "") })}`;
    const keys = new Set(others.map((other) => keyAs(other, !ORIGIN.test(other.target))));
    return (fault) => keys.has(keyAs(fault, ORIGIN.test(fault.target)));
  };
  const isKnown = twins(unseen);
  const isSeen = twins(fresh.map(({ fault }) => fault));
  return {
    unseen: unseen.filter((fault) => !isSeen(fault)),
    fresh: fresh.filter(({ fault }) => !isKnown(fault)),
  };
}

/** Of what earlier checks could not read, a baseline knows only the `usual` requests. Any other gap may hide its faults. */
function evidenceOf(site: CheckedSite, usual: Set<string>): Evidence {
  const { view } = site;
  const keyOfUrl = (url: string): string => pageKey(portable(url, site));
  const answers = new Map(Array.from(site.answers, ([url, answer]) => [keyOfUrl(url), answer]));
  const isFolder = view.crawl?.start?.folder;
  return {
    header: view.header,
    answerAt: (url) => withNewMiss(answerOf(answers.get(keyOfUrl(url))), usual),
    isInScope: (url) => isInScope(view.header.scope, url),
    // A folder is checked without sitemaps, and all its pages are read anyway.
    gap:
      [...gapsIn(view)].find((gap) => gap && !(isFolder && gap === SITEMAPS_OFF)) ??
      missedIn(site).find(({ key }) => !usual.has(key)),
    unreadAsset: [...view.resources()].find(
      (found) => isUnreadAsset(found) && isOnSite(view.header.scope, found.url),
    ),
  };
}
