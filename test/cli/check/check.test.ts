import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { SaxesParser } from "saxes";
import { afterAll, expect, test } from "vitest";
import { readGraph } from "../../../worker/model/graph/read-graph.ts";
import { cli, finished, folder, spawnCli } from "../../support/cli.ts";
import { page, redirect, serveSite, startSite } from "../../support/site.ts";

const HOSTILE = "=1+1 &lt;b&gt;*x* 100% \x1b[31m @someone";
const site = await startSite({
  "/": page("Home", "/gone", "/courses.html", "/old", "/members"),
  "/courses.html": `${page("Courses", "/#nowhere")}\n<a href="/gone">${HOSTILE}</a>`,
  "/old": redirect("/courses.html"),
  "/members": { status: 403 },
});
afterAll(site.close);
const check = (...args) => cli(["check", site.url, ...args]);
const numbered = (count, name) => Array.from({ length: count }, (_, n) => name(n));

test("an address alone prints the plain format", async () => {
  const lines = [
    "Visited pages: 2",
    "URLs checked: 5",
    "Broken URLs (1):",
    `${site.url}gone linked from:`,
    `  ${site.url}`,
    `  ${site.url}courses.html`,
    "Missing anchors (1):",
    `${site.url}#nowhere linked from:`,
    `  ${site.url}courses.html`,
    "Unverified URLs (1):",
    `${site.url}members linked from:`,
    `  ${site.url}`,
  ];
  expect(await cli([site.host])).toEqual({ code: 1, stdout: `${lines.join("\n")}\n`, stderr: "" });
});

test("an address alone keeps to its prefix, where check widens it", async () => {
  const { origin } = await serveSite({ "/a/b": page("B", "/a/c"), "/a/c": page("C", "/gone") });
  const [alone, checked] = await Promise.all([cli([`${origin}/a/b`]), cli(["check", `${origin}/a/b`])]);
  expect([alone.code, alone.stdout]).toEqual([0, "Visited pages: 1\nURLs checked: 2\nBroken URLs (0):\n"]);
  expect(checked.code).toBe(1);
});

test("the text report gives statuses, lines, link texts and fixes, errors first", async () => {
  const { code, stdout } = await check();
  expect(code).toBe(1);
  expect(stdout).toContain(
    `Errors\n  404 Not Found: ${site.url}gone\n    from ${site.url} line 2 “to /gone”\n`,
  );
  expect(stdout).toContain(`Moved permanently: ${site.url}old → ${site.url}courses.html`);
  expect(stdout).toMatch(
    /^Errors\n.*\nWarnings\n.*\nHints\n.*\n2 errors, 1 warning\. Checked 5 URLs on 2 pages/s,
  );
  expect(stdout).not.toContain("\x1b");
});

test("a template's link and a dead folder are one entry each, until --verbose", async () => {
  const pages = numbered(40, (n) => [`/p${n}`, page(`P${n}`, "/imprint", `/old/${n}`)]);
  const { url } = await serveSite({
    "/": page("Home", ...pages.map(([path]) => path)),
    ...Object.fromEntries(pages),
  });
  const [brief, verbose] = await Promise.all([cli(["check", url]), cli(["check", url, "--verbose"])]);
  expect(brief.stdout).toContain("the same link is on 40 pages");
  expect(brief.stdout).toContain(
    `40 broken URLs under one folder: ${url}old/ (404 Not Found; linked from 40 pages)`,
  );
  expect(brief.stdout.match(/^ +from /gm).length).toBeLessThan(10);
  expect(verbose.stdout.match(/^ +from /gm)).toHaveLength(80);
});

test("the report says what was skipped or cut short, and why", async () => {
  const { url } = await serveSite({
    "/": page("Home", "/private", "/skip", "/a", "/b"),
    "/a": page("A"),
    "/robots.txt": "User-agent: *\nDisallow: /private",
  });
  const { code, stdout } = await cli(["check", url, "--exclude", "skip", "--max-pages", "2"]);
  expect(code).toBe(0);
  expect(stdout).toContain("The check is incomplete: --max-pages was reached, with 1 page still to visit.");
  expect(stdout).toMatch(/1 URL not checked: forbidden by robots.txt.*\/private\n/);
  expect(stdout).toMatch(/1 URL not checked: left out by --exclude.*\/skip\n/);
});

test("an unverified URL fails only a strict check", async () => {
  const { url } = await serveSite({ "/": page("Home", "/members"), "/members": { status: 401 } });
  const [lenient, strict] = await Promise.all([cli([url]), cli([url, "--strict"])]);
  expect([lenient.code, strict.code]).toEqual([0, 1]);
  expect(strict.stdout).toContain(`Broken URLs (1):\n${url}members linked from:`);
  expect(strict.stdout).not.toContain("Unverified");
});

test("JSON is a graph that the other commands read, and holds no secret", async () => {
  const output = join(folder(), "out.json");
  const secrets = ["--header", "X-Key: s3cret", "--cookie", "id=s3cret", "--auth", "me:s3cret"];
  expect(await check("-f", "json", "-o", output, ...secrets)).toEqual({ code: 1, stdout: "", stderr: "" });
  const json = readFileSync(output, "utf8");
  const { graph } = readGraph(json);
  expect(graph.findings.map(({ kind }) => kind)).toEqual(["broken", "missing-anchor", "unverified", "moved"]);
  expect(graph.check).toEqual({ pages: 2, checked: 5, notes: [] });
  expect(json).not.toContain("s3cret");
});

