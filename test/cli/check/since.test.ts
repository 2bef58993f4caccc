import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folder } from "../../support/cli.ts";
import { commitAll, git, repository } from "../../support/git.ts";
import { page, serveSite } from "../../support/site.ts";

const PROSE = "Fill the kettle.\n\nWait until it boils.\n\nPour the water on the leaves.\n\nLet it stand.\n";
const DOCS = {
  "README.md": "# Kettle\n\n[Boil](docs/use.md#boil) [Logo](logo.png) [Old](gone.md)\n",
  "docs/use.md": `# Use\n\n## Boil\n\n${PROSE}\n[Old](lost.md) [Care](care.md)\n`,
  "docs/care.md": "# Care\n\n[Old](use.md#descale)\n",
  "logo.png": "x",
};

/** The exit code, and each new error as its file and its link. */
async function since(cwd, ...args) {
  const { code, stdout, stderr } = await cli(["check", "--since", "HEAD", "-f", "json", ...args], { cwd });
  expect(stderr).toBe("");
  const errors = JSON.parse(stdout).graph.findings.filter(
    ({ severity, known }) => severity === "error" && !known,
  );
  return [code, ...errors.flatMap(({ from }) => from.map(({ file, href }) => `${file} ${href}`)).sort()];
}

const edit = (cwd, name, change) =>
  writeFileSync(join(cwd, name), change(readFileSync(join(cwd, name), "utf8")));

test("old faults pass wherever their lines move, and one more of them fails", async () => {
  const cwd = repository(DOCS);
  edit(cwd, "README.md", (text) => `Intro\n\n${text}`);
  expect(await since(cwd, ".")).toEqual([0]);
  appendFileSync(join(cwd, "README.md"), "\n[Again](gone.md)\n");
  expect(await since(cwd, ".")).toEqual([1, "README.md gone.md"]);
});

test("links into a changed or deleted file fail in the file that did not change", async () => {
  const cwd = repository(DOCS);
  edit(cwd, "docs/use.md", (text) => text.replace("## Boil", "## Boiling"));
  rmSync(join(cwd, "logo.png"));
  expect(await since(cwd, ".")).toEqual([1, "README.md docs/use.md#boil", "README.md logo.png"]);
});

test.each(["untracked", "committed"])(
  "a moved file, %s, keeps its old faults and those of links to it",
  async (state) => {
    const cwd = repository(DOCS);
    git(cwd, "tag", "before");
    mkdirSync(join(cwd, "指南"));
    renameSync(join(cwd, "docs/use.md"), join(cwd, "指南/使用.md"));
    edit(cwd, "README.md", (text) => text.replace("docs/use.md", "指南/使用.md"));
    edit(cwd, "docs/care.md", (text) => text.replace("use.md", "../指南/使用.md"));
    if (state === "committed") commitAll(cwd);
    for (const target of [".", "指南", "指南/使用.md"])
      expect(await since(cwd, target, "--since", "before")).toEqual([1, "指南/使用.md care.md"]);
  },
);

test("a dead link that moves to another file is old, and a copy of it is new", async () => {
  const cwd = repository(DOCS);
  appendFileSync(join(cwd, "docs/care.md"), "\n[Old](lost.md)\n");
  expect(await since(cwd, ".")).toEqual([1, "docs/care.md lost.md"]);
  edit(cwd, "docs/use.md", (text) => text.replace("[Old](lost.md)", ""));
  expect(await since(cwd, ".")).toEqual([0]);
});

test("it works from a sub-folder, and for a folder that the revision lacks", async () => {
  const cwd = repository(DOCS);
  expect(await since(join(cwd, "docs"), ".")).toEqual([0]);
  mkdirSync(join(cwd, "new"));
  writeFileSync(join(cwd, "new/a.md"), "[Dead](b.md) [Fine](../README.md)");
  expect(await since(cwd, "new")).toEqual([1, "new/a.md b.md"]);
});

test("an old dead link into a submodule is old", async () => {
  const cwd = repository({ "README.md": "[Old](lib/gone.md) [Fine](lib/a.md)" });
  git(cwd, "submodule", "add", repository({ "a.md": "# A" }), "lib");
  commitAll(cwd);
  expect(await since(cwd, ".")).toEqual([0]);
});

test("before the first commit, every fault is new", async () => {
  const cwd = folder({ "README.md": "[Dead](gone.md)" });
  git(cwd, "init");
  expect(await since(cwd, ".")).toEqual([1, "README.md gone.md"]);
});

