import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, finished, folder, spawnCli } from "../support/cli.ts";
import { article, filesOf, MOVED, NEW_PAGES, OLD_PAGES, withHome } from "../support/migration.ts";
import { file, page, redirect, serveSite } from "../support/site.ts";
import { serveWithApache, serveWithNginx } from "../support/web-servers.ts";

const oldFolder = (more = {}) => folder({ ...filesOf(withHome(OLD_PAGES)), ...more });
const newFolder = (more = {}) => folder({ ...filesOf(withHome(NEW_PAGES)), ...more });
const newSite = (more = {}) => serveSite({ ...withHome(NEW_PAGES), ...more });

async function plan(...args) {
  const { stdout, stderr, code } = await cli(["redirects", ...args, "--retries", "0", "--format", "json"]);
  expect(stdout, stderr).not.toBe("");
  const json = JSON.parse(stdout);
  const pairs = Object.fromEntries(json.redirects.map(({ from, to }) => [from, to]));
  return { ...json, code, pairs, unsure: json.unknown.map(({ from }) => from) };
}

async function saved(target, ...flags) {
  const graph = join(folder(), "site.json");
  await cli(["map", target, "-o", graph, ...flags]);
  return graph;
}

test("moved pages are paired, several may go to one, and a deleted page is sent nowhere", async () => {
  const result = await plan(oldFolder({ "print/1.html": OLD_PAGES["/faq/1.html"] }), newFolder());
  expect(result.pairs).toEqual({ ...MOVED, "/print/1.html": "/care/limescale.html" });
  expect(result.redirects[0]).toEqual({
    from: "/faq/1.html",
    to: "/care/limescale.html",
    confidence: "sure",
    reason: expect.stringContaining("The same text"),
  });
  expect(result).toMatchObject({ code: 0, unmatched: ["/faq/3.html"], unknown: [] });
});

test("its rules mend the migration, and a second run leaves them", async () => {
  const [old, now] = [await saved(oldFolder()), newFolder()];
  const written = await cli(["redirects", old, now, "-f", "netlify", "-o", join(now, "_redirects")]);
  expect(written.stderr).toBe("sitelume: Old addresses: 2 sure, 1 unmatched.\n");
  expect(await plan(old, now)).toMatchObject({ redirects: [], working: 2, unmatched: ["/faq/3.html"] });

  const again = await cli(["redirects", old, now, "-f", "netlify", "-o", join(now, "_redirects")]);
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining("which would be lost")]);

  const { stdout: rules } = await cli(["redirects", old, newFolder(), "-f", "nginx"]);
  const server = await serveWithNginx(rules, filesOf(withHome(NEW_PAGES)));
  expect(await plan(old, server.url)).toMatchObject({
    redirects: [],
    working: 2,
    unmatched: ["/faq/3.html"],
  });
});

test("a page that the new crawl did not reach is asked for, and is unknown if that tells nothing", async () => {
  const site = await newSite({
    "/faq/1.html": OLD_PAGES["/faq/1.html"],
    "/faq/2.html": { status: 500 },
    "/robots.txt": file("text/plain", "User-agent: *\nDisallow: /faq/3"),
  });
  const result = await plan(oldFolder(), site.url);
  expect(result).toMatchObject({ redirects: [], unmatched: [] });
  expect(result.unknown.map(({ why }) => why)).toEqual([
    `${site.origin}/faq/2.html answered 500 Internal Server Error`,
    `robots.txt forbids ${site.origin}/faq/3.html`,
  ]);
  expect(site.count("/faq/3.html")).toBe(0);
});

test("a cap on the new crawl makes no page gone", async () => {
  const site = await serveSite(withHome(OLD_PAGES));
  const old = await saved(site.url);
  expect(await plan(old, site.url, "--max-pages", "1")).toMatchObject({
    redirects: [],
    unmatched: [],
    unknown: [],
  });
  const capped = await plan(old, await saved(site.url, "--max-pages", "1"));
  expect(capped).toMatchObject({ redirects: [], unmatched: [], unsure: Object.keys(OLD_PAGES) });
});

test("a saved graph cannot be asked, so an unlinked page counts as gone only if a new one took its place", async () => {
  const result = await plan(await saved(oldFolder()), await saved((await newSite()).url));
  expect(result).toMatchObject({ unmatched: [], unsure: ["/faq/3.html"] });
  expect(result.pairs).toEqual(MOVED);
});

