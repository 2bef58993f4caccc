import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Packs } from "../../cli/io/page-cache/packs.ts";
import { crawl } from "../../dist/cli/library.js";
import { cli, folder } from "../support/cli.ts";
import { delayed, page, serveSite } from "../support/site.ts";

const OLD_DATE = "Tue, 05 Mar 2024 10:00:00 GMT";

/** Serves `files`, which map a path to a body and its headers, as a static host does. */
async function serveFiles(files, { validator = "etag", repeatsHeaders = true } = {}) {
  const downloads = [];
  const site = await serveSite({
    "*": ({ url, headers: asked }) => {
      if (!files[url]) return { status: 404 };
      const { body, headers = {} } = files[url];
      const hash = createHash("md5").update(body).digest();
      const [value, condition] =
        validator === "etag"
          ? [`"${hash.toString("hex")}"`, asked["if-none-match"]]
          : [new Date(1e12 + hash.readUInt16BE() * 1000).toUTCString(), asked["if-modified-since"]];
      const own = validator ? { [validator]: value } : {};
      if (condition === value) return { status: 304, headers: { ...own, ...(repeatsHeaders && headers) } };
      downloads.push(url);
      return { body, headers: { ...own, ...headers } };
    },
  });
  return { ...site, downloads };
}

const untimed = (graph) =>
  JSON.parse(JSON.stringify(graph), (key, value) =>
    key === "ms" || key === "startedAt" ? undefined : value,
  );
const twoPages = (headers) => ({
  "/": { body: page("Home", "/a", "/a#gone", "/lost"), headers },
  "/a": { body: page("A", "/"), headers },
});
const packsIn = (cache) => readdirSync(cache).map((name) => join(cache, name));

test("after any edits, a crawl with the cache equals a fresh one", async () => {
  const path = fc.constantFrom("/", "/a", "/b/", "/b/c", "/s.css");
  const link = fc
    .tuple(
      fc.oneof(path, fc.constantFrom("c", "/a#x", "#y", "/?é", "http://[", "/gone")),
      fc.constantFrom("", "rel=nofollow", "title=T", "data-method=post"),
      fc.constantFrom("<a", "<nav><a", "\n<link rel=stylesheet", "<p id=x>日本語<a"),
    )
    .map(([href, more, start]) => `${start} href="${href}" ${more}>To ${href}</a></nav>`);
  const edit = fc.record({
    path,
    links: fc.option(fc.array(link, { maxLength: 6 })),
    keepsBody: fc.boolean(),
    headers: fc.constantFrom({}, {}, { "x-robots-tag": "noindex" }, { link: "</a>; rel=canonical" }),
  });
  const rounds = fc.array(fc.array(edit, { maxLength: 4 }), { minLength: 2, maxLength: 4 });
  const validator = fc.constantFrom("etag", "last-modified", null);
  const more = fc.constantFrom({}, { content: "markdown", rules: "links,discoverability,accessibility" });
  const property = fc.asyncProperty(rounds, validator, more, async (rounds, validator, options) => {
    const files = { "/": { body: page("Home", "/a", "/b/", "/b/c") } };
    const site = await serveFiles(files, { validator });
    const pageCache = folder();
    for (const edits of rounds) {
      for (const { path, links, keepsBody, headers } of edits) {
        const isSheet = path.endsWith(".css");
        const body = isSheet ? `p { background: url(/${links?.length}.png) }` : page(path) + links?.join("");
        const type = isSheet && { "content-type": "text/css" };
        if (!links && path !== "/") delete files[path];
        else
          files[path] = { body: (keepsBody && files[path]?.body) || body, headers: { ...type, ...headers } };
      }
      const cached = await crawl(site.url, { ...options, pageCache });
      expect(untimed(cached)).toEqual(untimed(await crawl(site.url, options)));
    }
    site.close();
  });
  await fc.assert(property, { numRuns: 40 });
});

test.each(["etag", "last-modified"])(
  "by its %s, only a page that changed is downloaded again",
  async (validator) => {
    const files = twoPages();
    const site = await serveFiles(files, { validator });
    const args = ["check", site.url, "--page-cache", folder()];
    await cli(args);
    files["/a"].body += '<p id="gone">';
    site.downloads.length = 0;
    const { stdout } = await cli(args);
    expect(site.downloads).toEqual(["/a"]);
    expect([stdout.includes("/lost"), stdout.includes("#gone")]).toEqual([true, false]);
  },
);

test("an unchanged site adds nothing to the cache, though it has been built again", async () => {
  const cwd = folder({
    "dist/index.html": page("Home", "lost.html"),
    "sitelume.toml": 'page-cache = "cache"',
  });
  const first = await cli(["check", "dist"], { cwd });
  expect((await cli(["check", "dist"], { cwd })).code).toBe(first.code);
  expect(packsIn(join(cwd, "cache"))).toHaveLength(1);

  const pageCache = folder();
  const files = twoPages({ "last-modified": OLD_DATE, vary: "*" });
  const site = await serveFiles(files, { validator: null });
  await crawl(site.url, { pageCache });
  Object.assign(files, twoPages({ "last-modified": "Wed, 06 Mar 2024 10:00:00 GMT", vary: "*" }));
  expect((await crawl(site.url, { pageCache })).nodes[0].lastmod).toBe("2024-03-06");
  expect(packsIn(pageCache)).toHaveLength(1);
});

