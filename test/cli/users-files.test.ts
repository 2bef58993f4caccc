import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { OutputFile } from "../../cli/io/output-file.ts";
import { cli, folder } from "../support/cli.ts";
import { page, redirect, serveSite } from "../support/site.ts";

const RECORD = ".sitelume-export.json";
const doc = (title: string, ...hrefs: string[]): string =>
  `<!doctype html><title>${title}</title><main><h1>${title}</h1>${hrefs.map((href) => `<p><a href="${href}">${href}</a>`).join("")}</main>`;

/** A site that has been exported once, to a folder that held `files`. */
async function exported(files = {}, ...flags: string[]) {
  const site = await serveSite({
    "/": doc("Home", "/news", "/古い/old"),
    "/news": doc("Rain"),
    [encodeURI("/古い/old")]: doc("Old"),
  });
  const docs = folder(files);
  const again = (...more: string[]) =>
    cli(["map", site.url, "-f", "markdown", "-o", docs, "--retries", "0", ...more]);
  const unlink = (answer = undefined): void =>
    void Object.assign(site.routes, { "/": doc("Home", "/news"), [encodeURI("/古い/old")]: answer });
  const read = (name: string): string => readFileSync(join(docs, name), "utf8");
  return { site, docs, again, unlink, read, old: join(docs, "古い/old.md"), first: await again(...flags) };
}

describe("a Markdown export", () => {
  test("names the files that it did not write or that were edited, and replaces only its own", async () => {
    const { site, docs, again, read, first, old } = await exported({ "index.md": "Mine" });
    expect([first.code, first.stderr]).toEqual([0, expect.stringContaining("index.md is not replaced")]);
    appendFileSync(old, "My note");
    writeFileSync(join(docs, "news.md"), read("news.md").replaceAll("\n", "\r\n"));
    Object.assign(site.routes, { "/news": doc("Snow"), [encodeURI("/古い/old")]: doc("Older") });
    expect((await again()).stderr).toMatch(
      /index.md is not replaced.*old.md is not replaced, since it has been edited/s,
    );
    expect([read("index.md"), read("news.md"), read("古い/old.md")]).toEqual([
      "Mine",
      expect.stringContaining("Snow"),
      expect.stringContaining("My note"),
    ]);
  });

  test("leaves a symbolic link at a page's path, and writes the other pages", async () => {
    const { site, docs, again, read } = await exported({ "README.md": "Mine" });
    rmSync(join(docs, "index.md"));
    symlinkSync("README.md", join(docs, "index.md"));
    site.routes["/news"] = doc("Snow");
    expect([(await again()).code, read("index.md"), read("news.md")]).toEqual([
      0,
      "Mine",
      expect.stringContaining("Snow"),
    ]);
  });

  test("without its record, takes only the files that equal their pages for its own", async () => {
    const { site, docs, again, read, unlink, old } = await exported();
    rmSync(join(docs, RECORD));
    site.routes["/news"] = doc("Snow");
    expect((await again()).stderr).toMatch(/^.*news.md is not replaced.*\n$/);
    unlink();
    await again();
    expect([read("news.md"), existsSync(old)]).toEqual([expect.stringContaining("Rain"), false]);
  });

  test.each([
    ["is missing", undefined],
    ["has moved", redirect("/news")],
  ])("removes the file, and its empty folder, of a page that %s", async (_, answer) => {
    const { docs, again, unlink } = await exported({ "mine.md": "Mine" });
    unlink(answer);
    expect((await again("--exclude", "/other", "--no-sitemap")).stderr).toMatch(/Removed .*old.md/);
    expect(readdirSync(docs).sort()).toEqual([RECORD, "index.md", "mine.md", "news.md"]);
  });

  test.each([
    ["is only unlinked", ({ unlink }) => unlink(doc("Old")), []],
    ["leads to a login", ({ unlink }) => unlink(redirect("/news", 302)), []],
    ["fails", ({ unlink }) => unlink({ status: 503 }), []],
    [
      "gives the maintenance page",
      ({ site }) => Object.keys(site.routes).map((path) => (site.routes[path] = doc("保守中"))),
      [],
    ],
    ["was edited", ({ old }) => appendFileSync(old, "Mine"), []],
    ["is behind a gap", ({ site }) => Object.assign(site.routes, { "/news": { status: 500 } }), []],
    ["is past the cap", () => {}, ["--max-pages", "1"]],
    ["is not included", () => {}, ["--include", "news"]],
    ["is excluded", () => {}, ["--exclude", "old"]],
  ])("keeps the file of a page that %s", async (_, change, flags) => {
    const made = await exported();
    made.unlink();
    change(made);
    await made.again(...flags);
    expect(existsSync(made.old)).toBe(true);
  });

  test("keeps another site's files, and those that needed credentials which it lacks", async () => {
    const { docs, again, unlink, old } = await exported({}, "--cookie", "a=1");
    unlink();
    await again();
    await again("--header", "Accept-Language: de");
    await cli([
      "map",
      (await serveSite({ "/": doc("Other") })).url,
      "-f",
      "markdown",
      "-o",
      docs,
      "--cookie",
      "a=1",
    ]);
    expect([existsSync(old), existsSync(join(docs, "news.md"))]).toEqual([true, true]);
    await again("--cookie", "a=1");
    expect(existsSync(old)).toBe(false);
  });

  test("asks whether a page is gone in the crawl's own session", async () => {
    const { site, again, unlink, old } = await exported();
    site.routes["/enter"] = redirect("/news", 302, { "set-cookie": "s=1" });
    unlink();
    await again("--login-url", "/enter");
    const asked = site.requests.findLast(({ path }) => path.endsWith("/old"));
    expect([existsSync(old), site.count("/enter"), asked.headers.cookie]).toEqual([false, 1, "s=1"]);
  });

  test("mirrors a folder, and a saved graph as far as that shows what is gone", async () => {
    const cwd = folder({
      "dist/index.html": doc("Home", "a.html"),
      "dist/a.html": doc("A"),
      "dist/b.html": doc("B"),
    });
    const map = (target: string, output: string) =>
      cli(["map", target, "-f", "markdown", "-o", output], { cwd });
    await Promise.all([map("dist", "live/"), map("dist", "saved/")]);
    for (const name of ["a", "b"]) rmSync(join(cwd, `dist/${name}.html`));
    await cli(["map", "dist", "--content", "markdown", "-o", "site.json"], { cwd });
    await Promise.all([map("dist", "live/"), map("site.json", "saved/")]);
    expect(["live", "saved"].map((name) => readdirSync(join(cwd, name)).sort())).toEqual([
      [RECORD, "index.md"],
      [RECORD, "b.md", "index.md"],
    ]);
  });

  test.each(["<<<<<<< ours", '{"version":1,"files":{"../a.md":{"url":"http://a.test/","hash":""}}}'])(
    "refuses the record %s before any request",
    async (record) => {
      const { site, first } = await exported({ [RECORD]: record });
      expect([first.code, first.stderr, site.requests]).toEqual([2, expect.stringContaining("damaged"), []]);
    },
  );
});