test.each([
  [
    "an error page in any language",
    "<title>Ups</title><p>Täällä ei ole mitään, kokeile hakua tai etusivua.</p>",
  ],
  ["the home page", withHome(NEW_PAGES)["/"]],
  ["a redirect to the home page", redirect("/")],
])("a page is gone if its address gives %s", async (_, fallback) => {
  const result = await plan(oldFolder(), (await newSite({ "*": fallback })).url);
  expect(result).toMatchObject({ unmatched: ["/faq/3.html"], working: 0 });
  expect(result.pairs).toEqual(MOVED);
});

test("a site that shows a maintenance page or a login everywhere has lost nothing", async () => {
  const down = await serveSite({ "*": "<title>Back soon</title><p>We are moving to a new server.</p>" });
  expect(await plan(oldFolder(), down.url)).toMatchObject({ code: 3, redirects: [], unmatched: [] });
  const login = '<title>Sign in</title><form><input type="password"></form>';
  const closed = await newSite({ "*": redirect("/login", 302), "/login": login });
  expect(await plan(oldFolder(), closed.url)).toMatchObject({
    redirects: [],
    unsure: Object.keys(OLD_PAGES),
  });
});

test("an app's fallback hides no move, also at an address that is still linked to", async () => {
  const home = page(
    "A new home",
    ...Object.keys({ ...NEW_PAGES, ...OLD_PAGES }).map((path) => path.slice(1)),
  );
  const now = newFolder({
    "index.html": home.replace("<title>", '<base href="/"><title>'),
    _redirects: "/* /index.html 200",
  });
  const result = await plan(oldFolder(), now);
  expect(result.pairs).toEqual(MOVED);
  expect(result).toMatchObject({ code: 0, unmatched: ["/faq/3.html"] });
});

test("Ctrl-C during the first crawl does not begin the second", async () => {
  const now = await newSite();
  const old = await serveSite({ ...withHome(OLD_PAGES), "/faq/1.html": () => void child.kill("SIGINT") });
  const child = spawnCli(["redirects", old.url, now.url]);
  expect(await finished(child)).toMatchObject({ code: 130, stdout: "" });
  expect(now.requests).toEqual([]);
});

test("a page that was known by its query is gone once the query is ignored", async () => {
  const old = await serveSite(withHome({ "/?p=1": article("Descaling"), "/?p=2": article("Polishing") }));
  const now = newFolder();
  await cli(["redirects", old.url, now, "-f", "netlify", "-o", join(now, "_redirects")]);
  expect(readFileSync(join(now, "_redirects"), "utf8")).toContain("\n/ p=1 /care/limescale.html 301!\n");
  expect(await plan(old.url, now)).toMatchObject({ redirects: [], unmatched: [], working: 2 });
});

test("a rule for a path does not catch the pages that live on under its queries", async () => {
  const old = await serveSite(
    withHome({ "/view": article("Descaling"), "/view?id=2": article("Polishing") }),
  );
  const now = await serveSite(
    withHome({ "/view?id=1": article("Descaling"), "/view?id=2": article("Polishing") }),
  );
  const { stdout } = await cli(["redirects", old.url, now.url, "-f", "nginx"]);
  const server = await serveWithNginx(stdout);
  expect((await server.ask("/view")).to).toBe("/view?id=1");
  for (const path of ["/view?id=1", "/view?id=2"]) expect((await server.ask(path)).to).toBeUndefined();
});

test.each([
  ["nginx", serveWithNginx],
  ["apache", serveWithApache],
])(
  "in %s, a folder's rule also fits it without its slash, unless that is its successor",
  async (format, serve) => {
    const [descaling, polishing, vouchers] = ["Descaling", "Polishing", "Vouchers"].map(article);
    const old = await serveSite(
      withHome({ "/faq/": descaling, "/%E5%85%89/": polishing, "/gifts/": vouchers }),
    );
    const now = await serveSite(withHome({ ...NEW_PAGES, "/gifts": vouchers }));
    const server = await serve((await cli(["redirects", old.url, now.url, "-f", format])).stdout, {
      "a.txt": "",
    });
    const asked = ["/faq", "/faq/", "/%E5%85%89", "/gifts/", "/gifts", "/fa"].map(server.ask);
    const [limescale, shine] = Object.keys(NEW_PAGES);
    expect((await Promise.all(asked)).map(({ to }) => to)).toEqual([
      limescale,
      limescale,
      shine,
      "/gifts",
      undefined,
      undefined,
    ]);
  },
);

