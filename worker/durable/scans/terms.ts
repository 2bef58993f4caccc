import { echoOptions } from "../../crawl/options/access.ts";
import type { Options } from "../../crawl/options/options.ts";
import type { Rule } from "../../model/rules/rule.ts";
import { ruleOf } from "../../model/rules/table.ts";
import { limitOf } from "../../model/rules/thresholds.ts";
import { GRADE_VERSION, goesByVersion } from "../../model/rules/version.ts";
import type { StoredReport } from "../catalogue/history/scans.ts";

/** What a scan looked at, and judged by. */
export type Terms = Pick<StoredReport, "options" | "profile"> & Partial<Pick<StoredReport, "measurements">>;

/** How a scan's terms differ from those of the scan before. */
export interface TermsChange {
  hasOtherOptions: boolean;
  /** Whether a finding of this rule may have gone, or come, though the site is the same. */
  mayHide(kind: string): boolean;
  mayShow(kind: string): boolean;
}

export const ALL_TERMS_CHANGED: TermsChange = {
  hasOtherOptions: true,
  mayHide: () => true,
  mayShow: () => true,
};

const everyRule = (): boolean => true;

/**
 * The rules that an option makes judge the same page differently. The other options choose which URLs
 * are read, which bears only on the rules that compare pages.
 */
const BEARS_ON: Partial<Record<string, (rule: Rule) => boolean>> = {
  accept: ({ find }) => find !== undefined,
  verify: ({ category }) => category === "performance",
  ignoreParams: everyRule,
  remap: everyRule,
  render: everyRule,
  thumbnails: everyRule,
  userAgent: everyRule,
};

/** All but those that only set the pace. */
export function optionsOfView(options: Options): Record<string, unknown> {
  const { concurrency: _concurrency, rate: _rate, ...shown } = echoOptions(options);
  return shown;
}

export function changeOfTerms(before: Terms, now: Terms): TermsChange {
  const { options: later = {} } = now;
  const { options: earlier = later } = before;
  const changed = Object.keys({ ...earlier, ...later }).filter(
    (name) => JSON.stringify(earlier[name]) !== JSON.stringify(later[name]),
  );
  const isRegraded = before.measurements !== undefined && before.measurements.version !== GRADE_VERSION;
  const passesMore = (one: Terms, other: Terms) => (kind: string) => {
    const rule = ruleOf(kind);
    if (!rule) return false;
    if (isRegraded && goesByVersion(rule)) return true;
    const isLooser = limitOf(rule, one.profile.thresholds) > limitOf(rule, other.profile.thresholds);
    return isLooser || changed.some((name) => rule.dependsOn === "pages" || BEARS_ON[name]?.(rule));
  };
  return {
    hasOtherOptions: changed.length > 0,
    mayHide: passesMore(now, before),
    mayShow: passesMore(before, now),
  };
}
