import { env } from "cloudflare:workers";
import { expect, it } from "vitest";
import { inThisBuild, readCache, writeCache } from "../../worker/durable/instant/cache.ts";

async function secondsKept(stop, bytes = 10) {
  const key = crypto.randomUUID();
  await writeCache(env.CACHE, key, new Blob([new Uint8Array(bytes)]).stream(), stop, "run");
  const { keys } = await env.CACHE.list({ prefix: inThisBuild(key) });
  return keys[0] && Math.round((keys[0].expiration - Date.now() / 1000) / 30) * 30;
}

it("keeps a crawl for an hour, or a minute if its deadline cut it short, and not at all if it was cancelled", async () => {
  const stops = ["complete", "pages", "deadline", "cancelled"];
  expect(await Promise.all(stops.map((stop) => secondsKept(stop)))).toEqual([3600, 3600, 60, undefined]);
});

it("passes over a crawl too large for KV", async () => {
  expect(await secondsKept("complete", 25 * 2 ** 20 + 1)).toBeUndefined();
});

it("takes KV's own errors as misses", async () => {
  const tooLong = "k".repeat(513);
  await expect(env.CACHE.put(tooLong, "x")).rejects.toThrow();
  await expect(
    writeCache(env.CACHE, tooLong, new Blob(["x"]).stream(), "complete", "run"),
  ).resolves.toBeUndefined();
  expect(await readCache(env.CACHE, tooLong)).toBeNull();
});
