import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { cli, folder } from "../../support/cli.ts";
import { file, page, serveSite } from "../../support/site.ts";

const repository = (files: Record<string, string | Uint8Array>): string =>
  folder({ ".git/HEAD": "", ...files });
const linksTo = (...hrefs: string[]): string => hrefs.map((href) => `[a link](<${href}>)\n`).join("");

/** Each place of each finding, as `file:line href`, and the report's notes. */
async function check(
  cwd: string,
  ...args: string[]
): Promise<{ places: string[]; notes: string; graph: Graph }> {
  const { stdout, stderr } = await cli(["check", "--verify", "internal", ...args, "--format", "json"], {
    cwd,
  });
  expect(stderr).toBe("");
  const graph = JSON.parse(stdout);
  const places = graph.graph.findings.flatMap(({ from }) =>
    from.map((at) => `${at.file}:${at.line} ${at.href}`),
  );
  return { places: places.sort(), notes: graph.graph.check.notes.join("\n"), graph };
}

describe("a link in Markdown", () => {
  const files = {
    "README.md": "# Kettle\n",
    "docs/README.md": "# Docs\n\n## Boil\n## Boil\n<a name=old></a>\n## 安装\n",
    "docs/cafe\u0301 #1.md": "# Café\n",
    "docs/errors.md": "# 404 Not Found\n",
    "src/main.c": "int main;\n",
    "src/page.html": "<a href=gone.html>",
    "src/style.css": "a { background: url(gone.png) }",
  };

  test("is broken if it leads to a folder that git would not keep", async () => {
    const cwd = repository({
      "README.md": linksTo("empty", "hollow/", "built", "deep", "linked"),
      ".gitignore": "*.o\n",
      "built/main.o": "",
      "deep/er/main.c": "",
    });
    for (const name of ["empty", "hollow/inner", "linked"]) mkdirSync(join(cwd, name), { recursive: true });
    symlinkSync("../empty", join(cwd, "linked/link"));
    const { places } = await check(cwd, "README.md");
    expect(places).toEqual(["README.md:1 empty", "README.md:2 hollow/", "README.md:3 built"]);
  });

  test("may have thousands of folders in its path", async () => {
    const href = `${"a/".repeat(3900)}b.md`;
    const { graph } = await check(repository({ "README.md": linksTo(href) }), ".");
    expect(graph.graph.findings.map(({ kind }) => kind)).toEqual(["broken"]);
  });

  test("leads where it does on GitHub", async () => {
    const good = linksTo(
      ...[
        "/",
        "..",
        "/#kettle",
        "./#readme",
        "../docs#boil-1",
        "README.md#old",
        "README.md#安装",
        "#top",
        "#",
      ],
      ...["README.md#user-content-boil", "README.md?plain=1#L3", "/src", "../src/main.c#L1-L2", "errors.md"],
      ...["/src/page.html#any", "/src/style.css", "caf%C3%A9%20%231.md#café", "../src/main.c?raw=true"],
    );
    const bad = ["readme.md", "errors", "#gone", "./#boil-2", "README.md#Boil", "/docs.md", "..\\README.md"];
    const cwd = repository({ ...files, "docs/use.md": linksTo(...bad) + good });
    const { places, graph } = await check(cwd, ".");
    expect(places).toEqual(bad.map((href, line) => `docs/use.md:${line + 1} ${href}`));
    expect(graph.graph.findings[0]?.fix).toBe("http://repository.localhost/docs/README.md");
  });

  test("to a folder has the anchors of the README that GitHub shows there, or none", async () => {
    const cwd = repository({
      ".github/README.md": "# Home",
      "a.md": linksTo("src#gone", "/#own", "/#home", "old#any", "src"),
      "README.md": "# Own",
      "src/index.md": "# Gone",
      "old/README.rst": "",
    });
    expect((await check(cwd, ".")).places).toEqual(["a.md:1 src#gone", "a.md:2 /#own"]);
  });

  test("to an anchor in another letter case is a warning, since GitHub follows it", async () => {
    const { graph } = await check(repository({ "a.md": `# makeRe\n${linksTo("#makeRe")}` }), ".");
    expect(graph.graph.findings).toMatchObject([
      { severity: "warning", fix: expect.stringMatching(/#makere$/) },
    ]);
  });

  test("is never taken for part of an endless series", async () => {
    const { graph } = await check(repository({ "a.md": linksTo("a/a/a/a/a/a/a/a/a/b.md") }), ".");
    expect(graph.graph.findings).toMatchObject([{ kind: "broken" }]);
  });

  test("is reported where its destination is written", async () => {
    const text =
      "---\na: b\n---\nSee `one\ntwo` [it][r] and\n![](a.png) [it][r]\n\n| a |\n|-|\n| <img src=b.png> |\n\n[r]: c.md";
    const { places } = await check(repository({ "a.mdx": text }), "a.mdx");
    expect(places).toEqual(["a.mdx:10 b.png", "a.mdx:12 c.md", "a.mdx:6 a.png"]);
  });

  test("that leaves the repository is unchecked, unless it has only too many ../", async () => {
    const cwd = repository({
      "README.md": linksTo("../README.md", "../../README.md", "../../issues", "../main/a.md"),
    });
    const { places, notes } = await check(cwd, ".");
    expect(places).toEqual(["README.md:1 ../README.md", "README.md:2 ../../README.md"]);
    expect(notes).toMatch(/2 URLs not checked.*is \/\.\.\/\.\.\/issues/);
  });

  test("to the repository's own address is answered from its files, and one beside it by its host", async () => {
    const site = await serveSite({
      "/o/r/issues": page("Issues"),
      "/a.md": file("text/markdown", "[a](/gone)"),
    });
    const base = `${site.origin}/o/r/blob/main/`;
    const links = linksTo(
      "../../issues",
      "../../wiki",
      `${base}README.md#gone`,
      "/README.md",
      `${site.origin}/a.md#any`,
    );
    const { places } = await check(repository({ "README.md": links }), ".", "--base", base);
    expect(places).toEqual(["README.md:2 ../../wiki", `README.md:3 ${base}README.md#gone`]);
    expect(site.requests.map(({ path }) => path)).not.toContain("/gone");
  });

  test.each([
    ["UTF-16", Buffer.from("\uFEFF# 茶\r\n\r\n[a](#茶)\r\n[b](gone.md)", "utf16le")],
    ["UTF-8 with a mark and lone returns", "\uFEFF# 茶\r\r[a](#茶)\r[b](gone.md)"],
  ])("is found in %s", async (_name, text) => {
    const { places, notes } = await check(repository({ "A.MD": text }), ".");
    expect([places, notes.includes("UTF-8")]).toEqual([["A.MD:4 gone.md"], false]);
  });

  test("may be misread in any other encoding, and the report names the files", async () => {
    const cwd = repository({
      "a.md": Buffer.from(`By René\n${linksTo("gone.md")}`, "latin1"),
      "b.md": Buffer.from(linksTo("gone.md"), "utf16le"),
    });
    const { places, notes } = await check(cwd, ".");
    expect(places).toEqual(["a.md:2 gone.md"]);
    expect(notes).toMatch(/2 files not saved as UTF-8.*a\.md/);
  });
});

describe("a repository", () => {
  test("lacks what its .gitignore files leave out, unless that was committed or is named", async () => {
    const dead = linksTo("dead.md");
    const cwd = folder({
      ".gitignore": "build/\n*.local.md\n",
      ".github/help.md": dead,
      "README.md": linksTo("build/out.md", "a.local.md", "kept.local.md#kept", "docs/draft.md"),
      "a.local.md": dead,
      "kept.local.md": "# Kept",
      "build/out.md": dead + linksTo("/out.md"),
      "docs/.gitignore": "draft.md\n!build/\n",
      "docs/draft.md": dead,
      "docs/build/how.md": dead,
      "node_modules/tea/README.md": dead,
    });
    execFileSync("git", ["init", "--quiet"], { cwd });
    execFileSync("git", ["add", "--force", "kept.local.md"], { cwd });
    const { places, notes } = await check(cwd, ".");
    expect(places).toEqual([
      ".github/help.md:1 dead.md",
      "README.md:1 build/out.md",
      "README.md:2 a.local.md",
      "README.md:4 docs/draft.md",
      "docs/build/how.md:1 dead.md",
    ]);
    expect(notes).toContain("3 linked paths ignored by git");
    expect((await check(cwd, "a.local.md")).places).toEqual(["a.local.md:1 dead.md"]);
    expect((await check(cwd, "build")).places).toEqual(["build/out.md:1 dead.md"]);
  });

  test("only answers from its submodules, and reads nothing through a link that leads out", async () => {
    const outside = folder({ "secret.md": linksTo("dead.md") });
    const cwd = repository({
      "docs/a.md": linksTo(
        "../README.md#gone",
        "/sub/a.md#gone",
        "/empty/a.md",
        "/out.md#any",
        "/loop/loop/docs",
        "b.md",
        "/emptied/a.md",
      ),
      ".gitmodules": '[submodule "e"]\r\n\tpath = empty\r\n',
      "docs/b.md": "",
      "sub/.git": "gitdir: elsewhere",
      "sub/a.md": linksTo("/dead.md"),
    });
    for (const name of ["empty", "emptied"]) mkdirSync(join(cwd, name));
    symlinkSync("docs/a.md", join(cwd, "README.md"));
    symlinkSync(".", join(cwd, "loop"));
    symlinkSync(join(outside, "secret.md"), join(cwd, "out.md"));
    const { places, notes } = await check(cwd, ".");
    expect(places).toEqual([
      "docs/a.md:1 ../README.md#gone",
      "docs/a.md:2 /sub/a.md#gone",
      "docs/a.md:7 /emptied/a.md",
    ]);
    expect(notes).toMatch(/1 URL not checked.*empty\/a\.md/);
  });

  test("is a map of its files, with their titles and their spelling", async () => {
    const cwd = repository({
      "README.md": `# Kettle\n\n${linksTo("docs", "logo.png")}`,
      "logo.png": "",
      "docs/README.md":
        "---\ntitle: 'The manual'\n---\n\n```\ndefinately\n```\n\nYou will recieve the water when it is hot.\n",
      "docs/alone.md": "No heading",
    });
    const map = await cli(["map", "."], { cwd });
    expect(map.stderr).toContain("read as Markdown");
    const { nodes, edges } = JSON.parse(map.stdout);
    expect([nodes.map(({ title }) => title), edges.length]).toEqual([
      ["Kettle", "The manual", "alone.md"],
      1,
    ]);

    const spelling = ["check", ".", "--rules", "spelling", "--page-cache", join(folder(), "cache")];
    for (const _run of ["first", "from the cache"])
      expect((await cli(spelling, { cwd })).stdout.match(/README\.md:\d+/g)).toEqual(["README.md:9"]);
  });
});

test("the report names files by their paths, and blames Markdown for nothing in a page's head", async () => {
  const cwd = repository({ "README.md": `# A\n${linksTo("use.md")}![](README.md)`, "USE.md": "# B" });
  const { stdout } = await cli(["check", ".", "--rules", "links,accessibility,discoverability"], { cwd });
  expect(stdout).toContain("link instead to /USE.md");
  expect(stdout).not.toMatch(/localhost|viewport|description|language/);
});

test("a file that is too large to read whole says so", async () => {
  const cwd = repository({ "a.md": `${"Long. ".repeat(700_000)}\n\n# End`, "b.md": linksTo("a.md#end") });
  expect((await check(cwd, ".")).graph.graph.findings.map(({ kind }) => kind)).toEqual(["truncated"]);
});

describe("named files", () => {
  const files = {
    "README.md": linksTo("docs/use.md#gone", "docs/use.md#use"),
    "docs/use.md": `# Use\n${linksTo("/README.md", "dead.md")}`,
    "docs/more/a.md": linksTo("dead.md"),
    "docs-old/a.md": linksTo("dead.md"),
  };

  test("are the only ones whose links are judged, from any working directory", async () => {
    const cwd = repository(files);
    expect((await check(cwd, "README.md")).places).toEqual(["README.md:1 docs/use.md#gone"]);
    expect((await check(join(cwd, "docs"), "use.md", "more", "./use.md")).places).toEqual([
      "more/a.md:1 dead.md",
      "use.md:3 dead.md",
    ]);
    expect((await check(folder(files), "docs")).places).toHaveLength(2);
  });

  test("do not take the other files' faults out of a baseline", async () => {
    const cwd = repository(files);
    const update = ["--baseline", "known.json", "--update-baseline"];
    await cli(["check", ".", ...update], { cwd });
    const known = readFileSync(join(cwd, "known.json"), "utf8");
    await cli(["check", "README.md", ...update], { cwd });
    expect(readFileSync(join(cwd, "known.json"), "utf8")).toBe(known);
    expect((await cli(["check", ".", "--baseline", "known.json"], { cwd })).code).toBe(0);
    writeFileSync(join(cwd, "new.md"), linksTo("dead.md"));
    expect((await cli(["check", "new.md", "--baseline", "known.json"], { cwd })).code).toBe(1);
  });

  test("may be one HTML page, whose ../ is taken at its word", async () => {
    const cwd = folder({
      "dist/docs/a.html": page("A", "b.html", "../b.html"),
      "dist/docs/b.html": page("B", "dead.html"),
    });
    expect((await check(cwd, "dist/docs/a.html")).places).toEqual(["dist/docs/a.html:3 ../b.html"]);
  });

  test.each([
    [["REDME.md"], "There is no folder or file named REDME.md"],
    [["index.html"], "There is no folder or file named index.html"],
    [["urls.txt"], "There is no folder or file named urls.txt"],
    [["README.md", "gone.md"], "There is no Markdown file or folder named gone.md"],
    [["site", "docs"], "site holds a built site"],
    [["README.md", "a.html"], "a.html is not a Markdown file"],
    [["README.md", "--read-as", "site"], "--read-as site takes one folder"],
    [["src", "--read-as", "markdown"], "There is no Markdown file in src"],
    [["README.md", "docs", "--from", "a.json"], "--from takes one target"],
  ])("%j are refused", async (args, message) => {
    const cwd = repository({ ...files, "a.html": "", "src/a.c": "", "site/index.html": "" });
    expect(await cli(["check", ...args], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test("a folder with an index page is a built site, unless a flag says otherwise, and the report says which", async () => {
  const cwd = folder({ "index.html": page("Home", "a.md"), "a.md": linksTo("dead.md"), "b.md": "" });
  const site = await check(cwd, ".");
  expect([site.places, site.notes]).toEqual([[], expect.stringContaining("read as a built site")]);
  const markdown = await check(cwd, ".", "--read-as", "markdown");
  expect([markdown.places, markdown.notes]).toEqual([
    ["a.md:1 dead.md"],
    expect.stringContaining("read as Markdown"),
  ]);
});

test("a dead link's fix may be a file that is not checked, and that nothing links to", async () => {
  const cwd = repository({
    "README.md":
      "# Kettle\n[Descaling](descaling.md) ![](lid.png) [Use](docs/use.md#softwater) [FAQ](faq.md)\n",
    "docs/descaling.md": "# Descaling\n",
    "docs/use.md": "# Use\n## Soft water\n",
    "img/lid.png": "",
  });
  const { graph } = await check(cwd, "README.md");
  const fixes = graph.graph.findings.map(({ fix }) => fix?.replace("http://repository.localhost/", ""));
  expect(fixes.sort()).toEqual(["docs/descaling.md", "docs/use.md#soft-water", "img/lid.png", undefined]);
});

test.each(["check", "audit", "map"])("%s -o replaces no document of the folder", async (command) => {
  const cwd = repository({ "README.md": "# Kettle\n", "docs/use.md": "# Use\n" });
  const { code, stderr } = await cli([command, ".", "-o", "docs/use.md"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("which would be lost")]);
  expect(readFileSync(join(cwd, "docs/use.md"), "utf8")).toBe("# Use\n");
});

test.each(["check", "audit"])("%s -o replaces its earlier report in the folder", async (command) => {
  const cwd = repository({ "README.md": "# Kettle\n" });
  const write = () => cli([command, ".", "--format", "markdown", "-o", "report.md"], { cwd });
  expect([(await write()).code, (await write()).code]).toEqual([0, 0]);
});

test.each([
  ["check", "--format", "junit"],
  ["check", "--include", "手引き"],
  ["audit", "--format", "text"],
  ["audit", "--format", "markdown"],
  ["audit", "--format", "html"],
])("%s %s %s names files by their paths", async (command, ...flags) => {
  const cwd = repository({
    "README.md": linksTo("手引き.md", "b.md"),
    "手引き.md": linksTo("無.md"),
    "b.md": "",
  });
  const { stdout } = await cli([command, ".", ...flags], { cwd });
  expect(stdout).toContain("/無.md");
  expect(stdout.replace(/<svg.*?<\/svg>/gs, "")).not.toContain("localhost");
});

test("an include pattern that matches nothing gets one note", async () => {
  const cwd = repository({ "README.md": linksTo("b.md"), "b.md": "" });
  const { notes } = await check(cwd, ".", "--include", "nothing");
  expect(notes.match(/^.*(include|answered).*$/gm)).toEqual([expect.stringContaining("Only the start")]);
});

test("a pattern matches a name with its letters and spaces, and with its escapes", async () => {
  const cwd = repository({ "README.md": linksTo("a.md"), "古い notes/a.md": linksTo("gone.md") });
  expect((await check(cwd, ".")).places).toHaveLength(2);
  for (const pattern of ["^/古い notes/", "%E5%8F%A4"])
    expect((await check(cwd, ".", "--exclude", pattern)).places).toEqual(["README.md:1 a.md"]);
});
