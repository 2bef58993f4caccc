import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GRADE_VERSION } from "../../../worker/model/rules/version.ts";
import { cli, folder } from "../../support/cli.ts";
import { page, serveSite } from "../../support/site.ts";

const pages = () => ({ "/": page("Home", "/gone", "/a.html"), "/a.html": page("A", "/lost", "/#top-2") });
const FILE = `{
  "version": 1,
  "gradeVersion": ${GRADE_VERSION},
  "prefix": "",
  "faults": [
    {"source":"/","target":"/gone","kind":"broken","count":1},
    {"source":"/a.html","target":"/#top-2","kind":"missing-anchor","count":1},
    {"source":"/a.html","target":"/lost","kind":"broken","count":1}
  ]
}
`;

function project(files = { "known.json": FILE }) {
  const cwd = folder(files);
  return {
    check: (...args) => cli(["check", "--baseline", "known.json", ...args], { cwd }),
    saved: () => readFileSync(join(cwd, "known.json"), "utf8"),
  };
}

test("a baseline is sorted and versioned, and names no origin", async () => {
  const { check, saved } = project({});
  const { url } = await serveSite(pages());
  const missing = await check(url);
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining("--update-baseline")]);
  expect((await check(url, "--update-baseline")).code).toBe(0);
  expect(saved()).toBe(FILE);
});

test("only new faults fail, a new link to a known target among them, and fixed ones are shown", async () => {
  const { check, saved } = project();
  const { url, routes } = await serveSite(pages());
  expect((await check(url)).code).toBe(0);

  routes["/a.html"] = page("A", "/gone", "/#top-2");
  const { code, stdout } = await check(url);
  expect(code).toBe(1);
  expect(stdout).toContain(
    `New errors\n  404 Not Found: ${url}gone\n    from ${url}a.html line 2 “to /gone”\n\n`,
  );
  expect(stdout).toContain("Fixed since the baseline\n  /lost from /a.html\n");
  expect(saved()).toBe(FILE);
  await check(url, "--update-baseline");
  expect(saved()).toBe(FILE.replace("/lost", "/gone"));
});

test("a baseline made from a site serves for its folder, under any base", async () => {
  const { check } = project({
    "known.json": FILE,
    "dist/index.html": page("Home", "gone", "a"),
    "dist/a.html": page("A", "lost", "index.html#top-2"),
  });
  const results = await Promise.all([
    check("dist"),
    check("dist", "--base", "https://site.test/pr-7/", "--no-sitemap"),
  ]);
  for (const { stdout } of results) expect(stdout).toMatch(/0 new errors.*3 known links, 0 fixed/);
});

test("a link that spells out the published address is known on a preview too", async () => {
  const published = await serveSite();
  const preview = await serveSite({ ...pages(), "/": page("Home", `${published.url}gone`, "/a.html") });
  expect((await project().check(preview.url)).stdout).toMatch(/0 new errors.*3 known links, 0 fixed/);
});

test.each([
  ["a page limit", ["--max-pages", "1"], {}],
  ["a depth limit", ["--max-depth", "0"], {}],
  ["an exclusion", ["--exclude", "a.html|gone"], {}],
  ["a page that keeps us out", [], { "/a.html": { status: 403 } }],
  ["a target that keeps us out", [], { "/lost": { status: 403 } }],
])("%s drops nothing from the baseline", async (_, flags, routes) => {
  const { check, saved } = project();
  const { url } = await serveSite({ ...pages(), ...routes });
  expect((await check(url, "--update-baseline", ...flags)).stdout).toContain("0 fixed");
  expect(saved()).toBe(FILE);
});

test("the faults of a page that was removed are fixed", async () => {
  const { url } = await serveSite({ "/": page("Home", "/gone") });
  expect((await project().check(url)).stdout).toContain("1 known link, 2 fixed");
});

test.each([
  ['{"version":2}', "has version 2"],
  ['{"name":"my-package"}', "not a sitelume baseline"],
  [`<<<<<<< ours\n${FILE}`, "merge conflict"],
])("a file that is no baseline is refused and left alone: %j", async (content, message) => {
  const { check, saved } = project({ "known.json": content, "index.html": "" });
  const { code, stderr } = await check(".", "--update-baseline");
  expect([code, stderr, saved()]).toEqual([2, expect.stringContaining(message), content]);
});

test("a second link on one page to a known target fails, and mending one of two is shown", async () => {
  const { check, saved } = project();
  const { url, routes } = await serveSite({ ...pages(), "/": page("Home", "/gone", "/a.html", "/gone") });
  expect((await check(url)).code).toBe(1);
  await check(url, "--update-baseline");
  expect(saved()).toBe(FILE.replace('"count":1', '"count":2'));
  expect((await check(url)).code).toBe(0);

  Object.assign(routes, pages());
  expect((await check(url, "--update-baseline")).stdout).toContain("/gone from / (1 of 2 places)");
  expect(saved()).toBe(FILE);
});

test("a fault without a count is known at any number of places, until an update counts them", async () => {
  const { check, saved } = project({ "known.json": FILE.replaceAll(',"count":1', "") });
  const { url } = await serveSite({ ...pages(), "/": page("Home", "/gone", "/a.html", "/gone") });
  expect((await check(url)).code).toBe(0);
  await check(url, "--update-baseline");
  expect(saved()).toBe(FILE.replace('"count":1', '"count":2'));
});

test("a page that only a sitemap names keeps its faults when sitemaps are not read", async () => {
  const { url } = await serveSite({ "/": page("Home", "/gone") });
  expect((await project().check(url, "--no-sitemap")).stdout).toContain("0 fixed");
});
