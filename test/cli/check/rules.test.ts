import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { cli, folder } from "../../support/cli.ts";
import { linksTo, soundPage } from "../../support/health.ts";
import { serveSite } from "../../support/site.ts";

const withImages = (title, ...names) =>
  soundPage(
    title,
    `${linksTo("/a.html", "/gone")}${names.map((name) => `\n<img src="data:,${name}">`).join("")}`,
  );
const pages = () => ({ "/": withImages("Home", "logo"), "/a.html": withImages("A", "logo", "cat") });
const kindsIn = ({ stdout }) => [...new Set(JSON.parse(stdout).graph.findings.map(({ kind }) => kind))];
const ALT = ["--rules", "image-alt", "--fail-on", "warning"];

function built(
  files = { "dist/index.html": withImages("Home", "logo"), "dist/a.html": withImages("A", "logo", "cat") },
) {
  const cwd = folder(files);
  return {
    check: (...args) => cli(["check", "dist", ...args], { cwd }),
    write: (name, text) => writeFileSync(join(cwd, name), text),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}

test("named rules take the place of the usual ones, however they are spelled", async () => {
  const { url } = await serveSite(pages());
  const check = (...args) => cli(["check", url, "--format", "json", ...args]);
  expect(kindsIn(await check())).toEqual(["broken"]);
  expect(kindsIn(await check("--rules", "accessibility"))).toEqual(["image-alt"]);
  expect(kindsIn(await check("--rules", " Image-Alt, LINKS ,", "--rules", "unlisted"))).toEqual([
    "broken",
    "image-alt",
    "unlisted",
  ]);
  const wrong = await check("--rules", "links,alt");
  expect([wrong.code, wrong.stderr]).toEqual([
    2,
    expect.stringMatching(/--rules has "alt", which is no rule.*image-alt/),
  ]);
});

test("a rule of the audit is a warning, at each line, and fails a check only when asked to", async () => {
  const { url } = await serveSite(pages());
  expect((await cli(["check", url, "--rules", "image-alt"])).code).toBe(0);
  const { code, stdout } = await cli(["check", url, ...ALT]);
  expect(code).toBe(1);
  expect(stdout).toContain(
    `Image without alternative text: ${url}a.html\n    Line 3: <img src="data:,logo">\n    Line 4: <img src="data:,cat">\n`,
  );
});

test("every format names the file and the line of an element at fault", async () => {
  const { check } = built();
  const [github, junit, csv, plain] = await Promise.all(
    ["github", "junit", "csv", "plain"].map(
      async (format) => (await check(...ALT, "--format", format)).stdout,
    ),
  );
  expect(github).toContain(
    '::warning file=dist/a.html,line=4,title=image-alt::http://localhost/a.html: Image without alternative text%0A<img src="data:,cat">\n',
  );
  expect(junit).toContain('failures="2"');
  expect(junit).toMatch(
    /classname="image-alt"[^>]*file="dist\/a.html"><failure[^>]*>Image without alternative text\ndist\/a.html:3: &lt;img/,
  );
  expect(parse(csv, { columns: true }).map(({ file, line }) => `${file}:${line}`)).toEqual([
    "dist/index.html:3",
    "dist/a.html:3",
    "dist/a.html:4",
  ]);
  expect(plain).toContain(
    'Images without alternative text (2):\nhttp://localhost/:\n  dist/index.html:3: <img src="data:,logo">\n',
  );
  expect(plain).not.toContain("Broken URLs");
  expect((await check("--rules", "image-alt", "--format", "junit")).stdout).toContain(
    'failures="0" errors="0" skipped="2"',
  );
});

test("a rule that has nothing to go on says so", async () => {
  const { stdout } = await built().check("--rules", "response-time,title");
  expect(stdout).toContain("1 rule had nothing to go on: response-time.");
});

test("a baseline knows an element by its tag, so that another one fails and a moved one does not", async () => {
  const { check, write, read } = built();
  const known = (...args) => check("--baseline", "known.json", ...args);
  expect((await known(...ALT, "--update-baseline")).code).toBe(0);
  write("dist/a.html", `\n\n${withImages("A", "cat", "logo")}`);
  expect((await known(...ALT)).code).toBe(0);

  write("dist/a.html", withImages("A", "logo", "dog"));
  const { code, stdout } = await known(...ALT);
  expect(code).toBe(1);
  expect(stdout).toContain(
    'New warnings\n  Image without alternative text: dist/a.html\n    dist/a.html:4: <img src="data:,dog">\n\n',
  );
  expect(stdout).toContain(
    'Fixed since the baseline\n  Image without alternative text: /a.html <img src="data:,cat">\n',
  );

  // A check that does not run the rule cannot say that its faults are fixed.
  expect((await known("--update-baseline")).stdout).toContain("0 fixed");
  expect(read("known.json")).toContain("data:,cat");
});

test("a baseline can hold a warning that no link leads to", async () => {
  const { check } = built({ "dist/index.html": soundPage("Home"), "dist/alone.html": soundPage("Alone") });
  const known = (...args) => check("--fail-on", "warning", "--baseline", "known.json", ...args);
  expect((await check("--fail-on", "warning")).code).toBe(1);
  await known("--update-baseline");
  expect(await known()).toMatchObject({ code: 0, stdout: expect.stringContaining("1 known fault, 0 fixed") });
});

test("diff shows a rule's new and mended findings, but only if both crawls ran it and read the page", async () => {
  const { url, routes } = await serveSite({
    ...pages(),
    "/b": soundPage("B"),
    "/": soundPage("Home", linksTo("/a.html", "/b")),
  });
  const cwd = folder();
  const map = (file, ...args) => cli(["map", url, "--retries", "0", "-o", file, ...args], { cwd });
  async function changes(earlier, later) {
    const { newFindings, mendedFindings } = JSON.parse(
      (await cli(["diff", earlier, later, "--format", "json"], { cwd })).stdout,
    );
    return [newFindings, mendedFindings].map((all) =>
      all.filter(({ kind }) => kind === "image-alt").map((finding) => finding.url.slice(url.length)),
    );
  }
  await map("before.json", "--rules", "image-alt");
  await map("plain.json");
  Object.assign(routes, { "/a.html": soundPage("A"), "/b": withImages("B", "new") });
  await map("after.json", "--rules", "image-alt");
  routes["/a.html"] = { status: 500 };
  await map("failing.json", "--rules", "image-alt");

  expect(await changes("before.json", "after.json")).toEqual([["b"], ["a.html"]]);
  expect(await changes("before.json", "failing.json")).toEqual([["b"], []]);
  expect(await changes("plain.json", "before.json")).toEqual([[], []]);
  expect(await changes("before.json", "plain.json")).toEqual([[], []]);
  const text = await cli(["diff", "before.json", "after.json", "--fail-on", "warning"], { cwd });
  expect([text.code, text.stdout]).toEqual([1, expect.stringContaining("1 new warning, 1 mended.")]);
});