test("a page keeps the time of its download, not that of a 304", async () => {
  const slowly = delayed(300, { body: page("Home"), headers: { etag: '"1"' } });
  const site = await serveSite({
    "/": ({ headers }) => (headers["if-none-match"] ? { status: 304 } : slowly()),
  });
  const pageCache = folder();
  const [first] = (await crawl(site.url, { pageCache })).nodes;
  expect((await crawl(site.url, { pageCache })).nodes[0]).toEqual(first);
  expect(site.requests.filter(({ headers }) => headers["if-none-match"])).toHaveLength(1);
});

test("a 304 that leaves out a header which the page had, or is about another date, is not believed", async () => {
  const pageCache = folder();
  const files = twoPages({ "x-robots-tag": "noindex" });
  const site = await serveFiles(files, { repeatsHeaders: false });
  await crawl(site.url, { pageCache });
  expect((await crawl(site.url, { pageCache })).nodes[1].noindex).toBe(true);
  Object.assign(files, twoPages());
  expect((await crawl(site.url, { pageCache })).nodes[1].noindex).toBeUndefined();

  let [title, date] = ["New", OLD_DATE];
  const rolledBack = await serveSite({
    "/": ({ headers }) => ({
      status: Date.parse(headers["if-modified-since"]) >= Date.parse(date) ? 304 : 200,
      headers: { "last-modified": date },
      body: page(title),
    }),
  });
  await crawl(rolledBack.url, { pageCache });
  [title, date] = ["Old", "Mon, 04 Mar 2024 10:00:00 GMT"];
  expect((await crawl(rolledBack.url, { pageCache })).nodes[0].title).toBe("Old");
});

test("a page that changes twice within its date's second is not taken for unchanged", async () => {
  const now = new Date().toUTCString();
  const site = await serveSite({
    "/": ({ headers }, _, nth) => ({
      status: headers["if-modified-since"] ? 304 : 200,
      headers: { date: now, "last-modified": now },
      body: page(`Edit ${nth}`),
    }),
  });
  const pageCache = folder();
  await crawl(site.url, { pageCache });
  expect((await crawl(site.url, { pageCache })).nodes[0].title).toBe("Edit 2");
});

test("a damaged cache is ignored, wherever the damage is", async () => {
  const site = await serveFiles(twoPages());
  const fresh = untimed(await crawl(site.url));
  const damage = fc.tuple(fc.nat(), fc.option(fc.nat(255)));
  const property = fc.asyncProperty(damage, async ([place, byte]) => {
    const pageCache = folder();
    await crawl(site.url, { pageCache });
    const [pack] = packsIn(pageCache);
    const bytes = readFileSync(pack);
    const at = place % bytes.length;
    writeFileSync(pack, byte === null ? bytes.subarray(0, at) : bytes.fill(byte, at, at + 1));
    expect(untimed(await crawl(site.url, { pageCache }))).toEqual(fresh);
  });
  await fc.assert(property, { numRuns: 40 });
});

test("two runs at once share a cache, and each finds its pages there later", async () => {
  const sites = [await serveFiles(twoPages()), await serveFiles(twoPages())];
  const cache = folder();
  const runBoth = () => Promise.all(sites.map(({ url }) => cli(["map", url, "--page-cache", cache])));
  await runBoth();
  await runBoth();
  expect(sites.map(({ downloads }) => downloads.length)).toEqual([2, 2]);
});

test("pages behind a login, and those that a server calls private, are not kept", async () => {
  const site = await serveFiles(twoPages());
  const cache = join(folder(), "cache");
  for (const args of [[site.url, "--cookie", "a=b"], [`http://me:pw@${site.host}/`]]) {
    const { stderr } = await cli(["map", ...args, "--page-cache", cache]);
    expect([stderr.includes("The page cache is not used"), existsSync(cache)]).toEqual([true, false]);
  }
  const personal = await serveFiles(twoPages({ "cache-control": "private, max-age=0" }));
  await crawl(personal.url, { pageCache: cache });
  expect(packsIn(cache)).toEqual([]);
});

test("a cache that cannot be a folder is refused before the crawl", async () => {
  const site = await serveFiles(twoPages());
  const { code, stderr } = await cli(["check", site.url, "--page-cache", "file"], {
    cwd: folder({ file: "" }),
  });
  expect([code, site.requests.length]).toEqual([2, 0]);
  expect(stderr).toContain("Cannot keep a page cache in file");
});

test("a cache stays within its size, and removes only its own files", () => {
  vi.stubGlobal("BUILD_ID", "test");
  const cache = folder({ "notes.txt": "x".repeat(5000) });
  for (let run = 0; run < 6; run++) {
    const packs = new Packs(cache, 2500);
    for (const key of "abc") packs.set(`${key}${run}`, Buffer.alloc(1000, run));
    packs.close();
  }
  const sizes = packsIn(cache).map((path) => statSync(path).size);
  expect([sizes.length, sizes[0], sizes[1] <= 2500]).toEqual([2, 5000, true]);
  const packs = new Packs(cache);
  expect(["a4", "a5", "c5"].map((key) => packs.get(key)?.[0])).toEqual([undefined, 5, undefined]);
  packs.close();
});