test.each([
  "map site.json -f csv -o site.json",
  "check site.json -o link.json",
  "check --from site.json -o ./site.json",
  "check --urls list.txt -o list.txt",
  "check dist --baseline new.json --update-baseline -o new.json",
  "check dist --baseline site.json --update-baseline",
  "check dist --rules spelling --words list.txt -o list.txt",
  "check dist -o sitelume.toml",
  "audit dist/index.html -o dist/index.html",
  "map dist -f html -o dist/index.html",
  "diff site.json link.json -o site.json",
  "report walk.log -o walk.log",
])("%s is refused, and changes nothing", async (line) => {
  const { url } = await serveSite({ "/": page("Home") });
  const files = {
    "dist/index.html": page("Home"),
    "site.json": (await cli(["map", url])).stdout,
    "walk.log": (await cli(["walk", url, "--hits", "1"])).stdout,
    "list.txt": url,
    "sitelume.toml": "retries = 0",
  };
  const cwd = folder(files);
  symlinkSync("site.json", join(cwd, "link.json"));
  const { code, stderr } = await cli(line.split(" "), { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/would be lost|not a sitelume baseline/)]);
  expect(Object.keys(files).map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual(
    Object.values(files),
  );
});

test("a partial result takes a name that no file has", () => {
  const cwd = folder({ out: "whole", "out.partial": "mine" });
  expect(new OutputFile(join(cwd, "out")).partialName).toBe(join(cwd, "out.partial-2"));
});