test("CSV has a row for each link, and no formula", async () => {
  const rows = parseCsv((await check("-f", "csv")).stdout, { columns: true });
  expect(rows.map(({ kind }) => kind)).toEqual(["broken", "broken", "missing-anchor", "unverified", "moved"]);
  expect(rows[1]).toMatchObject({ status: "404", source: `${site.url}courses.html`, line: "3" });
  expect(rows[1].text).toMatch(/^'=1\+1 <b>/);
});

test("JUnit is well-formed, and its totals count its cases", async () => {
  const tags = [];
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => tags.push(tag));
  parser.write((await check("-f", "junit")).stdout).close();
  const named = (wanted) => tags.filter(({ name }) => name === wanted);
  expect(named("testsuite")[0].attributes).toMatchObject({ tests: "5", failures: "2", skipped: "1" });
  expect(["testcase", "failure", "skipped"].map((name) => named(name).length)).toEqual([5, 2, 1]);
});

test("Markdown leaves a site's text as text", async () => {
  const { stdout } = await check("-f", "markdown");
  expect(stdout).toContain(`### Errors\n\n- 404 Not Found: \`${site.url}gone\`\n`);
  expect(stdout).toContain("\\<b\\>\\*x\\*");
  expect(stdout).toContain("`@someone");
});

test("on GitHub's runners, annotations name files from the top of the repository", async () => {
  const root = folder({ ".git/HEAD": "", "site/dist/index.html": page("Home", "gone.html") });
  const options = { cwd: join(root, "site"), env: { GITHUB_ACTIONS: "true" } };
  const { stdout } = await cli(["check", "dist", "-f", "github"], options);
  expect(stdout).toMatch(/^::error file=site\/dist\/index.html,line=/);
});

test("GitHub annotations name files from the working directory, or else the linking pages", async () => {
  const cwd = folder({
    "dist/index.html": page("Home", "a,b.html"),
    "dist/a,b.html": page("A", "/", "50%25"),
  });
  const inFolder = await cli(["check", join(cwd, "dist"), "-f", "github"], { cwd });
  expect(inFolder.stdout.split("\n")[0]).toBe(
    "::error file=dist/a%2Cb.html,line=3,title=broken::http://localhost/50%2525: 404 Not Found",
  );
  const lines = (await check("-f", "github")).stdout.split("\n");
  expect(lines.map((line) => line.split(" ")[0])).toEqual(["::error", "::error", "::warning", "2", ""]);
  expect(lines[0]).toContain(`404 Not Found%0ALinked from ${site.url} line 2`);
});

test("a file that has several addresses is reported once", async () => {
  const cwd = folder({ "index.html": page("Home", "index.html", "/?ref=a", "gone", "#lost") });
  const { stdout } = await cli(["check", "."], { cwd });
  expect(stdout.match(/from \S+/g)).toEqual(["from index.html:4", "from index.html:5"]);
  expect(stdout).toContain("2 errors");
});

test("Ctrl-C prints what was found so far", async () => {
  const routes = { "/": page("Home", "/gone", "/next"), "/next": page("Next", "/never") };
  const { url } = await serveSite({ ...routes, "/never": () => void child.kill("SIGINT") });
  const child = spawnCli(["check", url]);
  const { code, stdout } = await finished(child);
  expect(code).toBe(130);
  expect(stdout).toContain("The check is incomplete: it was interrupted");
  expect(stdout).toContain(`404 Not Found: ${url}gone`);
});

test.each([
  [["chek"], 2, "unknown command"],
  [["check"], 2, "Say what to check"],
  [["check", "a.test", "--format", "pdf"], 2, "Allowed choices"],
  [["check", "a.test", "--max-pages", "many"], 2, "--max-pages must be"],
  [["check", "a.test", "--urls", "list.txt"], 2, "--urls takes no target"],
  [["check", "a.test", "--update-baseline"], 2, "needs --baseline"],
  [["check", `${site.url}gone`], 3, "404 Not Found"],
])("%j exits with %i", async (args, code, message) => {
  expect(await cli(args)).toEqual({ code, stdout: "", stderr: expect.stringContaining(message) });
});

test("every link of a page to a dead URL is listed, and the plain format names the page once", async () => {
  const links = ["One", "Two", "Three"].map((text) => `<a href="/gone">${text}</a>`);
  const { url } = await serveSite({ "/": ["<title>Home</title>", ...links].join("\n") });
  const { stdout } = await cli(["check", url]);
  expect(stdout).toContain(
    `    from ${url} line 2 “One”\n    from ${url} line 3 “Two”\n    from ${url} line 4 “Three”\n`,
  );
  expect((await cli([url])).stdout).toContain(`${url}gone linked from:\n  ${url}\n`);
  expect((await cli([url])).stdout.split(`  ${url}\n`)).toHaveLength(2);
});
