import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, it, onTestFinished, vi } from "vitest";
import { Broadcast } from "../../worker/durable/instant/broadcast.ts";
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
function logOf(runs, run, events = EVENTS) {
  const log = runs.begin(run);
  log.append(events);
  return log;
}
const namesIn = (storage) => Array.from(storage.kv.list(), ([name]) => name);

it("serves a run for five minutes, or as long as KV would if that is less", () =>
  inGate(async (runs, pass) => {
    await runs.keep("whole", "whole", logOf(runs, "1"), HOUR);
    await runs.keep("cut", "cut", logOf(runs, "2"), MINUTE);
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
      await runs.keep("app", storedAs, logOf(runs, String(run)), HOUR);
      pass(1);
    }
    expect(runs.read("app", ["app:plain"], "0").run).toBe("1");
    expect(runs.read("app", ["app:plain"], "1")).toBeNull();
  }));

it("gives all of a long run to whoever joins it at any time, from storage", () =>
  inGate(async (runs, _, storage) => {
    const broadcast = new Broadcast(runs.begin("long"));
    const events = [10, 700_000, 700_000, 2_500_000, 10].map((size, at) => ({
      type: "error",
      detail: `${at}é`.repeat(size / 2),
    }));
    const streams = events.map((event, at) => {
      const stream = broadcast.join(String(at));
      broadcast.send(event);
      return stream;
    });
    expect(namesIn(storage).filter((name) => name.startsWith("part:"))).toHaveLength(5);
    await runs.keep("a", "a", broadcast.log, HOUR);
    broadcast.close();
    const whole = events.map((event) => `${JSON.stringify(event)}\n`).join("");
    for (const stream of [...streams, broadcast.join("last"), runs.read("a", ["a"]).value])
      expect((await new Response(stream).text()) === whole).toBe(true);
  }));

it("drops the parts of a long run that was never kept, and fails whoever still reads them", () =>
  inGate(async (runs, pass, storage) => {
    const parts = logOf(runs, "failed", new Uint8Array(2_500_000)).soFar();
    pass(6 * MINUTE);
    runs.begin("next");
    expect(namesIn(storage)).toEqual([]);
    expect(() => parts.next()).toThrow(/dropped/);
  }));

it("drops old runs while it is busy, and all of them once it is idle", async () => {
  const gate = await inGate(async (runs, pass, storage) => {
    await runs.keep("a", "a", logOf(runs, "old"), HOUR);
    const size = namesIn(storage).length;
    pass(6 * MINUTE);
    await runs.keep("b", "b", logOf(runs, "new"), HOUR);
    expect(namesIn(storage)).toHaveLength(size);
  });
  await runDurableObjectAlarm(gate);
  expect(await runInDurableObject(gate, (_, { storage }) => namesIn(storage))).toEqual([]);
});
