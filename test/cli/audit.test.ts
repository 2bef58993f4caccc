import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { cli, folder } from "../support/cli.ts";
import { fullPage, linksTo, soundPage } from "../support/health.ts";
import { apiError, PAGESPEED_KEY, report, servePageSpeed } from "../support/pagespeed.ts";
import { serveSite } from "../support/site.ts";

const HOME = fullPage("Home of the firm", `${linksTo("/a.html", "/gone")}<img src="data:,\x1b[2J">`);
const ABOUT = fullPage("=About the firm", '<p class="old">Acme, "since" 1900</p>');
const serve = () => serveSite({ "/": HOME, "/a.html": ABOUT });
const audit = (args, options) => cli(["audit", ...args], options);

test("the report explains each grade, and only --min-score makes it fail", async () => {
  const { url } = await serve();
  const plain = await audit([url]);
  expect(plain).toMatchObject({ code: 0, stderr: "" });
  expect(plain.stdout).toMatch(/Score 80 of 100, from 2 pages/);
  expect(plain.stdout).toMatch(/freshness +- +nothing to go on/);
  expect(plain.stdout).toContain("Broken links and resources: 1 of 2 pages");
  expect(plain.stdout).toContain(`${url}gone: 404 Not Found`);
  expect(plain.stdout).not.toContain("\x1b");
  expect((await audit([url, "--min-score", "80"])).code).toBe(0);
  expect(await audit([url, "--min-score", "81"])).toMatchObject({ code: 1, stdout: plain.stdout });
});

test("a folder is graded under a profile from a file, but not on how a server would send it", async () => {
  const profile = '\ufeff{\r\n"ignore": ["image-alt"], "weights": { "links": 0 } }';
  const root = folder({ "site/index.html": HOME, "site/a.html": ABOUT, "own.json": profile });
  const { stdout } = await audit([join(root, "site"), "--profile", join(root, "own.json"), "-f", "json"]);
  const { score, normalised, grades, checks } = JSON.parse(stdout);
  expect(grades).toEqual({
    links: 63,
    accessibility: 100,
    discoverability: 100,
    performance: 100,
    freshness: null,
  });
  expect([score, normalised]).toEqual([100, 82]);
  expect(checks.map(({ id }) => id)).not.toContain("compression");
});

test("searches come as CSV that a spreadsheet will not run", async () => {
  const { url } = await serve();
  const { stdout } = await audit([url, "--find", "ACME", "--find-selector", "p.old", "--format", "csv"]);
  const page = { url: `${url}a.html`, title: "'=About the firm", matches: "1" };
  expect(parse(stdout, { columns: true })).toEqual([
    { kind: "text", query: "ACME", ...page, snippet: expect.stringContaining('Acme, "since" 1900') },
    { kind: "selector", query: "p.old", ...page, snippet: '<p class="old">Acme, "since" 1900</p>' },
  ]);
});

test("without searches, CSV lists every fault, and Markdown gives tickets", async () => {
  const { url } = await serve();
  const [csv, markdown] = await Promise.all(["csv", "markdown"].map((format) => audit([url, "-f", format])));
  const checks = parse(csv.stdout, { columns: true }).map(({ check }) => check);
  expect(checks).toEqual(["broken", "image-alt", "unlisted", "unlisted"]);
  expect(markdown.stdout).toContain(`## Broken links and resources on \`${url}\``);
});

test("CSV has a row for each fault, at its line, and names the group of a duplicate", async () => {
  const images = Array.from({ length: 103 }, (_, n) => `<img src="data:,${n}">`).join("");
  const { url } = await serveSite({
    "/": fullPage("Home of the firm", `\n${linksTo("/gone", "/lost", "/a", "/b", "/copy")}`),
    "/a": fullPage("Café of the firm", images),
    "/b": fullPage("Café of the firm").replace(/<p>.*<\/p>/, "<p>Other words</p>"),
    "/copy": fullPage("Café of the firm", images),
  });
  const rows = parse((await audit([url, "-f", "csv"])).stdout, { columns: true });
  const of = (check) => rows.filter((row) => row.check === check);
  expect(of("broken")).toMatchObject([
    { url, detail: `${url}gone: 404 Not Found`, line: "2" },
    { url, detail: `${url}lost: 404 Not Found`, line: "3" },
  ]);
  const alts = of("image-alt").filter((row) => row.url === `${url}a`);
  expect(new Set(alts.map(({ detail }) => detail)).size).toBe(101);
  expect(alts.at(-1).detail).toBe("3 further faults, whose places were not kept");
  expect(of("duplicate-title")).toMatchObject(
    ["a", "b"].map((path) => ({ url: url + path, group: `${url}a` })),
  );
  expect(of("duplicate")).toMatchObject([{ url: `${url}copy`, group: `${url}a` }]);
});

