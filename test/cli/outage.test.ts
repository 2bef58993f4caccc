import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folder } from "../support/cli.ts";
import { page, serveDyingSite, serveSite } from "../support/site.ts";

async function onDyingSite(command, ...args) {
  const site = await serveDyingSite(() => ({ status: 503 }));
  const cwd = folder({ "site.json": "whole" });
  const env = { SITELUME_OUTAGE_SECONDS: "0.01" };
  const { code, stdout, stderr } = await cli([command, site.url, "--retries", "0", ...args], { cwd, env });
  expect([code, stderr]).toEqual([3, expect.stringMatching(/The site went down after \d+ pages?, .* 503/)]);
  expect(readFileSync(`${cwd}/site.json`, "utf8")).toBe("whole");
  expect(stderr).not.toContain("interrupted");
  return { stdout, files: readdirSync(cwd) };
}

test("check says that the site went down, and writes no baseline", async () => {
  const { stdout, files } = await onDyingSite("check", "--baseline", "links.json", "--update-baseline");
  expect(files).toEqual(["site.json"]);
  expect(stdout).toContain("The check is incomplete: the site went down");
});

test("audit gives no grade", async () => {
  expect((await onDyingSite("audit")).stdout).toBe("");
});

test("map writes the graph so far, which says why it stops", async () => {
  expect(JSON.parse((await onDyingSite("map")).stdout).graph.stop).toBe("outage");
});

test("a partial graph goes beside a whole one", async () => {
  expect((await onDyingSite("map", "-o", "site.json")).files).toHaveLength(2);
});

test("in a list, a host that stops answering is an outage, and one that never did has broken links", async () => {
  const dying = await serveDyingSite(() => ({ status: 503 }));
  const dead = await serveSite({ "*": { status: 500 } });
  const mixed = await serveSite({ "/": page("Home"), "/bad": { status: 500 } });
  const urls = Array.from({ length: 59 }, (_, n) => `${dying.origin}/p${n}`);
  const broken = [`${dead.origin}/a`, `${mixed.origin}/bad`];
  const cwd = folder({ urls: [...urls, mixed.url, ...broken].join("\n") });
  const args = ["check", "--urls", "urls", "--retries", "0", "-f", "json"];
  const { code, stdout, stderr } = await cli(args, { cwd, env: { SITELUME_OUTAGE_SECONDS: "0.01" } });
  expect([code, stderr]).toEqual([3, expect.stringContaining("A site of the list went down")]);
  expect(
    JSON.parse(stdout)
      .graph.findings.map(({ url }) => url)
      .sort(),
  ).toEqual(broken.sort());
});
