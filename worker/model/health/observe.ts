import type { Work } from "../work.ts";
import type { Check, Observation, Observer, Subject } from "./check.ts";
import { entryFinder } from "./checks/indexing.ts";
import { assetsOf } from "./checks/performance.ts";
import { CHECKS } from "./checks.ts";
import { listingOf } from "./listing.ts";
import type { Scan } from "./scan.ts";

/** A page that a check concerns. */
export interface Concern extends Observation {
  url: string;
}

/** Every check with its observer. What several of them learn on first use is learnt here, where it can be paused. */
export function* observersOf(scan: Scan): Work<(Check & { observe: Observer<Subject> })[]> {
  for (const learn of [listingOf, entryFinder, assetsOf]) yield* scan.learning<unknown>(learn);
  const observers = [];
  for (const check of CHECKS) observers.push({ ...check, observe: yield* observerOf(check, scan) });
  return observers;
}

/** A check's observer, with values cut to two significant digits so that their histograms stay small. */
export function* observerOf(check: Check, scan: Scan): Work<Observer<Subject>> {
  const prepared = check.prepare(scan);
  const observe = typeof prepared === "function" ? prepared : yield* prepared;
  return (subject) => {
    const seen = check.siteWide && subject.entry.node !== 0 ? undefined : observe(subject);
    if (!seen || seen.value < 100) return seen;
    const unit = 10 ** (String(Math.floor(seen.value)).length - 2);
    return { ...seen, value: Math.floor(seen.value / unit) * unit };
  };
}
