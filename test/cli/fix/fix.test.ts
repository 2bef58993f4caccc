import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { cli, cliCommand, folder, spawnCli } from "../../support/cli.ts";
import { page, redirect, serveSite } from "../../support/site.ts";

const GUIDE = "# Descaling\n\n## How often\n\n## What you need\n";
const care = (name, anchor) =>
  `# Café\r\n\r\n[Descaling](../guide/${name}.md#how-often "When"), [more][r] and \`../guide/Descaling.md\`.\r\n\r\n[r]: ../guide/descaling.md#${anchor}`;
const [BROKEN, MENDED] = [care("Descaling", "What-you-need"), care("descaling", "what-you-need")];
const read = (cwd, name) => readFileSync(join(cwd, name), "utf8");

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("git applies the patch of a file in %s, from a folder inside the repository", async (_, encode) => {
  const name = "faq/my café.md";
  const root = folder({ [`docs/${name}`]: encode(BROKEN), "docs/guide/descaling.md": GUIDE });
  const cwd = join(root, "docs");
  execFileSync("git", ["init", "-q"], { cwd: root });
  const patch = await buffer(spawnCli(["fix", "."], { cwd }).stdout);
  expect(readFileSync(join(cwd, name))).toEqual(encode(BROKEN));
  execFileSync("git", ["apply"], { cwd, input: patch, stdio: "pipe" });
  expect(readFileSync(join(cwd, name))).toEqual(encode(MENDED));
});

test("--write mends, keeps the file's mode, names what is left, and checks again", async () => {
  const cwd = folder({
    "faq/care.md": BROKEN,
    "guide/descaling.md": GUIDE,
    "README.md": "[Vouchers](gifts.md)\n",
  });
  chmodSync(join(cwd, "faq/care.md"), 0o640);
  const { code, stdout, stderr } = await cli(["fix", ".", "--write"], { cwd });
  expect([code, read(cwd, "faq/care.md")]).toEqual([1, MENDED]);
  expect(statSync(join(cwd, "faq/care.md")).mode & 0o777).toBe(0o640);
  expect(stderr).toContain("nothing is known to take its place\n    README.md:1 gifts.md\n");
  expect(stderr).toContain("Mended 2 links in 1 file.");
  expect(stdout).toContain("Checked again: 1 error");

  writeFileSync(join(cwd, "README.md"), "# Kettle\n");
  expect(await cli(["fix", ".", "--write"], { cwd })).toMatchObject({ code: 0, stderr: "Mended no link.\n" });
});

test("in HTML only the attribute changes, and a link in a style is named", async () => {
  const html = (name, image) =>
    `<a title="About.html" href=' ${name}.html?a=1&amp;b=2 '>About.html</a>\n<img srcset="b.png 1x, ${image}.png 2x">\n<p style="background: url(Logo.png)">`;
  const cwd = folder({
    "index.html": html("About", "A"),
    "about.html": "",
    "a.png": "",
    "b.png": "",
    "logo.png": "",
  });
  const { stderr } = await cli(["fix", ".", "--write"], { cwd });
  expect(read(cwd, "index.html")).toBe(html("about", "a"));
  expect(stderr).toContain("index.html:3 Logo.png");
});

test("outside redirects are followed when asked, if they are permanent and lead to no front page", async () => {
  const { origin } = await serveSite({
    "/old": redirect("/new?a=1&b=2"),
    "/new?a=1&b=2": '<h2 id="x">X</h2>',
    "/today": redirect("/new?a=1&b=2", 302),
    "/lost": redirect("/"),
    "/": page("Home"),
  });
  const text = (path) =>
    `[A](${origin}${path}#x) <${origin}${path}> [B](${origin}/today) [C](${origin}/lost)\n`;
  const cwd = folder({ "README.md": text("/old") });
  await cli(["fix", ".", "--write", "--verify", "all"], { cwd });
  expect(read(cwd, "README.md")).toBe(text("/old"));
  await cli(["fix", ".", "--write", "--redirects"], { cwd });
  expect(read(cwd, "README.md")).toBe(text("/new?a=1&b=2"));
});

test("a file that changes after it was read is left", async () => {
  const cwd = folder({ "docs/index.md": "# Home\n\n[Use](use.md#Boil)\n" });
  const changed = "# Home\n\nNew. [Use](use.md#Boil)\n";
  const { url } = await serveSite({
    "/": '<h1>Home</h1><a href="/use/#Boil">Use</a>',
    "/use/": () => {
      writeFileSync(join(cwd, "docs/index.md"), changed);
      return '<h2 id="boil">Boil</h2>';
    },
  });
  const { code, stderr } = await cli(["fix", url, "--sources", "docs", "--write"], { cwd });
  expect([code, read(cwd, "docs/index.md")]).toEqual([1, changed]);
  expect(stderr).toContain("the file changed after it was read");
});