test("a graph of an earlier release is matched by its titles and addresses", async () => {
  const graph = join(import.meta.dirname, "../releases/fixtures/f71a27d/graph.json");
  const moved = { "/sound-2.html": page("Sound /shop/early/"), "/other.html": page("Contact") };
  const { pairs, unmatched } = await plan(
    graph,
    folder(filesOf({ ...moved, "/": page("Home", "sound-2.html", "other.html") })),
  );
  expect(pairs).toMatchObject({ "/shop/early/sound": "/shop/sound-2.html" });
  expect(unmatched).toContain("/shop/early/heavy");
});

test("the addresses of earlier moves go straight to the new page", async () => {
  const old = oldFolder({ _redirects: "/1999/a /1999/b\n/1999/b /faq/1.html\n/start /\n" });
  const now = newFolder({ _redirects: "/2005/shine /faq/2.html\n/faq/3.html /faq/2.html\n" });
  const result = await plan(old, now);
  expect(result.pairs).toEqual({
    ...MOVED,
    "/1999/a": "/care/limescale.html",
    "/1999/b": "/care/limescale.html",
    "/start": "/",
    "/2005/shine": "/care/shine.html",
    "/faq/3.html": "/care/shine.html",
  });
  expect(result.unmatched).toEqual([]);
  expect(result.redirects.filter(({ confidence }) => confidence !== "sure")).toEqual([]);
});

test("an address that led to a page only for now gets no sure rule", async () => {
  const aliases = { "/for-good": redirect("/faq/1.html"), "/for-now": redirect("/faq/1.html", 302) };
  const old = await serveSite(withHome({ ...OLD_PAGES, ...aliases }));
  const { redirects } = await plan(old.url, newFolder());
  const confidences = Object.fromEntries(redirects.map(({ from, confidence }) => [from, confidence]));
  expect(confidences).toMatchObject({ "/for-good": "sure", "/for-now": "likely" });
});

test("a redirect that works is left, though it leads elsewhere, and is not followed off the site", async () => {
  const other = await serveSite();
  const now = newFolder({ _redirects: `/faq/1.html /care/shine.html\n/faq/3.html ${other.url}\n` });
  const result = await plan(oldFolder(), now);
  expect(result.pairs).toEqual({ "/faq/2.html": "/care/shine.html" });
  expect(result).toMatchObject({
    misdirected: [{ from: "/faq/1.html", to: "/care/limescale.html", leadsTo: "/care/shine.html" }],
    working: 1,
  });
  expect(other.requests).toEqual([]);
});

test("a folder lies where the other site does, unless it is given a base", async () => {
  const old = await saved(oldFolder(), "--base", "http://localhost/docs/");
  expect((await plan(old, newFolder())).pairs).toEqual({
    "/docs/faq/1.html": "/docs/care/limescale.html",
    "/docs/faq/2.html": "/docs/care/shine.html",
  });
  const bases = ["--old-base", "http://localhost/docs/", "--base", "http://localhost/manual/"];
  expect((await plan(oldFolder(), oldFolder(), ...bases)).pairs).toEqual(
    Object.fromEntries(["/", ...Object.keys(OLD_PAGES)].map((path) => [`/docs${path}`, `/manual${path}`])),
  );
});

test("typed credentials go only to the new site", async () => {
  const [old, now] = [await serveSite(withHome(OLD_PAGES)), await newSite()];
  expect((await plan(old.url, now.url, "--header", "X-Key: secret")).pairs).toEqual(MOVED);
  const keysAt = ({ requests }) => new Set(requests.map(({ headers }) => headers["x-key"]));
  expect([keysAt(old), keysAt(now)]).toEqual([new Set([undefined]), new Set(["secret"])]);
});

