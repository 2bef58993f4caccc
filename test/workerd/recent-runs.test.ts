import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, it, onTestFinished, vi } from "vitest";
import { RecentRuns } from "../../worker/durable/instant/cache.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const EVENTS = new Uint8Array(10);

/** Gives a test a gate's runs, a way to move the clock, and the names of what is stored. */
async function inGate(test) {
  const gate = env.GATE.getByName(crypto.randomUUID());
  let now = Date.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  await runInDurableObject(gate, (_, { storage }) =>
    test(new RecentRuns(storage), (ms) => (now += ms), storage),
  );
  return gate;
}
const namesIn = (storage) => Array.from(storage.kv.list(), ([name]) => name);

it("serves a run for five minutes, or as long as KV would if that is less", () =>
  inGate(async (runs, pass) => {
    await runs.keep("whole", "whole", "1", EVENTS, HOUR);
    await runs.keep("cut", "cut", "2", EVENTS, MINUTE);
    const served = () => ["whole", "cut"].map((key) => runs.read(key, [key])?.run);
    expect(served()).toEqual(["1", "2"]);
    pass(MINUTE);
    expect(served()).toEqual(["1", undefined]);
    pass(4 * MINUTE);
    expect(served()).toEqual([undefined, undefined]);
  }));

it("serves the latest run that the caller may have, unless the caller has it", () =>
  inGate(async (runs, pass) => {
    for (const [run, storedAs] of ["app:plain", "app:plain", "app:rendered"].entries()) {
      await runs.keep("app", storedAs, String(run), EVENTS, HOUR);
      pass(1);
    }
    expect(runs.read("app", ["app:plain"], "0").run).toBe("1");
    expect(runs.read("app", ["app:plain"], "1")).toBeNull();
  }));

it("drops old runs while it is busy, and all of them once it is idle", async () => {
  const gate = await inGate(async (runs, pass, storage) => {
    await runs.keep("a", "a", "old", EVENTS, HOUR);
    const size = namesIn(storage).length;
    pass(6 * MINUTE);
    await runs.keep("b", "b", "new", EVENTS, HOUR);
    expect(namesIn(storage)).toHaveLength(size);
  });
  await runDurableObjectAlarm(gate);
  expect(await runInDurableObject(gate, (_, { storage }) => namesIn(storage))).toEqual([]);
});
