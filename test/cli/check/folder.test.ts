import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folder } from "../../support/cli.ts";
import { findingsOf } from "../../support/crawl.ts";
import { page, serveSite } from "../../support/site.ts";

async function mapOf(cwd, ...args) {
  const { code, stdout, stderr } = await cli(["map", ...args], { cwd });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}
const urls = (items) => items.map(({ url }) => url.replace("http://localhost", ""));

test("a folder is served as static hosts do, whatever its robots.txt says", async () => {
  const cwd = folder({
    "dist/index.html": page(
      "Home",
      "/a",
      "docs",
      "caf%C3%A9 %231.html",
      "100%.html",
      "empty/",
      "/a/",
      "A.html",
    ),
    "dist/a.html": page("A"),
    "dist/docs/index.html": page("Docs", "../index.html"),
    "dist/café #1.html": page("Café"),
    "dist/100%.html": page("All"),
    "dist/empty/.keep": "",
    "dist/robots.txt": "User-agent: *\nDisallow: /",
  });
  const graph = await mapOf(cwd, "dist");
  const fine = graph.nodes.filter(({ verdict }) => verdict === "ok");
  expect(fine.map(({ title }) => title)).toEqual(["Home", "A", "Docs", "Café", "All", "Home"]);
  expect(fine[2].aliases).toEqual(["http://localhost/docs"]);
  const broken = findingsOf(graph, "broken");
  expect(urls(broken)).toEqual(["/empty/", "/a/", "/A.html"]);
  expect(broken[2].fix).toBe("http://localhost/a.html");
  expect(broken[2].from).toEqual([
    { url: "http://localhost/", file: "dist/index.html", line: 8, text: "to A.html", href: "A.html" },
    {
      url: "http://localhost/index.html",
      file: "dist/index.html",
      line: 8,
      text: "to A.html",
      href: "A.html",
    },
  ]);
  expect(findingsOf(graph, "duplicate")).toEqual([]);
});

test("no link leads out of the folder", async () => {
  const hrefs = [
    "../outside.html",
    "..%2Foutside.html",
    "%2e%2e/outside.html",
    "out.html",
    "in.html",
    "loop/",
  ];
  const cwd = folder({ "outside.html": page("Outside"), "dist/index.html": page("Home", ...hrefs) });
  symlinkSync("../outside.html", join(cwd, "dist/out.html"));
  symlinkSync("index.html", join(cwd, "dist/in.html"));
  symlinkSync(".", join(cwd, "dist/loop"));
  const { nodes } = await mapOf(cwd, "dist");
  expect(urls(nodes.filter(({ verdict }) => verdict === "ok"))).toEqual(["/", "/in.html"]);
});

test("files that nothing links to are orphans, and their links are checked", async () => {
  const cwd = folder({
    "index.html": '<link rel="stylesheet" href="a.css"><link rel="search" href="find.html">',
    "a.css": "a { background: url(used.png) }",
    "find.html": page("Find", "gone-1"),
    "old/index.html": page("Old", "gone-2", "../kept.pdf"),
    "404.html": page("Not found", "/gone-3"),
    "drafts/a.html": page("Draft", "gone-4"),
    ...Object.fromEntries(
      ["used.png", "unused.png", "kept.pdf", "CNAME", ".nojekyll"].map((name) => [name, "x"]),
    ),
  });
  const graph = await mapOf(cwd, ".", "--exclude", "/drafts/");
  expect(findingsOf(graph, "orphan").map(({ file, severity }) => [file, severity])).toEqual([
    ["old/index.html", "warning"],
    ["unused.png", "info"],
  ]);
  expect(urls(findingsOf(graph, "broken")).sort()).toEqual(["/gone-1", "/gone-3", "/old/gone-2"]);
  expect(findingsOf(graph, "soft-404")).toEqual([]);
  expect(findingsOf(await mapOf(cwd, ".", "--max-pages", "2"), "orphan")).toEqual([]);
});

test("a page that only redirects is no orphan, but its target must work", async () => {
  const to = (url) => `<meta http-equiv="refresh" content="0; url=${url}">`;
  const cwd = folder({
    "index.html": to("/en/"),
    "en/index.html": page("Home"),
    "a.html": to("/en/"),
    "b.html": to("/gone"),
  });
  const { graph } = await mapOf(cwd, ".");
  expect(graph.findings).toMatchObject([{ kind: "broken", from: [{ file: "b.html" }] }]);
});

test("under a base, the folder answers its own addresses and the network the others", async () => {
  const site = await serveSite({ "/blog": page("Blog") });
  const cwd = folder({
    "index.html": page("Home", `${site.origin}/v1.2/a.html`, "/v1.2", "/blog", "/a.html"),
    "a.html": page("A"),
  });
  const graph = await mapOf(cwd, ".", "--base", `${site.origin}/v1.2`, "--no-sitemap");
  expect(graph.nodes.map(({ url }) => url)).toEqual([`${site.origin}/v1.2/`, `${site.origin}/v1.2/a.html`]);
  expect(urls(findingsOf(graph, "broken"))).toEqual([`${site.origin}/a.html`]);
  expect(new Set(site.requests.map(({ path }) => path))).toEqual(new Set(["/blog", "/a.html"]));
});

