import fc from "fast-check";
import { expect, test } from "vitest";
import { valueTicks } from "../../web/charts/scale.ts";

test("an axis has a few round steps from 0 that cover the values, and whole ones for counts", () => {
  expect(valueTicks(100)).toEqual([0, 25, 50, 75, 100]);
  expect(valueTicks(0.55)).toEqual([0, 0.2, 0.4, 0.6]);
  expect(valueTicks(0)).toEqual([0, 1]);
  fc.assert(
    fc.property(fc.nat(10_000_000), (most) => {
      const ticks = valueTicks(most, true);
      expect(ticks.length).toBeLessThanOrEqual(5);
      expect(ticks.at(-1)).toBeGreaterThanOrEqual(most);
      expect(ticks.every(Number.isInteger)).toBe(true);
    }),
  );
});
