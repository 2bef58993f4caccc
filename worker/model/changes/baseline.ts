import type { Finding, Referrer } from "../rules/finding.ts";
import { isInScope } from "../url/scope.ts";
import { answerOf } from "./answers.ts";
import type { Evidence } from "./evidence.ts";
import { whyUnknown } from "./evidence.ts";
import { gapsIn, SITEMAPS_OFF } from "./gaps.ts";
import type { CheckedSite, KnownFault } from "./known-fault.ts";
import { faultOf, keyOf, ORIGIN, pageKey, portable } from "./known-fault.ts";

export interface Baseline {
  /** The folder that the site was under. */
  prefix: string;
  faults: KnownFault[];
}

export interface BaselineResult {
  /** The findings, each with only those of its places that the baseline holds. */
  known: Finding[];
  fixed: KnownFault[];
  /** How many faults the next baseline holds, and how many of them are new to it. */
  size: number;
  added: number;
}

/** One place of a finding, or a finding that has none. */
interface Occurrence {
  finding: Finding;
  place: Referrer | Finding;
  fault: KnownFault;
}

/** Sorts a check's findings, place by place, into new and known ones. New ones that `accepts` passes become known. */
export function compareWithBaseline(
  baseline: Baseline,
  site: CheckedSite,
  accepts: (finding: Finding) => boolean,
): { findings: Finding[]; baseline: BaselineResult; next: Baseline } {
  const occurrences = site.findings.flatMap((finding) => {
    const places = finding.from.length > 0 ? finding.from : [undefined];
    return places.map(
      (place): Occurrence => ({ finding, place: place ?? finding, fault: faultOf(finding, place, site) }),
    );
  });
  const { prefix, faults } = aligned(baseline, site.home?.prefix ?? "", occurrences);
  const { unseen, fresh } = match(faults, occurrences);
  const fixed = new Set(unseen.filter(fixedTest(site)));
  const added = fresh.filter(({ finding }) => accepts(finding)).map(({ fault }) => fault);

  const newPlaces = new Set(fresh.filter(({ finding }) => !accepts(finding)).map(({ place }) => place));
  const narrowed = (isNew: boolean): Finding[] =>
    site.findings.flatMap((finding) => {
      if (finding.from.length === 0) return newPlaces.has(finding) === isNew ? finding : [];
      const from = finding.from.filter((place) => newPlaces.has(place) === isNew);
      return from.length > 0 ? { ...finding, from } : [];
    });
  const next = [...faults.filter((fault) => !fixed.has(fault)), ...added];
  const count = (all: KnownFault[]): number => new Set(all.map(keyOf)).size;
  return {
    findings: narrowed(true),
    baseline: { known: narrowed(false), fixed: [...fixed], size: count(next), added: count(added) },
    next: { prefix, faults: next },
  };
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
  const known = new Set(faults.map(keyOf));
  const unseen = faults.filter((fault) => !seen.has(keyOf(fault)));
  const fresh = occurrences.filter(({ fault }) => !known.has(keyOf(fault)));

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

/** A baseline does not know what earlier checks could not read, so any gap may hide its faults. */
function fixedTest(site: CheckedSite): (fault: KnownFault) => boolean {
  const { view, home } = site;
  const keyOfUrl = (url: string): string => pageKey(portable(url, site));
  const answers = new Map(Array.from(site.answers, ([url, answer]) => [keyOfUrl(url), answer]));
  const evidence: Evidence = {
    header: view.header,
    answerAt: (url) => answerOf(answers.get(keyOfUrl(url))),
    isInScope: (url) => isInScope(view.header.scope, url),
    // A folder is checked without sitemaps, and all its pages are read anyway.
    gap: [...gapsIn(view)].find((gap) => gap && gap !== SITEMAPS_OFF),
  };
  const absolute = (path: string): string => (path.startsWith("/") ? `https://${home?.host}${path}` : path);
  return ({ kind, source, target }) =>
    !whyUnknown({ kind, url: absolute(target), sources: [absolute(source)] }, evidence);
}
