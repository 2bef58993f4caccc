import type { Finding, Referrer } from "../../../worker/model/rules/finding.ts";
import type { Baseline, KnownFault } from "./baseline-file.ts";
import { faultOf, keyOf, ORIGIN } from "./fault.ts";
import { fixedTest } from "./fixed.ts";
import type { CheckReport } from "./report.ts";

interface Sighting {
  finding: Finding;
  referrer: Referrer;
  fault: KnownFault;
}

type Comparison = Pick<CheckReport, "findings" | "baseline"> & { next: Baseline };

/** Sorts a report's links into new and known ones. With `accept`, the new errors become known. */
export function compare(baseline: Baseline, report: CheckReport, accept: boolean): Comparison {
  const sightings = report.findings.flatMap((finding) =>
    finding.from.map((referrer) => ({ finding, referrer, fault: faultOf(finding, referrer, report) })),
  );
  const { prefix, faults } = aligned(baseline, report.home?.prefix ?? "", sightings);
  const { unseen, fresh } = match(faults, sightings);
  const fixed = new Set(unseen.filter(fixedTest(report)));
  const added = accept ? fresh.filter(({ finding }) => finding.severity === "error") : [];

  const isNew = new Set(fresh.map(({ referrer }) => referrer));
  for (const { referrer } of added) isNew.delete(referrer);
  const narrowed = (wanted: boolean): Finding[] =>
    report.findings.flatMap((finding) => {
      const from = finding.from.filter((referrer) => isNew.has(referrer) === wanted);
      return from.length > 0 || (wanted && finding.from.length === 0) ? [{ ...finding, from }] : [];
    });
  const next = [...faults.filter((fault) => !fixed.has(fault)), ...added.map(({ fault }) => fault)];
  const count = (all: KnownFault[]): number => new Set(all.map(keyOf)).size;
  const growth = accept ? count(added.map(({ fault }) => fault)) : undefined;
  return {
    findings: narrowed(true),
    baseline: { known: narrowed(false), fixed: [...fixed], size: count(next), added: growth },
    next: { prefix, faults: next },
  };
}

/** Another prefix means a part of the same site, or the site under another folder: whichever explains more. */
function aligned(baseline: Baseline, prefix: string, sightings: Sighting[]): Baseline {
  if (baseline.faults.length === 0) return { prefix, faults: [] };
  if (prefix === baseline.prefix) return baseline;
  const move = (path: string): string =>
    path.startsWith(`${baseline.prefix}/`) ? prefix + path.slice(baseline.prefix.length) : path;
  const seen = new Set(sightings.map(({ fault }) => keyOf(fault)));
  const moved = baseline.faults.map(({ source, target, kind }) => {
    // A link written as `/gone` stays where it is when its page moves.
    const stayed = { source: move(source), target, kind };
    return seen.has(keyOf(stayed)) ? stayed : { ...stayed, target: move(target) };
  });
  const explained = (faults: KnownFault[]): number => faults.filter((fault) => seen.has(keyOf(fault))).length;
  return explained(moved) > explained(baseline.faults) ? { prefix, faults: moved } : baseline;
}

function match(faults: KnownFault[], sightings: Sighting[]): { unseen: KnownFault[]; fresh: Sighting[] } {
  const seen = new Set(sightings.map(({ fault }) => keyOf(fault)));
  const known = new Set(faults.map(keyOf));
  const unseen = faults.filter((fault) => !seen.has(keyOf(fault)));
  const fresh = sightings.filter(({ fault }) => !known.has(keyOf(fault)));

  // A link that spells out the published address is a path there, and a whole URL on a preview.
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