test("no outside link is asked twice, nor one that only the revision has", async () => {
  const outside = await serveSite({ "/a": page("A") });
  const links = (...paths) => paths.map((path) => `<${outside.origin}${path}>`).join("\n");
  const cwd = repository({ "README.md": links("/dead", "/a#lost", "/removed") });
  writeFileSync(join(cwd, "README.md"), links("/dead", "/a#lost", "/typo"));
  await cli(["check", "."], { cwd });
  const asked = () =>
    outside.requests
      .splice(0)
      .map(({ path }) => path)
      .sort();
  const byPlainCheck = asked();
  expect(await since(cwd, ".")).toEqual([1, `README.md ${outside.origin}/typo`]);
  expect(asked()).toEqual(byPlainCheck);
});

test("a site that git tracks is compared too, and the report names the revision", async () => {
  const cwd = repository({ "www/index.html": page("Home", "gone.html", "lost.html") });
  writeFileSync(join(cwd, "www/index.html"), page("Home", "gone.html", "typo.html"));
  const { code, stdout } = await cli(["check", "www", "--since", "main"], { cwd });
  expect([code, stdout.includes("gone.html")]).toEqual([1, false]);
  expect(stdout).toMatch(
    /New errors\n.*typo\.html.*Fixed since main\n.*lost\.html.*Since main: 1 old fault, 1 fixed\./s,
  );
});

test("a site keeps its old faults when its folder is renamed", async () => {
  const cwd = repository({
    "www/index.html": page("Home", "a/", "gone.html"),
    "www/a/index.html": page("A"),
  });
  git(cwd, "mv", "www", "public");
  expect(await since(cwd, "public")).toEqual([0]);
});

test("a link to a missing anchor is not fixed when its page is moved away", async () => {
  const cwd = repository(DOCS);
  git(cwd, "mv", "docs/use.md", "docs/usage.md");
  const { stdout } = await cli(["check", ".", "--since", "HEAD"], { cwd });
  expect(stdout).toMatch(/1 new error.* 2 old faults, 0 fixed/);
});

test("what a sparse checkout leaves out was not deleted", async () => {
  const cwd = repository({ "a/a.md": "[B](../b/b.md)", "b/b.md": "# B" });
  git(cwd, "sparse-checkout", "set", "a");
  expect(await since(cwd, ".")).toEqual([0]);
});

test("nothing in the working tree or in .git is touched, and no copy is left", async () => {
  const [cwd, TMPDIR] = [repository(DOCS), folder()];
  git(cwd, "update-index", "--split-index");
  renameSync(join(cwd, "docs/care.md"), join(cwd, "docs/clean.md"));
  const state = () =>
    readdirSync(cwd, { recursive: true })
      .filter((name) => !name.includes("sharedindex"))
      .map((name) => `${name} ${statSync(join(cwd, name)).mtimeMs}`);
  const before = state();
  expect((await cli(["check", ".", "--since", "HEAD"], { cwd, env: { TMPDIR } })).code).toBe(1);
  expect([state(), readdirSync(TMPDIR)]).toEqual([before, []]);
});

test("a shallow clone is told what to do, and that works", async () => {
  const origin = repository(DOCS);
  git(origin, "checkout", "-b", "change");
  writeFileSync(join(origin, "new.md"), "# New");
  commitAll(origin);
  const cwd = folder();
  git(cwd, "clone", "--depth=1", `file://${origin}`, ".");
  const { code, stderr } = await cli(["check", ".", "--since", "origin/main"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/shallow.*git fetch --depth=1 origin BRANCH/)]);
  git(cwd, "fetch", "--depth=1", "origin", "main");
  expect(await since(cwd, ".", "--since", "FETCH_HEAD")).toEqual([0]);
});

test.each([
  [[".", "--since=--output=x"], 'not "--output=x"'],
  [[".", "--since", "nowhere"], "git knows no revision nowhere"],
  [["dist", "--since", "HEAD", "--sources", "docs"], "git does not track the pages of dist"],
  [["-", "--since", "HEAD"], "For a saved graph, use --baseline"],
  [["http://127.0.0.1:1/", "--since", "HEAD"], "--since needs files or a folder"],
  [["--urls", "dist/urls.txt", "--since", "HEAD"], "--since needs files or a folder"],
  [[".", "--since", "HEAD", "--baseline", "b.json"], "--since or --baseline"],
])("%j is refused", async (args, message) => {
  const cwd = repository(DOCS);
  mkdirSync(join(cwd, "dist"));
  writeFileSync(join(cwd, "dist/index.html"), page("Home"));
  writeFileSync(join(cwd, "dist/urls.txt"), "http://127.0.0.1:1/");
  const { code, stderr } = await cli(["check", ...args], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
