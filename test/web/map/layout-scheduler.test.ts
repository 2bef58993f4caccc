import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { sameThreadRunner } from "../../../web/layout/runner.ts";
import { LayoutScheduler } from "../../../web/map/layout-scheduler.ts";
import { flat, graphOf } from "../../support/graphs/site-shapes.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function watched() {
  const shown = [];
  const scheduler = new LayoutScheduler(sameThreadRunner(), ({ graph }) => shown.push(graph.nodes.length));
  async function submit(pages, growing = true) {
    scheduler.submit(graphOf(flat(pages)), growing);
    await vi.advanceTimersByTimeAsync(1);
  }
  return { scheduler, shown, submit };
}

test("a growing graph is laid out at each 15% of growth, and at its end", async () => {
  const { shown, submit } = watched();
  for (let pages = 100; pages < 140; pages++) await submit(pages);
  await submit(140, false);
  expect(shown).toEqual([100, 115, 133, 140]);
});

test("a crawl that grows slowly is still shown", async () => {
  const { shown, submit } = watched();
  await submit(100);
  await submit(101);
  await vi.runAllTimersAsync();
  expect(shown).toEqual([100, 101]);
});

test("a pause holds graphs back, but not a change of size", async () => {
  const { scheduler, shown, submit } = watched();
  await submit(10);
  scheduler.pause();
  await submit(20);
  await submit(30, false);
  scheduler.setOptions({ sizeBy: "inbound" });
  await vi.runAllTimersAsync();
  scheduler.resume();
  await vi.runAllTimersAsync();
  expect(shown).toEqual([10, 10, 30]);
});

test("a layout under way is dropped when the map is cleared", async () => {
  const { scheduler, shown, submit } = watched();
  scheduler.submit(graphOf(flat(10)), false);
  await Promise.resolve();
  scheduler.clear();
  await submit(5);
  expect(shown).toEqual([5]);
});
