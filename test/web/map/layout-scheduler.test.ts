import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { sameThreadRunner } from "../../../web/layout/runner.ts";
import { Director } from "../../../web/map/layout-scheduler.ts";
import { flat, graphOf } from "../../support/graphs/site-shapes.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function watched() {
  const shown = [];
  const director = new Director(sameThreadRunner(), ({ graph }) => shown.push(graph.nodes.length));
  async function offer(pages, growing = true) {
    director.offer(graphOf(flat(pages)), growing);
    await vi.advanceTimersByTimeAsync(1);
  }
  return { director, shown, offer };
}

test("a growing graph is laid out at each 15% of growth, and at its end", async () => {
  const { shown, offer } = watched();
  for (let pages = 100; pages < 140; pages++) await offer(pages);
  await offer(140, false);
  expect(shown).toEqual([100, 115, 133, 140]);
});

test("a crawl that grows slowly is still shown", async () => {
  const { shown, offer } = watched();
  await offer(100);
  await offer(101);
  await vi.runAllTimersAsync();
  expect(shown).toEqual([100, 101]);
});

test("a pause holds graphs back, but not a change of size", async () => {
  const { director, shown, offer } = watched();
  await offer(10);
  director.pause();
  await offer(20);
  await offer(30, false);
  director.restage({ sizeBy: "inbound" });
  await vi.runAllTimersAsync();
  director.resume();
  await vi.runAllTimersAsync();
  expect(shown).toEqual([10, 10, 30]);
});

test("a layout under way is dropped when the map is cleared", async () => {
  const { director, shown, offer } = watched();
  director.offer(graphOf(flat(10)), false);
  await Promise.resolve();
  director.clear();
  await offer(5);
  expect(shown).toEqual([5]);
});