test("nothing is written through a symbolic link that leaves the folder", async () => {
  const cwd = folder({
    "README.md": "",
    "faq/care.md": BROKEN,
    "guide/descaling.md": GUIDE,
    "docs/a.md": "",
  });
  symlinkSync("../faq/care.md", join(cwd, "docs/care.md"));
  const { stderr } = await cli(["fix", "docs/care.md", "--write"], { cwd });
  expect(read(cwd, "faq/care.md")).toBe(BROKEN);
  expect(stderr).toContain("behind a symbolic link");
});

test("a file with a second name, by a symbolic link or a rewrite, is mended once and by its own", async () => {
  const cwd = folder({
    "index.html": page("Home", "About.html", "about.html", "/app/a/b"),
    "about.html": page("About"),
    _redirects: "/app/a/b /index.html 200\n",
  });
  symlinkSync("index.html", join(cwd, "start.html"));
  const { stdout } = await cli(["fix", "."], { cwd });
  expect(stdout.match(/^\+.*/gm)).toEqual(["+++ b/index.html", expect.stringContaining('href="about.html"')]);
});

test("with --sources the Markdown is mended, unless its link is right in another language", async () => {
  const built = (title, body) =>
    `<nav><a href="/use/#Boil">Menu</a></nav><main><h1>${title}</h1>${body}</main>`;
  const cwd = folder({
    "docs/index.md": "# Home\n\n[Boil](use.md#Boil), and [Boil](use.md#Boil) again.\n",
    "docs/faq.md": "# Questions\n\n[Lid](use.md#lid)\n",
    "docs/use.md": "# Use\n\n## Boil\n\n## Lid\n",
    "site/index.html": built("Home", '<a href="use/#Boil">Boil</a>'.repeat(2)),
    "site/use/index.html": built("Use", '<h2 id="boil">Boil</h2><h2 id="lid">Lid</h2>'),
    "site/faq/index.html": built("Questions", '<a href="../use/#lid">Lid</a>'),
    "site/de/faq/index.html": built("Questions", '<a href="../use/#lid">Lid</a>'),
    "site/de/use/index.html": built("Gebrauch", '<h2 id="Lid">Lid</h2>'),
  });
  const { stderr } = await cli(["fix", "site", "--sources", "docs", "--write"], { cwd });
  expect(read(cwd, "docs/index.md")).toBe("# Home\n\n[Boil](use.md#boil), and [Boil](use.md#boil) again.\n");
  expect(read(cwd, "docs/faq.md")).toContain("use.md#lid");
  expect(stderr).toContain("means different things on the pages that show it\n    docs/faq.md:3");
  expect(stderr).toContain("look in a template");
});

test("an image is named by its file, where links name files, and a second run asks for a build", async () => {
  const text = (name, anchor) => `# Use\n\n![Lid](../img/${name}.png) [Home](../index.md#${anchor})\n`;
  const cwd = folder({
    "docs/index.md": "# Home\n\n## Boil\n",
    "docs/guide/use.md": text("kettle-liid", "Boil"),
    "docs/img/kettle-lid.png": "",
    "site/index.html": '<h1>Home</h1><h2 id="boil">Boil</h2><a href="guide/use/">Use</a>',
    "site/guide/use/index.html":
      '<h1>Use</h1><img src="../img/kettle-liid.png" alt="Lid"><a href="../../#Boil">Home</a>',
    "site/img/kettle-lid.png": "",
  });
  const fix = () => cli(["fix", "site", "--sources", "docs", "--write"], { cwd });
  expect((await fix()).stderr).toContain("../img/kettle-liid.png → ../img/kettle-lid.png\n");
  expect((await fix()).stderr).toMatch(
    /an edit that is not built yet\n.*index.md#boil\n.*Mended no link.\n$/s,
  );
  expect(read(cwd, "docs/guide/use.md")).toContain("index.md#boil");
});

