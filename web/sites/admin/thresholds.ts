import type { Threshold } from "../../../worker/model/rules/thresholds.ts";

export const THRESHOLDS = Object.entries({
  responseMs: "Response time (ms)",
  pageKilobytes: "Page weight (kB)",
  blockingResources: "Blocking resources",
  clicks: "Clicks from the start",
  pageAgeDays: "Age of a page (days)",
  siteAgeDays: "Age of the site (days)",
} satisfies Record<Threshold, string>) as [Threshold, string][];
