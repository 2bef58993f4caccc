import { expect, test } from "vitest";
import { acrossGaps } from "../../../worker/durable/catalogue/history/scan-before.ts";
import { DAY } from "./world.ts";

test("a gap stays new while a finding is unknown, even once an older gap has used up the 30 days", () => {
  const report = { measurements: { histograms: {}, samples: {} }, notes: [] };
  const earlier = { ...report, gaps: [], gapSince: 0 };
  const gaps = { keys: ["/old", "/recent"], known: [], whyNew: "It answered 403" };
  const knownAfter = (hidesFindings) =>
    acrossGaps(report, { ...gaps, hidesFindings }, earlier, 31 * DAY).gaps;
  expect([knownAfter(true), knownAfter(false)]).toEqual([[], gaps.keys]);
});