test("pages that are nearly the same are one group, however they were paired", async () => {
  const text = Array.from({ length: 300 }, (_, n) => `word${n}`).join(" ");
  const paths = ["/a", "/b", "/c", "/d"];
  const { url } = await serveSite({
    "/": fullPage("Home of the firm", linksTo(...paths)),
    ...Object.fromEntries(paths.map((path) => [path, soundPage(path, `<p>${text} ${path}</p>`)])),
  });
  const rows = parse((await audit([url, "-f", "csv", "--rules", "near-duplicate"])).stdout, {
    columns: true,
  });
  expect(rows.map(({ group }) => group)).toEqual(paths.map(() => `${url}a`));
});

test("one crawl writes each -o in the format that its name says", async () => {
  const { url, requests } = await serve();
  const cwd = folder({});
  const names = ["r.HTML", "r.csv", "r.json", "r.md", "r", "-"];
  const { code, stdout } = await audit([url, ...names.flatMap((name) => ["-o", name])], { cwd });
  const starts = names.slice(0, -1).map((name) => readFileSync(`${cwd}/${name}`, "utf8").slice(0, 6));
  expect([code, ...starts]).toEqual([0, "<!doct", "url,ca", '{\n  "v', "# Heal", "http:/"]);
  expect(stdout).toContain("Score");
  expect(requests.filter(({ path }) => path === "/a.html")).toHaveLength(1);

  await audit([url, "-f", "csv", "-o", "lone.txt"], { cwd });
  expect(readFileSync(`${cwd}/lone.txt`, "utf8")).toMatch(/^url,/);
});

test.each([
  ["r.pdf", "print that to PDF"],
  ["no/such/r.csv", "Cannot write"],
])("a file that cannot be had, such as %s, is refused before the crawl", async (name, message) => {
  const { url, requests } = await serve();
  const { code, stderr } = await audit([url, "-o", "r.html", "-o", name], { cwd: folder({}) });
  expect([code, requests]).toEqual([2, []]);
  expect(stderr).toContain(message);
});

test("PageSpeed scores join in until the quota runs out", async () => {
  const { url } = await serve();
  const service = await servePageSpeed((asked) =>
    asked === url ? report(0.45) : apiError(429, "Quota exceeded"),
  );
  const env = { SITELUME_PAGESPEED_KEY: PAGESPEED_KEY, SITELUME_PAGESPEED_URL: service.origin };
  const { code, stdout, stderr } = await audit([url, "-f", "json"], { env });
  expect([code, JSON.parse(stdout).grades.performance]).toEqual([0, 71]);
  expect(stderr).toContain("Quota exceeded");
});

test.each([
  ["a cookie", (url) => [url, "--cookie", "sid=1"]],
  ["a password", (url) => [url, "--auth", "ann:secret"]],
  ["a password in its address", (url) => [url.replace("//", "//ann:secret@")]],
  ["a token in its start", (url) => [`${url}?preview=1f2e`]],
])("PageSpeed is told no address of a site that is crawled with %s", async (_, args) => {
  const site = await serveSite({ "*": HOME });
  const service = await servePageSpeed(() => report(0.45));
  const env = { SITELUME_PAGESPEED_KEY: PAGESPEED_KEY, SITELUME_PAGESPEED_URL: service.origin };
  expect([(await audit(args(site.url), { env })).code, service.requests]).toEqual([0, []]);
});

test.each([
  [["--min-score", "101"], "--min-score must be a whole number from 0 to 100"],
  [["--profile", "blog"], "default, campaign, documentation, archive"],
  [["--find-regex", "(a"], "not a regular expression"],
  [["--find", ""], "--find must not be empty"],
])("%j is refused before any request", async (flags, message) => {
  const { url, requests } = await serve();
  expect(await audit([url, ...flags])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(requests).toEqual([]);
});

test("a site that is down is not graded", async () => {
  const { url } = await serveSite({ "/": { status: 500 } });
  expect(await audit([url, "--retries", "0", "--min-score", "1"])).toMatchObject({ code: 3, stdout: "" });
});

test("a search says that a page could not be searched", async () => {
  const { url } = await serveSite({ "/": HOME, "/a.html": { status: 403 } });
  const { stdout } = await audit([url, "--find", "Acme"]);
  expect(stdout).toContain(`searched. 1 page could not be read: ${url}a.html answered 403 Forbidden.`);
});
