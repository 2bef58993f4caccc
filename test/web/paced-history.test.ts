import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { PacedHistory } from "../../web/services/paced-history.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => vi.useRealTimers());

function recorded() {
  const writes = [];
  const note = (how) => (_, __, href) => writes.push({ how, href, at: performance.now() });
  return { writes, paced: new PacedHistory({ pushState: note("push"), replaceState: note("replace") }) };
}

test("at any pace, fewer than 100 addresses are written in 30 s, and the last is there within half a second", () => {
  const changes = fc.array(fc.tuple(fc.nat(300), fc.boolean()), { minLength: 150, maxLength: 400 });
  fc.assert(
    fc.property(changes, (all) => {
      const { writes, paced } = recorded();
      for (const [at, [pauseMs, isNewEntry]] of all.entries()) {
        vi.advanceTimersByTime(pauseMs);
        paced.write(`#${at}`, isNewEntry);
      }
      vi.advanceTimersByTime(500);
      expect(writes.at(-1).href).toBe(`#${all.length - 1}`);
      expect(writes.slice(99).every(({ at }, index) => at - writes[index].at > 30_000)).toBe(true);
    }),
    { numRuns: 20 },
  );
});

test("a new entry that has to wait stays a new entry, and going back drops it", () => {
  const { writes, paced } = recorded();
  for (let at = 0; at < 30; at++) paced.write(`#${at}`, false);
  expect(writes).toHaveLength(30);
  paced.write("/jobs", true);
  paced.write("/jobs?page=2", false);
  vi.advanceTimersByTime(450);
  paced.write("/walks", true);
  paced.forget();
  vi.runAllTimers();
  expect(writes.slice(30)).toMatchObject([{ how: "push", href: "/jobs?page=2" }]);
});
