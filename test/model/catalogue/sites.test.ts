import fc from "fast-check";
import { expect, test } from "vitest";
import { SCORE_COLUMNS } from "../../../worker/model/catalogue/grades.ts";
import { readInterval } from "../../../worker/model/catalogue/interval.ts";
import { siteKey } from "../../../worker/model/catalogue/site.ts";
import { isoDay, trendOf, withScores } from "../../../worker/model/catalogue/trend.ts";

test.for([
  ["6h", "6h"],
  [" 7D ", "7d"],
  ["every 2 weeks", "2w"],
  ["30 min", "30m"],
  ["Weekly", "7d"],
  ["7", undefined],
  ["0d", undefined],
  ["1.5h", undefined],
  ["2 months", undefined],
  ["400d", undefined],
])("the interval %j reads as %s", ([typed, interval]) => expect(readInterval(typed)).toBe(interval));

test("a scheme, www. and a last slash make no other site, but a port or a path does", () => {
  const keys = [
    "https://a.test/",
    "http://www.a.test/",
    "https://a.test:8443/",
    "https://a.test/de/",
    "https://a.test/de",
  ].map(siteKey);
  expect(keys).toEqual(["a.test", "a.test", "a.test:8443", "a.test/de", "a.test/de"]);
});

test("a trend is the mean of each site's latest score on each day", () => {
  const TODAY = 21_000;
  const scans = fc.array(
    fc.record({ day: fc.integer({ min: TODAY - 900, max: TODAY }), score: fc.nat(100) }),
  );
  fc.assert(
    fc.property(fc.array(scans), fc.integer({ min: 1, max: 730 }), (unsorted, days) => {
      const sites = unsorted.map((history) => history.toSorted((a, b) => a.day - b.day));
      const marks = (score) =>
        Object.fromEntries(SCORE_COLUMNS.map((mark) => [mark, mark === "freshness" ? null : score]));
      const packed = sites.map((history) =>
        history.reduce((series, { day, score }) => withScores(series, day, marks(score)), new Uint8Array()),
      );
      const trend = trendOf(packed, TODAY, days);
      expect(trend.at(-1)?.day).toBe(sites.flat().length > 0 ? isoDay(TODAY) : undefined);
      for (const point of trend) {
        const latest = sites.flatMap(
          (history) => history.findLast(({ day }) => isoDay(day) <= point.day)?.score ?? [],
        );
        const mean = latest.reduce((sum, score) => sum + score, 0) / latest.length;
        expect([point.graded, point.grades.freshness]).toEqual([latest.length, null]);
        expect(Math.abs(point.score - mean)).toBeLessThan(0.051);
      }
    }),
    { numRuns: 30 },
  );
});