test("the text and the CSV say why, and a title is no formula", async () => {
  const old = oldFolder({ "faq/3.html": page("=1+1, or \x1b[2J") });
  const [{ stdout: text }, { stdout: csv }] = await Promise.all(
    ["text", "csv"].map((format) => cli(["redirects", old, newFolder(), "-f", format])),
  );
  expect(text).toMatch(/^Sure\n {2}\/faq\/1\.html → \/care\/limescale\.html \(The same text.*\)\n/);
  expect(text).toContain("Unmatched\n  /faq/3.html “=1+1, or [2J”\n");
  expect(csv).toMatch(
    /^from,to,result,reason,old_title,new_title\r\n\/faq\/1.html,\/care\/limescale.html,sure,/,
  );
  expect(csv).toContain(`/faq/3.html,,unmatched,,"'=1+1, or [2J",\r\n`);
});

test("the graph of a list is refused", async () => {
  const cwd = folder({ "urls.txt": (await newSite()).url });
  writeFileSync(
    join(cwd, "list.json"),
    (await cli(["check", "--urls", "urls.txt", "-f", "json"], { cwd })).stdout,
  );
  const { code, stderr } = await cli(["redirects", "list.json", newFolder()], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("list.json holds no pages")]);
});

test("check --from names each successor, and warns of a redirect to another page", async () => {
  const site = await newSite({ "/faq/2.html": redirect("/care/limescale.html") });
  const { stdout } = await cli(["check", site.url, "--from", await saved(oldFolder()), "-f", "json"]);
  const found = JSON.parse(stdout).graph.findings.filter(({ severity }) => severity !== "info");
  const at = (path) => site.origin + path;
  expect(found.map(({ kind, url, fix, suggestions }) => [kind, url, fix, suggestions])).toEqual([
    ["broken", at("/faq/1.html"), at("/care/limescale.html"), [at("/care/limescale.html")]],
    ["broken", at("/faq/3.html"), undefined, undefined],
    ["soft-404", at("/faq/2.html"), undefined, [at("/care/shine.html")]],
  ]);
});

test("check --from does not crawl a site whose old pages all work", async () => {
  const site = await serveSite({
    ...withHome({ ...OLD_PAGES, ...NEW_PAGES }),
    "/faq/1.html": redirect("/care/limescale.html"),
  });
  expect((await cli(["check", site.url, "--from", await saved(oldFolder())])).code).toBe(0);
  expect(site.count("/care/shine.html")).toBe(0);
});

test("diff lists a move once, in every format, and passes", async () => {
  const graphs = [await saved(oldFolder()), await saved(newFolder())];
  const [text, markdown, json] = await Promise.all(
    ["text", "markdown", "json"].map((format) => cli(["diff", ...graphs, "-f", format])),
  );
  expect(text.code).toBe(0);
  expect(text.stdout).toContain(
    "Moved, with no redirect\n  http://localhost/faq/1.html → http://localhost/care/limescale.html (The same text",
  );
  expect(text.stdout).toContain("Pages: 2 moved with no redirect, 1 removed");
  expect(text.stdout).toContain("The later crawl did not ask for 2 old addresses");
  expect(markdown.stdout).toContain("### Moved, with no redirect\n\n- `http://localhost/faq/1.html` → ");
  expect(JSON.parse(json.stdout)).toMatchObject({
    added: [],
    removed: [{ title: "Vouchers" }],
    movedWithoutRedirect: Object.entries(MOVED).map(([from, to]) => ({
      before: { url: `http://localhost${from}` },
      after: { url: `http://localhost${to}` },
      confidence: "sure",
    })),
  });
});

test("diff shows a move in the letters of its address", async () => {
  const now = folder(filesOf(withHome({ "/除垢.html": article("Descaling") })));
  const { stdout } = await cli(["diff", await saved(oldFolder()), await saved(now)]);
  expect(stdout).toContain("/faq/1.html → http://localhost/除垢.html");
});

test("a page with two possible successors gets no live rule, and diff still lists it as removed", async () => {
  const rival = (hint) => `<title>Descaling</title><main><p>Use vinegar and water for ${hint}.</p></main>`;
  const now = folder(filesOf(withHome({ "/kettles.html": rival("kettles"), "/irons.html": rival("irons") })));
  const old = await saved(folder(filesOf(withHome({ "/1.html": rival("anything") }))));
  expect((await cli(["redirects", old, now, "-f", "netlify"])).stdout).toMatch(
    /^# \/1\.html \/\w+\.html 301$/m,
  );
  expect((await cli(["diff", old, await saved(now)])).stdout).toMatch(
    /Pages removed\n.*\/1\.html “Descaling”\n +likely moved to http/,
  );
});
