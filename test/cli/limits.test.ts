import { expect, it } from "vitest";
import { cli, folder } from "../support/cli.ts";

it.each([
  ["a config file", ["check", ".", "--config", "big"], 1e6],
  ["a health profile", ["audit", "127.0.0.1:1", "--profile", "big"], 1e6],
  ["a list", ["check", "--urls", "big"], 50e6],
  ["a baseline", ["check", ".", "--baseline", "big"], 200e6],
])("refuses %s one byte past its limit", async (_, args, bytes) => {
  const cwd = folder({ big: Buffer.alloc(bytes + 1), "index.html": "" });
  expect(await cli(args, { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`limit of ${bytes / 1e6} MB`),
  });
});

it.each([
  ["--max-pages", ["5000001"], "5,000,000"],
  ["--timeout", ["301"], "300"],
  ["--concurrency", ["129"], "128"],
  ["--retries", ["11"], "10"],
  ["--extract", ["a".repeat(1001)], "1000"],
  ["--exclude", Array(201).fill("a"), "200"],
])("refuses %s just past its limit", async (flag, values, limit) => {
  const args = ["map", "127.0.0.1:1", ...values.flatMap((value) => [flag, value])];
  expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(limit) });
});
