// Today's build opens what each release wrote. A later release may add fields, but may not change one, and
// may drop only those that the changelog announces.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { toGraph } from "../../worker/model/graph/graph.ts";
import { projectCrawl } from "../../worker/model/graph/project.ts";
import { readGraph } from "../../worker/model/graph/read-graph.ts";
import { readLightGraph } from "../../worker/model/light/read.ts";
import { ruleOf } from "../../worker/model/rules/table.ts";
import { GRADE_VERSION } from "../../worker/model/rules/version.ts";
import { parseEvent, replay } from "../../worker/model/store/events.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { cli, folder } from "../support/cli.ts";
import { dashboard } from "../support/dashboard.ts";
import { startServer } from "../support/server.ts";
import { interfaceOf } from "./interface.ts";
import { EARLY_PAGES, ORIGIN, startFixtureSite } from "./site.ts";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));
const PATIENCE = { timeout: 40_000 };

/** A release's scans compare only in part: version 2 changed what broken links cost, and version 4 the rules of the other two categories. */
const COMPARABLE = ["accessibility", "performance"];
const comparableIn = (version?: number): string[] => (version ? ["links", ...COMPARABLE] : COMPARABLE);
const gradesIn = (grades, categories: string[]) =>
  Object.fromEntries(categories.map((category) => [category, grades[category]]));

/** By the end of a scan's route: its answer with only what these categories decide. */
function comparableParts(categories: string[]) {
  const comparable = (grades) => gradesIn(grades, categories);
  const isComparable = (check: string) => categories.includes(ruleOf(check)?.category);
  return {
    "": ({ score, normalised, grades, checks, gradeVersion, newGradeVersion, ...rest }) => ({
      ...rest,
      grades: comparable(grades),
      checks: checks.filter(({ id }) => isComparable(id)),
      pagesWithBrokenLinks: checks.find(({ id }) => id === "broken").failed,
    }),
    "/health": comparable,
    "/graph": inOneOrder,
    "/pages": ({ items, ...rest }) => ({
      ...rest,
      items: items
        .toSorted((a, b) => a.id - b.id)
        .map(({ score, grades, faults, ...page }) => ({
          ...page,
          grades: comparable(grades),
          faults: faults.filter(({ check }) => isComparable(check)),
        })),
    }),
  };
}

/** What has been removed. A route goes with all its parameters and fields. */
const REMOVED_ROUTES = ["/api/crawls/{id}/map"];
const REMOVED_NAMES = ["extract", "extracted"];

const isRemovedRoute = (route: string): boolean =>
  REMOVED_ROUTES.some((path) => new RegExp(`${path.replace("{id}", "[^/]+")}$`).test(route));

/** A column's name begins with its position, and those after a removed one move up. */
function withoutRemoved(names: string[] = []): string[] {
  return names
    .filter((name) => !name.split(/\W+/).some((part) => REMOVED_NAMES.includes(part)))
    .map((name, position) => name.replace(/^\d+:/, `${position}:`));
}

/** A stored crawl is judged by the rules that have been added since, too. */
const ADDED_RULES = ["unused-image", "viewport", "insecure-link", "old-versions"];

/** Findings follow the table of rules, whose order is not promised. So they are compared by kind, without their place in a list. */
function inOneOrder(answer) {
  return JSON.parse(JSON.stringify(answer), (name, value) => {
    if (name === "rules" && Array.isArray(value)) return value.filter((id) => !ADDED_RULES.includes(id));
    if (!Array.isArray(value) || !value[0]?.severity || !value[0].kind) return value;
    return value.map(({ id, ...finding }) => finding).sort((a, b) => a.kind.localeCompare(b.kind));
  });
}

/** A light graph holds its findings in columns, which cannot be sorted. */
const withFindingsAsRows = (json) => ({
  ...json,
  findings: readLightGraph(structuredClone(json)).graph.findings,
});

const withoutVersion = ({ gradeVersion, newGradeVersion, ...answer }) => answer;

let site: Awaited<ReturnType<typeof startFixtureSite>>;
beforeAll(async () => {
  site = await startFixtureSite();
}, 200_000);
afterAll(() => site?.close());

it.each(REMOVED_ROUTES)("the changelog announces that %s is gone", (name) => {
  expect(readFileSync("CHANGELOG.md", "utf8")).toContain(`${name}\``);
});

