import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRedirects, routeOf } from "../../../cli/sources/folder/redirects-file.ts";
import { cli, folder } from "../../support/cli.ts";
import { page } from "../../support/site.ts";

const ORIGIN = "https://site.test";

/** What a host answers for a path at which there is no file. */
function answerTo(path, lines, host, has404Page = true) {
  const route = routeOf(parseRedirects(lines, host, has404Page), ORIGIN + path, false);
  return route ? `${route.status} ${route.to.replace(ORIGIN, "")}` : "none";
}

test.each([
  ["/a /b", "/a", "301 /b", "302 /b"],
  ["/a /b 308 # Moved", "/a?x=1", "308 /b?x=1", "308 /b?x=1"],
  ["/a /b", "/a/", "301 /b", "none"],
  ["/a/ /b", "/a", "301 /b", "none"],
  ["/a /a", "/a", "none", "302 /a"],
  ["/a/* /b/:splat", "/a", "301 /b/", "none"],
  ["/a/* /b/:splat", "/a/x/y", "301 /b/x/y", "302 /b/x/y"],
  ["/post-:id /posts/:id", "/post-7", "none", "302 /posts/7"],
  ["/a /b 301!", "/a", "301 /b", "none"],
  ["/a /404.html 404", "/a", "404 /404.html", "none"],
  ["/a id=:id /b/:id", "/a?id=7", "301 /b/7", "none"],
  [`${ORIGIN}/a /b`, "/a", "301 /b", "none"],
  ["/a https://other.test/ 200", "/a", "200 https://other.test/", "none"],
  ["/a#top /b", "/a", "none", "302 /b"],
  ["/app/* /app/index.html 200", "/app/x", "200 /app/index.html", "none"],
])("%j answers %s with %s on Netlify, and %s on Cloudflare", (line, path, ...answers) => {
  expect(["netlify", "cloudflare"].map((host) => answerTo(path, line, host))).toEqual(answers);
});

test("Cloudflare serves an app's start page last of all, and only if there is no 404 page", () => {
  const lines = "/* /index.html 200\n/old /new";
  expect([
    answerTo("/route", lines, "cloudflare", false),
    answerTo("/old", lines, "cloudflare", false),
    answerTo("/route", lines, "cloudflare", true),
  ]).toEqual(["200 /index.html", "302 /new", "none"]);
});

test("Cloudflare obeys 2,000 rules, and 100 from the first with a wildcard on", () => {
  const rules = (count) => Array.from({ length: count }, (_, n) => `/${n} /new`).join("\n");
  const ignored = (text) => parseRedirects(text, "cloudflare", true).ignored;
  expect(ignored(rules(2001))).toEqual([2001]);
  expect(ignored(`/a/* /new\n${rules(100)}`)).toEqual([101]);
  expect(ignored(`/a /${"b".repeat(1000)}`)).toEqual([1]);
});

async function checked(files, args = [], env = {}) {
  const cwd = folder({
    ".git/HEAD": "",
    "dist/index.html": page("Home", "/kept", "/old"),
    "dist/kept.html": page("Kept"),
    "dist/_redirects": "/kept /nowhere\n/old /",
    ...files,
  });
  const { stdout } = await cli(["check", "dist", "--verify", "internal", "--format", "json", ...args], {
    cwd,
    env,
  });
  const { findings, check } = JSON.parse(stdout).graph;
  const broken = findings.filter(({ kind }) => kind === "broken").map(({ url }) => new URL(url).pathname);
  return { broken, notes: check.notes };
}

test.each([
  ["wrangler.toml", { "wrangler.toml": '[assets]\ndirectory = "./dist/"' }],
  ["wrangler.jsonc", { "wrangler.jsonc": '{ "pages_build_output_dir": "dist" } // Pages' }],
  ["dist/_routes.json", { "dist/_routes.json": "{}" }],
  ["shop.pages.dev", {}, ["--base", "https://shop.pages.dev/"]],
  ["the variable CF_PAGES", {}, [], { CF_PAGES: "1" }],
])("%s shows that a rule comes before a file, as on Cloudflare", async (sign, ...given) => {
  expect(await checked(...given)).toEqual({
    broken: ["/kept"],
    notes: [`_redirects is read as Cloudflare reads it, because of ${sign}.`],
  });
});

