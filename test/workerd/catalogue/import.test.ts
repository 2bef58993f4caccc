import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { catalogue, sendImport } from "../../../worker/durable/catalogue/catalogue.ts";

function lineOf(line, name) {
  const key = `${line}.test`;
  return { line, key, site: { url: { url: `https://${key}/`, schemeGiven: true }, name } };
}

test("an import that is cut short changes nothing", async () => {
  const lines = Array.from({ length: 50 }, (_, line) => lineOf(line, "x".repeat(100_000)));
  // A value that cannot be written as JSON breaks the stream after its first batches.
  await expect(sendImport(env, [...lines, lineOf(50, 1n)])).rejects.toThrow();
  expect((await catalogue(env).listSites({ sort: "name", order: "asc", limit: 1 })).total).toBe(0);
});

test("an import may be larger than the 32 MiB of one message", async () => {
  const lines = Array.from({ length: 400 }, (_, line) => ({ ...lineOf(line), padding: "x".repeat(100_000) }));
  expect(await sendImport(env, lines)).toEqual({ created: 400, updated: 0, unchanged: 0 });
});