describe.each(readdirSync(FIXTURES))("release %s", (release) => {
  const fixtures = join(FIXTURES, release);
  const read = (name: string): string => readFileSync(join(fixtures, name), "utf8");
  const readJson = (name: string) => JSON.parse(read(name));
  const { grades, gradeVersion } = readJson("stored.json")["/api/sites/1/scans/2"];
  const isRegraded = gradeVersion !== GRADE_VERSION;

  /** The file holds routes, each with the answer that the release gave. */
  async function expectAnswers(server, name: string): Promise<void> {
    for (const [route, answer] of Object.entries(readJson(name))) {
      if (isRemovedRoute(route)) continue;
      const compared = (json) => inOneOrder(route.endsWith("/tree") ? withFindingsAsRows(json) : json);
      expect(compared(await server.json(route)), route).toMatchObject(compared(answer));
    }
  }

  /** Site 1 has not changed since the release scanned it. */
  async function expectQuietRescan(server): Promise<void> {
    const api = dashboard(server);
    const alerts = async () => (await api.items("/alerts")).filter((alert) => alert.site?.id === 1);
    const earlier = await alerts();
    expect(await api.scan(1)).toMatchObject({
      grades: gradesIn(grades, comparableIn(gradeVersion)),
      gradeVersion: GRADE_VERSION,
      newGradeVersion: isRegraded,
      findings: { new: 0, mended: 0 },
    });
    expect(earlier).toEqual(expect.arrayContaining(await alerts()));
  }

  describe("its data folder", () => {
    let server: Awaited<ReturnType<typeof startServer>>;
    const earlyPagesRequested = (section: string) =>
      site.requests.filter(({ path }) => path.startsWith(`${section}early/`) && !path.endsWith("/moved"));

    beforeAll(async () => {
      site.requests.length = 0;
      const data = mkdtempSync(join(tmpdir(), "sitelume-data-"));
      execFileSync("tar", ["xzf", join(fixtures, "data.tar.gz"), "-C", data]);
      server = await startServer({ data });
    });
    afterAll(() => server?.stop());

    it("shows the same jobs, scans, audits, profiles and walks", () => expectAnswers(server, "stored.json"));

    it("resumes a paused job to the full graph, without reading a stored page again", async () => {
      const job = Object.keys(readJson("resumed-job.json"))[0].replace("/graph", "");
      await server.json(`${job}/resume`, { method: "POST" });
      await expect.poll(() => server.json(job), PATIENCE).toMatchObject({ state: "done" });
      await expectAnswers(server, "resumed-job.json");
      expect(earlyPagesRequested("/news/")).toEqual([]);
    });

    it("finishes a scan that was stopped half-way, with the release's grades and matches", async () => {
      await dashboard(server).until("/2/scans/3", ({ endedAt }) => endedAt !== null);
      const scan = "/api/sites/2/scans/3";
      for (const [route, answer] of Object.entries(readJson("resumed-scan.json"))) {
        const part = comparableParts(comparableIn(gradeVersion))[route.replace(scan, "")] ?? withoutVersion;
        expect(part(await server.json(route)), route).toMatchObject(part(answer));
      }
      // Releases after the first save their pages in batches, so the crash lost those of an unfinished one.
      expect(earlyPagesRequested("/blog/")).toHaveLength(release === "b123753" ? 0 : EARLY_PAGES - 1);
    });

    it("scans an unchanged site with nothing new or mended and no alert, and marks a new grading", () =>
      expectQuietRescan(server));

    it("still has every route, parameter, flag, JSON field and CSV column", async () => {
      const today = await interfaceOf(server, fixtures);
      const lost = Object.entries(readJson("interface.json")).flatMap(([where, names]) => {
        const found = withoutRemoved(today[where]);
        const expected = isRemovedRoute(where) ? [] : withoutRemoved(names);
        return expected.filter((name) => !found.includes(name)).map((name) => `${where}: ${name}`);
      });
      expect(lost).toEqual([]);
    });
  });

  it("restores its backup, and scans on from there", async () => {
    const server = await startServer();
    onTestFinished(server.stop);
    await server.json("/api/sites/restore", {
      method: "POST",
      body: readFileSync(join(fixtures, "backup.gz")),
    });
    await expectAnswers(server, "restored.json");
    await expectQuietRescan(server);
  });

  it("reads its graph, and finds no change between that and today's", async () => {
    expect(readGraph(read("graph.json"))).toMatchObject(readJson("graph.json"));
    const today = join(folder(), "today.json");
    await cli(["map", `${ORIGIN}/shop/`, "-o", today]);
    const { code, stdout } = await cli(["diff", join(fixtures, "graph.json"), today, "--format", "json"]);
    const changes = Object.values(JSON.parse(stdout)).filter(Array.isArray).flat();
    expect([code, changes]).toEqual([0, []]);
  });

  it("replays its /events stream to the graph that it gave", () => {
    const store = new MemoryStore();
    for (const line of read("events.ndjson").trim().split("\n")) replay(store, parseEvent(line));
    expect(inOneOrder(toGraph(projectCrawl(store)))).toMatchObject(inOneOrder(readJson("events-graph.json")));
  });

  it("passes a check by its baseline, which fails without", async () => {
    const check = (...flags: string[]) => cli(["check", `${ORIGIN}/shop/`, ...flags]);
    expect(await check()).toMatchObject({ code: 1 });
    expect(await check("--baseline", join(fixtures, "baseline.json"))).toMatchObject({ code: 0 });
  });
});