test("a link that a page for printing shows in another form is mended, and not also listed as left", async () => {
  const faq = (href) =>
    `<h1 id="questions">Questions</h1><h2 id="lid">Lid</h2><h2 id="base">Base</h2><a href="${href}">Boiling</a>`;
  const cwd = folder({
    "docs/faq.md": "# Questions\n## Lid\n## Base\n[Boiling](index.md#Boil)\n",
    "docs/index.md": "# Home\n## Boil\n",
    "site/index.html":
      '<h1>Home</h1><h2 id="boil">Boil</h2><a href="faq.html">FAQ</a><a href="print.html">Print</a>',
    "site/faq.html": faq("index.html#Boil"),
    "site/print.html": `<h1>Book</h1><h2 id="boil">Boil</h2>${faq("#home-Boil")}`,
  });
  const { code, stderr } = await cli(["fix", "site", "--sources", "docs", "--write"], { cwd });
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("Left")]);
  expect(read(cwd, "docs/faq.md")).toContain("(index.md#boil)");
});

test("a template's link that only redirects is named, and fails nothing", async () => {
  const cwd = folder({
    "docs/index.md": "# Home\n",
    "site/index.html": '<nav><a href="use">Use</a></nav><h1>Home</h1>',
    "site/use/index.html": "<h1>Use</h1>",
  });
  const { code, stderr } = await cli(["fix", "site", "--sources", "docs", "--write"], { cwd });
  expect([code, stderr]).toEqual([0, expect.stringContaining("site/index.html:1 use")]);
});

test("a crawl that was cut short changes nothing that it guessed", async () => {
  const cwd = folder({
    "index.html": page("Home", "descalling.html", "descaling.html", "a.html"),
    "descaling.html": page("Descaling"),
    "a.html": page("A"),
  });
  const { code, stderr } = await cli(["fix", ".", "--write", "--max-pages", "3"], { cwd });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/incomplete.*Likely.*Mended no link/s)]);
});

test("a live site needs --sources", async () => {
  const { code, stderr } = await cli(["fix", "http://127.0.0.1:1/"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--sources")]);
});

const UNSURE = {
  "README.md": "[Notes](setup.md)\n\n[Notes](setup.md#x)\n",
  "linux/setup.md": "# Setup\n\n## X\n",
  "windows/setup.md": "# Setup\n\n## X\n",
};

test("a likely fix is listed, and is taken only if it is accepted on a terminal", async () => {
  const cwd = folder(UNSURE);
  expect((await cli(["fix", ".", "--write"], { cwd })).stderr).toMatch(
    /README.md:1 setup.md → \w+\/setup.md or /,
  );
  expect(read(cwd, "README.md")).toBe(UNSURE["README.md"]);

  const { command, args } = cliCommand(["fix", ".", "--write"]);
  const terminal = spawn(
    "script",
    ["-qec", [command, ...args].map((word) => `'${word}'`).join(" "), "/dev/null"],
    { cwd },
  );
  const answers = ["\n", "7\n", "2\n"];
  let shown = "";
  terminal.stdout.on("data", (chunk) => {
    shown += chunk;
    if (shown.split("Take which?").length + answers.length > 4) terminal.stdin.write(answers.shift());
  });
  await once(terminal, "close");
  const second = /2 {2}(\S+#x)/.exec(shown)[1];
  expect(read(cwd, "README.md")).toBe(`[Notes](setup.md)\n\n[Notes](${second})\n`);
});

test("MCP gives the same edits, changes no file, and reads no sources outside its folder", async () => {
  const cwd = folder({ "faq/care.md": BROKEN, "guide/descaling.md": GUIDE });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ ...cliCommand(["mcp"]), cwd }));
  onTestFinished(() => client.close());
  const { structuredContent } = await client.callTool({ name: "fix_links", arguments: { url: "." } });
  expect(structuredContent.fromSite.edits).toEqual([
    {
      file: "faq/care.md",
      line: 3,
      column: 13,
      old: "../guide/Descaling.md#how-often",
      new: "../guide/descaling.md#how-often",
    },
    {
      file: "faq/care.md",
      line: 5,
      column: 6,
      old: "../guide/descaling.md#What-you-need",
      new: "../guide/descaling.md#what-you-need",
    },
  ]);
  expect(read(cwd, "faq/care.md")).toBe(BROKEN);
  const outside = await client.callTool({
    name: "fix_links",
    arguments: { url: ".", sources: [folder({ "a.md": "" })] },
  });
  expect(outside.content[0].text).toContain("There is no folder");
});

test("a file that is gone is not mended with its test, its variant or a host of its folder's name", async () => {
  const cwd = folder({
    "README.md": "[util](pkg/util.go) ![logo](img/logo.png) [a](System.IO/Gone.cs) [b](socket.io/gone.js)\n",
    "pkg/util_test.go": "",
    "img/logo-dark.png": "",
    "socket.io/index.js": "",
  });
  const { stdout, stderr } = await cli(["fix", "."], { cwd });
  expect([stdout, stderr]).toEqual(["", expect.stringContaining("pkg/util.go → pkg/util_test.go")]);
});