test("a folder needs no index page, and one file can be the start", async () => {
  const cwd = folder({ "a/b.html": page("B", "../c/d.html"), "c/d.html": page("D"), "c/e.html": page("E") });
  expect(urls((await mapOf(cwd, ".")).nodes)).toEqual(["/a/b.html", "/c/d.html", "/c/e.html"]);
  expect(urls((await mapOf(cwd, "c/e.html")).nodes)).toEqual(["/e.html"]);
});

test("a missing folder is wrong usage, and an empty one cannot be crawled", async () => {
  const cwd = folder({ "empty/a.txt": "" });
  for (const target of ["dist", "./dist", "build/html"]) {
    expect(await cli(["map", target], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("There is no folder"),
    });
  }
  const empty = await cli(["map", "empty"], { cwd });
  expect([empty.code, empty.stderr]).toEqual([3, expect.stringContaining("holds no HTML file")]);
});

test("_redirects moves, rewrites and refuses addresses, and files come first", async () => {
  const rules = `# A comment
    /old /new/
    /blog/:year/* /posts/:splat 302
    /app/* /shell.html 200
    /store id=:id /posts/:id
    /kept /nowhere 301
    /forced.html /new/ 301!
    /abroad /new/ 302 Country=de
    /dead /nowhere
    /* /404.html 404`;
  const hrefs = [
    "/old/",
    "/blog/2020/a",
    "/app/x/y",
    "/store?id=a",
    "/kept",
    "/forced.html",
    "/abroad",
    "/dead",
  ];
  const pages = ["new/index", "posts/a", "shell", "kept", "forced"].map((name) => [
    `${name}.html`,
    page(name),
  ]);
  const cwd = folder({
    ...Object.fromEntries(pages),
    "index.html": page("Home", ...hrefs),
    _redirects: rules,
  });
  const graph = await mapOf(cwd, ".");
  const titles = graph.nodes.filter(({ verdict }) => verdict === "ok").map(({ title }) => title);
  expect(titles).toEqual(["Home", "new/index", "posts/a", "shell", "kept"]);
  expect(urls(findingsOf(graph, "broken"))).toEqual(["/abroad", "/dead"]);
});

test("one file finds its site's root by its links, and no file is taken for a host", async () => {
  const cwd = folder({
    "dist/index.html": page("Home"),
    "dist/a/index.html": page("Section"),
    "dist/a/up.html": page("Up", "../index.html", "../gone.html"),
    "dist/a/top.html": page("Top", "/a/"),
    "notes.txt": "",
  });
  const up = await mapOf(cwd, "dist/a/up.html");
  expect(urls(up.nodes)).toEqual(["/a/up.html", "/index.html", "/gone.html"]);
  expect(findingsOf(up, "broken")[0].from[0].file).toBe("dist/a/up.html");
  expect(urls((await mapOf(cwd, "dist/a/top.html")).nodes)).toEqual(["/a/top.html", "/a/"]);
  const notes = await cli(["check", "notes.txt"], { cwd });
  expect([notes.code, notes.stderr]).toEqual([
    2,
    expect.stringContaining("is a file, but neither an HTML page nor Markdown"),
  ]);
});

test("a folder's robots.txt names its sitemaps, and a link over http does not double it", async () => {
  const cwd = folder({
    "dist/index.html": page("Home", "http://shop.test/a.html"),
    "dist/a.html": page("A", "/"),
    "dist/robots.txt": "Sitemap: https://shop.test/maps/all.txt\nSitemap: https://other.test/sitemap.xml",
    "dist/maps/all.txt": "https://shop.test/gone.html",
  });
  const graph = await mapOf(cwd, "dist", "--base", "https://shop.test/", "--verify", "internal");
  expect(urls(graph.nodes)).toEqual(["", "a.html", "gone.html"].map((path) => `https://shop.test/${path}`));
  expect(graph.graph.findings.map(({ kind }) => kind)).toEqual(["broken", "insecure-link"]);
});

test("with --edition, another language's files are not read, and its known faults are not mended", async () => {
  const switcher = '<nav><a href="/">English</a> <a href="/de/">Deutsch</a></nav>';
  const cwd = folder({
    "dist/index.html": `<html lang=en>${page("Home")}${switcher}`,
    "dist/de/index.html": `<html lang=de>${page("Start", "/weg")}${switcher}<img src=/bild.png>`,
    "dist/de/allein.html": `<html lang=de>${page("Allein")}`,
    "dist/bild.png": "",
  });
  const graph = await mapOf(cwd, "dist", "--edition", "start");
  expect([urls(graph.nodes), graph.graph.findings]).toEqual([["/"], []]);

  const check = (...args) =>
    cli(["check", "dist", "--baseline", "known.json", "--update-baseline", ...args], { cwd });
  await check();
  expect((await check("--edition", "start")).stdout).toContain("1 URL not checked: in another edition");
  expect(readFileSync(join(cwd, "known.json"), "utf8")).toContain("/weg");
});
