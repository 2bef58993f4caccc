/** The highest measures that pass, unless a profile sets others. */
export const DEFAULT_THRESHOLDS = {
  responseMs: 1000,
  pageKilobytes: 3000,
  blockingResources: 6,
  clicks: 5,
  pageAgeDays: 730,
  siteAgeDays: 365,
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;
export type Threshold = keyof Thresholds;

/** The highest value that passes a rule. */
export function limitOf({ threshold }: { threshold?: Threshold }, thresholds: Thresholds): number {
  return threshold ? thresholds[threshold] : 0;
}
