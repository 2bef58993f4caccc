import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, it, vi } from "vitest";

const T0 = Date.UTC(2100, 0);
const newClient = () => env.LIMITER.getByName(crypto.randomUUID());
const at = (seconds) => vi.setSystemTime(T0 + seconds * 1000);

async function waitsAt(limiter, ...times) {
  const waits = [];
  for (const seconds of times) {
    at(seconds);
    waits.push((await limiter.admit()) / 1000);
  }
  return waits;
}

afterEach(() => vi.useRealTimers());

it("refuses a crawl within the interval, and does not count the refusal", async () => {
  expect(await waitsAt(newClient(), 0, 1, 9, 10)).toEqual([0, 9, 1, 0]);
});

it("doubles the interval for a hurried crawl, and resets it for a later one", async () => {
  expect(await waitsAt(newClient(), 0, 19, 20, 39, 40, 119, 120)).toEqual([0, 0, 19, 0, 39, 0, 9]);
});

it("never asks for more than an hour", async () => {
  const limiter = newClient();
  let [now, wait] = [0, 0];
  for (let crawls = 0; crawls < 12; crawls++) {
    now += wait;
    [, wait] = await waitsAt(limiter, now, now);
  }
  expect(wait).toBe(3600);
});

it("takes back the doubling of a crawl whose start failed", async () => {
  const limiter = newClient();
  await waitsAt(limiter, 0, 10);
  await limiter.forgive();
  expect(await waitsAt(limiter, 11, 20)).toEqual([9, 0]);
});

it("deletes its record when that no longer matters", async () => {
  const limiter = newClient();
  await waitsAt(limiter, 0, 10);
  const stored = () =>
    runInDurableObject(limiter, async (_, { storage }) => [
      [...storage.kv.list()].length,
      await storage.getAlarm(),
    ]);
  expect(await stored()).toEqual([1, T0 + 50_000]);
  await runDurableObjectAlarm(limiter);
  expect(await stored()).toEqual([0, null]);
});

it("allows ten wrong tokens in ten minutes", async () => {
  const limiter = newClient();
  at(0);
  for (let guesses = 0; guesses < 10; guesses++) expect(await limiter.guess(false)).toBe(0);
  expect(await limiter.guess(true)).toBe(600_000);
  at(600);
  expect(await limiter.guess(true)).toBe(0);
});
