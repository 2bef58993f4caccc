import type { Check, Observation, Observer, Subject } from "./check.ts";
import type { Scan } from "./scan.ts";

/** A page that a check concerns. */
export interface Concern extends Observation {
  url: string;
}

/** A check's observer, with values cut to two significant digits so that their histograms stay small. */
export function observerOf(check: Check, scan: Scan): Observer<Subject> {
  const observe = scan.once(check.prepare);
  return (subject) => {
    const seen = check.siteWide && subject.entry.node !== 0 ? undefined : observe(subject);
    if (!seen || seen.value < 100) return seen;
    const unit = 10 ** (String(Math.floor(seen.value)).length - 2);
    return { ...seen, value: Math.floor(seen.value / unit) * unit };
  };
}
