import { expect, test } from "vitest";
import { cli, folder } from "../support/cli.ts";
import { SITE, sampleFinding, sampleGraph } from "../support/graphs/sample-graph.ts";

const GONE = { status: 404, verdict: "broken" };
const before = sampleGraph(
  { "/": {}, "/removed": {}, "/sinks": {}, "/grows": {}, "/breaks": {}, "/mends": GONE },
  { findings: [sampleFinding("/mends")] },
);
const after = sampleGraph(
  {
    "/": {},
    "/added": {},
    "/sinks": { depth: 2, parent: 1 },
    "/grows": { bytes: 50_000 },
    "/breaks": GONE,
    "/mends": {},
  },
  { findings: [sampleFinding("/breaks")] },
);
const files = {
  "old.json": `\ufeff${JSON.stringify(before)}`,
  "new.json": JSON.stringify(after),
  "other.json": "{}",
};
const diff = (...args) => cli(["diff", ...args], { cwd: folder(files) });

test("diff shows each kind of change, and fails on a new error", async () => {
  const { code, stdout } = await diff("old.json", "new.json");
  expect(code).toBe(1);
  for (const section of [
    `New errors\n  404 Not Found: ${SITE}/breaks\n`,
    `Pages newly broken\n  ${SITE}/breaks 200 → 404\n`,
    `Pages removed\n  ${SITE}/removed `,
    `Pages added\n  ${SITE}/added `,
    `Pages moved deeper\n  ${SITE}/sinks 1 click → 2 clicks\n`,
    `Pages grown\n  ${SITE}/grows 10.0 kB → 50.0 kB\n`,
    `Pages mended\n  ${SITE}/mends 404 → 200\n`,
  ]) {
    expect(stdout).toContain(section);
  }
});

test("an error that both graphs have is no failure", async () => {
  const stdout = "0 new errors, 0 mended. No page changed.\n";
  expect(await diff("new.json", "new.json")).toEqual({ code: 0, stdout, stderr: "" });
});

test("diff writes JSON for programs", async () => {
  const changes = JSON.parse((await diff("old.json", "new.json", "-f", "json")).stdout);
  expect(changes).toMatchObject({ version: 1, added: [{ url: `${SITE}/added` }], partial: false });
});

test.each([
  ["none.json", "Cannot read none.json: there is no such file"],
  ["other.json", "other.json: This is JSON, but not a sitelume graph"],
])("%s is refused by name", async (name, message) => {
  expect(await diff("old.json", name)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("graphs in the wrong order are compared as given, with a warning", async () => {
  const newer = { ...after, graph: { ...after.graph, startedAt: "2026-12-26T10:00:00Z" } };
  const cwd = folder({ ...files, "new.json": JSON.stringify(newer) });
  const run = (...args) => cli(["diff", ...args], { cwd });
  expect((await run("new.json", "old.json")).stdout).toMatch(
    /^Order\n {2}The graph that was given first is the newer one/,
  );
  expect((await run("new.json", "old.json", "-f", "json")).stderr).toContain(
    "new.json is newer than old.json",
  );
  expect((await run("old.json", "new.json")).stdout).not.toContain("newer");
});
