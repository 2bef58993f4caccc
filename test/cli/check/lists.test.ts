import { expect, test } from "vitest";
import { cli, finished, folder, spawnCli } from "../../support/cli.ts";
import { file, page, redirect, serveSite } from "../../support/site.ts";

const checkList = (lines, ...flags) => cli(["check", "--urls", "-", ...flags], { input: lines.join("\n") });
const findingsIn = ({ stdout }) => JSON.parse(stdout).graph.findings.map(({ kind, url }) => [kind, url]);

test("a list is checked without crawling, and faults name their lines", async () => {
  const site = await serveSite({ "/": page("Home", "/unlisted") });
  const rows = [
    "Name\tURL",
    `Home\t${site.url}`,
    `Gone\t${site.url}gone`,
    `Part\t${site.url}#part`,
    `Again\t${site.url}`,
  ];
  const cwd = folder({ "links.csv": Buffer.from(`\ufeff${rows.join("\r\n")}`, "utf16le") });
  const { code, stdout } = await cli(["check", "--urls", "links.csv"], { cwd });
  expect(code).toBe(1);
  expect(stdout).toContain(`404 Not Found: ${site.url}gone\n    from links.csv:3\n`);
  expect(stdout).toContain(`${site.url}#part\n    from links.csv:4\n`);
  expect([site.count("/"), site.count("/unlisted")]).toEqual([1, 0]);
});

test("every dead URL of a list is named, unless they share a cause", async () => {
  const { stdout } = await checkList(Array.from({ length: 60 }, (_, n) => `htp://typo-${n}`));
  expect(stdout.match(/Not a valid URL/g)).toHaveLength(60);
});

test("an entry without a scheme falls back to http, and says so", async () => {
  const site = await serveSite({ "/": page("Home") });
  const result = await checkList([site.host, `${site.host}/gone`], "-f", "json");
  expect(findingsIn(result)).toEqual([
    ["broken", `${site.url}gone`],
    ["no-tls", site.url],
  ]);
  expect(JSON.parse(result.stdout).graph.check.checked).toBe(2);
});

test("failures are tried once more at the end, also behind a redirect", async () => {
  const failsOnce = (_request, _response, nth) => (nth === 1 ? { status: 503 } : page("Back"));
  const site = await serveSite({
    "/a": failsOnce,
    "/old": redirect("/b", 302),
    "/b": failsOnce,
    "/down": { status: 500 },
  });
  const result = await checkList(
    ["a", "old#lost", "down"].map((path) => site.url + path),
    "--retries",
    "0",
    "-f",
    "json",
  );
  expect(findingsIn(result)).toEqual([
    ["broken", `${site.url}down`],
    ["missing-anchor", `${site.url}old#lost`],
  ]);
  expect(site.count("/down")).toBe(2);
});

test("Ctrl-C during the second try keeps the first answer", async () => {
  const site = await serveSite({
    "/": (_request, _response, nth) => (nth === 1 ? { status: 410 } : void child.kill("SIGINT")),
  });
  const child = spawnCli(["check", "--urls", "-"]);
  child.stdin.end(site.url);
  expect(await finished(child)).toMatchObject({ code: 130, stdout: expect.stringContaining("410 Gone") });
});

test("slow hosts hold up no other", async () => {
  const COUNT = 20;
  let release = () => {};
  const quickIsDone = new Promise((resolve) => {
    release = resolve;
  });
  const held = { "*": () => quickIsDone.then(() => "") };
  const slow = await Promise.all(Array.from({ length: 29 }, () => serveSite(held)));
  const quick = await serveSite({
    "*": () => {
      if (quick.requests.length === COUNT) release();
      return "";
    },
  });
  const lines = [...slow, quick].flatMap(({ url }) => Array.from({ length: COUNT }, (_, n) => url + n));
  expect((await checkList(lines, "--timeout", "300")).stdout).toContain(
    "0 errors, 0 warnings. Checked 600 URLs",
  );
});

test("credentials go to one origin of a list, or the list is refused", async () => {
  const [ours, theirs] = [await serveSite({ "/": "" }), await serveSite({ "/": "" })];
  const keys = ({ requests }) => requests.map(({ headers }) => headers["x-key"]);
  const secret = ["--header", "X-Key: s3cret"];
  const refused = await checkList([ours.url, theirs.url], ...secret);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("--base")]);
  await checkList([ours.url, theirs.url], ...secret, "--base", ours.url);
  await checkList([ours.url], ...secret);
  expect([keys(ours), keys(theirs)]).toEqual([["s3cret", "s3cret"], [undefined]]);
});

test("a list can be checked logged in", async () => {
  const site = await serveSite({
    "/enter": { headers: { "set-cookie": "member=1" }, body: page("Welcome") },
    "/inside": ({ headers }) => (headers.cookie === "member=1" ? page("Inside") : { status: 403 }),
  });
  const { stdout } = await checkList([`${site.url}inside`], "--login-url", "/enter");
  expect(stdout).toContain("0 errors, 0 warnings. Checked 1 URL");
});

test("a login goes to the base, whichever host is listed first", async () => {
  const theirs = await serveSite({ "/": "" });
  const ours = await serveSite({ "/enter?key=s3cret": { headers: { "set-cookie": "member=1" } }, "/": "" });
  const { code } = await checkList(
    [theirs.url, ours.url],
    "--base",
    ours.url,
    "--login-url",
    "/enter?key=s3cret",
  );
  expect([code, theirs.requests.map(({ path }) => path)]).toEqual([0, ["/"]]);
  expect(ours.requests.at(-1).headers.cookie).toBe("member=1");
});

test("an old crawl is replayed where it was, at another origin, or in a folder", async () => {
  const old = await serveSite({
    "/": `${page("Home", "/guide#set-up", "/former", "/a.pdf", "/was-gone")}<script src="/app-1f3a.js"></script>`,
    "/guide": '<h2 id="set-up">Set up</h2>',
    "/former": redirect("/guide"),
    "/a.pdf": file("application/pdf"),
    "/app-1f3a.js": file("text/javascript"),
  });
  const cwd = folder({
    "dist/index.html": page("Home"),
    "dist/guide.html": page("Guide"),
    "dist/a.pdf": "x",
  });
  await cli(["map", old.url, "-o", "old.json"], { cwd });
  const replay = (...target) => cli(["check", ...target, "--from", "old.json", "-f", "json"], { cwd });
  expect((await replay()).code).toBe(0);

  const asked = old.requests.length;
  const fresh = await serveSite({
    "/": page("Home"),
    "/guide": page("Guide"),
    "/former": redirect("/", 302),
  });
  const [moved, built] = await Promise.all([replay(fresh.url), replay("dist")]);
  expect(findingsIn(moved)).toEqual([
    ["broken", `${fresh.url}a.pdf`],
    ["missing-anchor", `${fresh.url}guide#set-up`],
    ["soft-404", `${fresh.url}former`],
  ]);
  expect(findingsIn(built)).toEqual([
    ["broken", `${old.url}former`],
    ["missing-anchor", `${old.url}guide#set-up`],
  ]);
  expect([moved.code, old.requests.length]).toEqual([1, asked]);
});

test("a listed page that redirects to its site's home page is a soft 404", async () => {
  const site = await serveSite({ "/": page("Home"), "*": redirect("/", 302) });
  const result = await checkList([`${site.url}guide`, `${site.url}index.html`], "-f", "json");
  expect(findingsIn(result)).toEqual([["soft-404", `${site.url}guide`]]);
});
