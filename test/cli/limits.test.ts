import { truncateSync } from "node:fs";
import { expect, it } from "vitest";
import { listFiles } from "../../cli/sources/folder/list-files.ts";
import { cli, folder } from "../support/cli.ts";

it.each([
  ["a config file", ["check", ".", "--config", "big"], 1e6],
  ["a health profile", ["audit", "127.0.0.1:1", "--profile", "big"], 1e6],
  ["a list", ["check", "--urls", "big"], 50e6],
  ["a baseline", ["check", ".", "--baseline", "big"], 200e6],
  ["a log", ["report", "big"], 500e6],
  ["a saved graph", ["diff", "big", "big"], 500e6],
])("refuses %s one byte past its limit", async (_, args, bytes) => {
  const cwd = folder({ big: "", "index.html": "" });
  truncateSync(`${cwd}/big`, bytes + 1);
  expect(await cli(args, { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`limit of ${bytes / 1e6} MB`),
  });
});

it("refuses a list on stdin, whose size is not known beforehand, one byte past its limit", async () => {
  expect(await cli(["check", "--urls", "-"], { input: Buffer.alloc(50e6 + 1) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("stdin: The file is larger than the limit of 50 MB"),
  });
});

it.each([
  ["--max-pages", ["5000001"], "5,000,000"],
  ["--timeout", ["301"], "300"],
  ["--concurrency", ["129"], "128"],
  ["--retries", ["11"], "10"],
  ["--field", [`a=${"a".repeat(1001)}`], "1000"],
  ["--exclude", Array(201).fill("a"), "200"],
])("refuses %s just past its limit", async (flag, values, limit) => {
  const args = ["map", "127.0.0.1:1", ...values.flatMap((value) => [flag, value])];
  expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(limit) });
});

it("refuses a list of 500,001 URLs", async () => {
  const input = "http://127.0.0.1:1/\n".repeat(500_001);
  expect(await cli(["check", "--urls", "-"], { input })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("500,000"),
  });
});

it("refuses a folder with one file too many", () => {
  const root = folder({ a: "", b: "", c: "" });
  expect(listFiles(root, { mostFiles: 3 }).files.size).toBe(3);
  expect(() => listFiles(root, { mostFiles: 2 })).toThrow(/over 2 files/);
});