test("a Worker that does not publish the folder shows nothing", async () => {
  const worker = { "wrangler.toml": 'main = "api.js"' };
  expect(await checked(worker)).toEqual({
    broken: [],
    notes: [expect.stringContaining("as Netlify reads it, since nothing shows its host")],
  });
  expect((await checked({ ...worker, "netlify.toml": "" })).notes).toEqual([
    "_redirects is read as Netlify reads it, because of netlify.toml.",
  ]);
});

test.each([
  ["CR line ends", (text) => text.replaceAll("\n", "\r")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("_redirects is read with %s, and the lines that are not obeyed are named", async (_, saved) => {
  const { broken, notes } = await checked({
    "dist/_redirects": saved("# Moves\n/a /b 302 Country=de\n/old /\n"),
  });
  expect([broken, notes[1]]).toEqual([[], "1 line of _redirects not obeyed. It is line 2"]);
});

test("--static-host, or its key in the config file, overrules any sign in every command", async () => {
  const cwd = folder({
    "netlify.toml": "",
    "dist/index.html": page("Home", "/kept"),
    "dist/kept.html": page("Kept"),
    "dist/_redirects": "/kept /nowhere",
    "cloudflare.toml": 'static-host = "cloudflare"',
  });
  const run = (...args) => cli([...args, "--verify", "internal"], { cwd });
  await run("map", "dist", "-o", "before.json");
  const [checked, replayed, audited, mapped] = await Promise.all([
    run("check", "dist", "--config", "cloudflare.toml"),
    run("check", "dist", "--from", "before.json", "--static-host", "cloudflare"),
    run("audit", "dist", "--static-host", "cloudflare"),
    run("map", "dist", "--static-host", "cloudflare"),
  ]);
  for (const { stdout } of [checked, replayed, audited])
    expect(stdout).toContain("as Cloudflare reads it, because of --static-host");
  expect([checked.code, replayed.code]).toEqual([1, 1]);
  expect(JSON.parse(mapped.stdout).nodes[1].verdict).toBe("broken");
});

test("looking rules up by their paths finds the rule that trying each in turn does", () => {
  const path = fc
    .array(fc.constantFrom("a", "b", "é", "%C3%A9", "", "*", "a*", ":id", "a:b"), { maxLength: 3 })
    .map((segments) => `/${segments.join("/")}`);
  const from = fc
    .tuple(fc.constantFrom("", "", ORIGIN, "https://other.test"), path)
    .map((parts) => parts.join(""));
  const line = fc.tuple(from, fc.constantFrom("", "", "q=1", "q=:q", "r=:r q=2"));
  const query = fc.constantFrom("", "?q=1", "?r=3&q=2");
  const host = fc.constantFrom("netlify", "cloudflare");
  const property = fc.property(fc.array(line), host, path, query, (lines, host, asked, search) => {
    const text = lines.map((from, at) => `${from.join(" ")} /to-${at}`).join("\n");
    const redirects = parseRedirects(text, host, true);
    const inTurn = { rules: new Map([["", [...redirects.rules.values()].flat()]]), shapes: [[false]] };
    const url = ORIGIN + asked + search;
    expect(routeOf(redirects, url, false)).toEqual(routeOf(inTurn, url, false));
  });
  fc.assert(property, { numRuns: 2000 });
});

test.each(["/old/N", "/N/*", "/:lang/old-N", "/:year/:month/N/*", "https://host-N.test/*"])(
  "rules such as %s are not all tried for one address",
  (from) => {
    const lines = Array.from({ length: 50 }, (_, n) => `${from.replace("N", String(n))} /new`);
    expect(parseRedirects(lines.join("\n"), "netlify", true).rules.size).toBe(50);
  },
);
