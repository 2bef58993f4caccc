import { existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { crawl } from "../../../cli/library/library.ts";
import { cli, finished, folder, spawnCli } from "../../support/cli.ts";
import { file, page, redirect, serveSite } from "../../support/site.ts";

const CALENDAR = new URL("../../support/setup/calendar.mjs", import.meta.url).href;
const TIPS = '<title>Kettle tips</title><h2 id="boil">Boil</h2><h2 id="茶">Tea</h2>';
const DOWN = { status: 503 };

/** A build folder that links to paths on an outside host. Day 4 is Monday, 4 January. */
async function project(routes, ...paths) {
  const outside = await serveSite(routes);
  const cwd = folder();
  const cache = join(cwd, "kept/links.cache");
  const linkTo = (...hrefs) =>
    writeFileSync(
      join(cwd, "index.html"),
      page("Home", ...hrefs.map((href) => new URL(href, outside.url).href)),
    );
  linkTo(...paths);
  async function checkOn(day, ...flags) {
    outside.requests.length = 0;
    const env = {
      NODE_OPTIONS: `--import ${CALENDAR}`,
      TEST_NOW: new Date(Date.UTC(2027, 0, day, 15)).toISOString(),
    };
    const args = ["check", ".", "--cache", cache, "--retries", "0", "--exclude", "kept", ...flags];
    const result = await cli(args, { cwd, env });
    return { ...result, asked: [...new Set(outside.requests.map(({ path }) => path))].sort() };
  }
  return { outside, cwd, cache, linkTo, checkOn, text: () => readFileSync(cache, "utf8") };
}

const AGAIN = ["--cache-age", "0"];

describe("a remembered success", () => {
  test("is not asked again, gives the same findings, and leaves the file alone", async () => {
    const routes = { "/a": TIPS, "/old": redirect("/a"), "/old?v=1": redirect("/a?v=1"), "/a?v=1": TIPS };
    const files = { "/a.pdf": file("application/pdf") };
    const { checkOn, text } = await project(
      { ...routes, ...files },
      "/a#boil",
      "/old#茶",
      "/old?v=1",
      "/a.pdf#two",
    );
    const first = await checkOn(4, "-f", "csv");
    const before = text();
    expect(first.stdout).toContain("/a?v=1");
    expect(await checkOn(7, "-f", "csv")).toEqual({ ...first, asked: [] });
    expect((await checkOn(7, ...AGAIN)).asked).toEqual(first.asked);
    expect(text()).toBe(before);
  });

  test("expires within the age, and not on the same day as all others", async () => {
    const paths = Array.from({ length: 60 }, (_, n) => `/p${n}`);
    const { checkOn } = await project({ "*": TIPS }, ...paths);
    await checkOn(4);
    const asked = [];
    for (const day of [8, 9, 10, 11]) asked.push((await checkOn(day)).asked);
    expect(asked.flat().sort()).toEqual(paths.sort());
    expect(asked.filter(({ length }) => length > 0).length).toBeGreaterThanOrEqual(3);
  });

  test("holds for an age of hours, from the config file", async () => {
    const { checkOn, cwd } = await project({ "/a": TIPS }, "/a");
    writeFileSync(join(cwd, "sitelume.toml"), 'cache-age = "2h"');
    await checkOn(4);
    expect([(await checkOn(4)).asked, (await checkOn(5)).asked]).toEqual([[], ["/a"]]);
  });

  test("does not answer for a new anchor, even in a page that no click leads to", async () => {
    const { checkOn, cwd, outside } = await project({ "/a": TIPS }, "/a#boil");
    await checkOn(4);
    writeFileSync(join(cwd, "orphan.html"), page("Orphan", `${outside.origin}/a#茶`));
    expect([await checkOn(4), await checkOn(4)]).toMatchObject([
      { code: 0, asked: ["/a"] },
      { code: 0, asked: [] },
    ]);
    writeFileSync(join(cwd, "orphan.html"), page("Orphan", `${outside.origin}/a#nowhere`));
    expect([(await checkOn(4)).code, (await checkOn(4)).code]).toEqual([1, 1]);
  });

  test("of a redirect does not answer for a new link to its target", async () => {
    const { checkOn, linkTo, outside } = await project({ "/old": redirect("/a"), "/a": TIPS }, "/old");
    await checkOn(4);
    delete outside.routes["/a"];
    linkTo("/old", "/a");
    expect((await checkOn(4)).code).toBe(1);
  });

  test("is never a page that says it was not found", async () => {
    const { checkOn, text } = await project({ "/a": page("Page not found") }, "/a");
    await checkOn(4);
    expect(text()).not.toContain("/a");
  });

  test("serves a list, which is not taken for a site that went down", async () => {
    const { outside, cwd } = await project({ "/a": TIPS, "/b": TIPS });
    const check = (input, ...flags) =>
      cli(["check", "--urls", "-", "--cache", "c", "--retries", "0", ...flags], { cwd, input });
    const list = `${outside.origin}/a\n${outside.origin}/b#boil\n`;
    await check(list);
    outside.close();
    expect(await check(list)).toMatchObject({ code: 0, stdout: expect.stringContaining("0 warnings") });
    expect(await check(list, ...AGAIN)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("2 warnings"),
    });
  });
});

describe("a link that used to work", () => {
  test.each([
    ["is down", "/a", DOWN],
    ["has lost its anchor", "/a#boil", page("Kettle tips")],
  ])("and %s is a warning until it has failed on three different days", async (_, href, answer) => {
    const { checkOn, outside, text } = await project({ "/a": TIPS }, href);
    await checkOn(4);
    outside.routes["/a"] = answer;
    const runs = [
      await checkOn(5, ...AGAIN),
      await checkOn(5),
      await checkOn(5),
      await checkOn(7),
      await checkOn(8),
    ];
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0, 1]);
    expect(runs[3].stdout).toContain("failing since Tuesday, 5 January");
    const confirmed = text();
    // At the usual age the line of the page itself may be due by now, which goes by its port.
    expect([(await checkOn(9, "--cache-age", "2w")).code, text()]).toEqual([1, confirmed]);
  });

  test("begins anew after one success, and a 403 counts neither way", async () => {
    const { checkOn, outside } = await project({ "/a": TIPS }, "/a");
    const codes = [];
    for (const [day, answer] of [TIPS, DOWN, DOWN, TIPS, DOWN, { status: 403 }, DOWN, DOWN].entries()) {
      outside.routes["/a"] = answer;
      codes.push((await checkOn(4 + day, ...AGAIN)).code);
    }
    expect(codes).toEqual([0, 0, 0, 0, 0, 0, 0, 1]);
  });

  test("is listed in the plain format, and has its three days under --strict too", async () => {
    const { checkOn, outside } = await project({ "/a": TIPS, "/b": TIPS }, "/a", "/b");
    await checkOn(4);
    Object.assign(outside.routes, { "/a": DOWN, "/b": { status: 403 } });
    const { code, stdout } = await checkOn(5, ...AGAIN, "--strict", "-f", "plain");
    expect([code, stdout]).toEqual([0, expect.stringMatching(/used to work \(1\):\n\S+\/a /)]);
  });

  test("loses no day while no host answers, and does once another does", async () => {
    const other = await serveSite({ "/b": TIPS });
    const { checkOn, outside, text } = await project({ "/a": TIPS }, "/a", `${other.origin}/b`);
    await checkOn(4);
    outside.close();
    await checkOn(5, ...AGAIN);
    const before = text();
    other.routes["/b"] = (request) => void request.socket.destroy();
    for (const run of [await checkOn(6), await checkOn(7, ...AGAIN)])
      expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("the network may be down") });
    expect(text()).toBe(before);
    other.routes["/b"] = TIPS;
    expect([(await checkOn(7)).code, (await checkOn(8)).code]).toEqual([0, 1]);
  });

  test.each([
    ["Kettle tips", "Buy this domain", true],
    ["电水壶使用指南", "域名出售", true],
    ["Kettle tips", "Tips | New Home", false],
    ["电水壶使用指南", "新版使用指南", false],
  ])("and goes from %s to %s on another domain is suspect: %s", async (before, after, isSuspect) => {
    const elsewhere = await serveSite({ "/": page(after) }, { address: "127.0.0.2" });
    const { checkOn, outside } = await project({ "/a": page(before) }, "/a");
    await checkOn(4);
    outside.routes["/a"] = redirect(elsewhere.url, 302);
    for (const { code, stdout } of [await checkOn(5, ...AGAIN), await checkOn(5)])
      expect([code, stdout.includes("parked or hijacked")]).toEqual([0, isSuspect]);
  });

  test("is a warning in the library's graph too, which ends once", async () => {
    const outside = await serveSite({ "/a": TIPS });
    const site = await serveSite({ "/": page("Home", `${outside.origin}/a`, "/own"), "/own": page("Own") });
    const options = { verify: "all", retries: 0, cache: join(folder(), "links.cache"), cacheAge: 0 };
    await crawl(site.url, options);
    outside.routes["/a"] = site.routes["/own"] = { status: 404 };
    const types = [];
    const { graph } = await crawl(site.url, { ...options, onEvent: ({ type }) => types.push(type) });
    expect(Object.fromEntries(graph.findings.map(({ url, severity }) => [url, severity]))).toEqual({
      [`${site.origin}/own`]: "error",
      [`${outside.origin}/a`]: "warning",
    });
    expect([graph.stop, types.filter((type) => type === "end")]).toEqual(["complete", ["end"]]);
  });
});

describe("the file", () => {
  test("holds no secret, and still tells such links apart", async () => {
    const token = "A1b2C3d4E5f6G7h8I9j0K1l2";
    const routes = {
      "/a?t=hunter2": page("Results for hunter2"),
      "/b": redirect("/c?X-Signature=hunter3#access_token=hunter4", 302),
      "/c?X-Signature=hunter3": TIPS,
      "/d;jsessionid=hunter5": TIPS,
      [`/hooks/${token}`]: TIPS,
      "/e": TIPS,
    };
    const { checkOn, linkTo, outside, text } = await project(routes);
    const links = ["/a?t=hunter2", "/b", "/d;jsessionid=hunter5", `/hooks/${token}#key=hunter6`];
    linkTo(...links, `http://me:hunter7@${outside.host}/e`);
    await checkOn(4, "--header", "X-Key: hunter8");
    expect(text()).not.toMatch(new RegExp(`hunter|${token}`));
    expect(await checkOn(4)).toMatchObject({ code: 0, asked: [] });
    linkTo(...links, "/a?t=other");
    expect(await checkOn(4)).toMatchObject({ code: 1, asked: ["/a?t=other"] });
  });

  test("hides a token that has dashes or no digit, and no name that is made of words", async () => {
    const tokens = [
      "3f2b8c1e-9d4a-4b7e-a1c2-5e6f7a8b9c0d",
      "1aB-cD3eF_gH5iJ7kL-mN9oP_qR2sT4uV",
      "kQzRtbWmXcYvNhLpGdSfJa",
    ];
    const names = ["how-to-descale-a-kettle-in-2027", "getElementsByClassName"];
    const paths = [...tokens, ...names].map((name) => `/d/${name}/view`);
    const routes = Object.fromEntries(paths.map((path) => [path, TIPS]));
    const { checkOn, text } = await project(routes, ...paths);
    await checkOn(4);
    expect([...tokens, ...names].filter((name) => text().includes(name))).toEqual(names);
    expect(await checkOn(4)).toMatchObject({ code: 0, asked: [] });
  });

  test("survives a merge conflict, a damaged line, CRLF and a BOM", async () => {
    const { checkOn, outside, cache, text } = await project({ "/a": TIPS, "/b": TIPS }, "/a", "/b");
    await checkOn(4);
    const [head, a, b] = text().split("\n");
    const failedOn = (day) => JSON.stringify({ ...JSON.parse(a), failed: [day] });
    const conflict = [
      "<<<<<<< HEAD",
      failedOn("2027-01-05"),
      "=======",
      failedOn("2027-01-06"),
      ">>>>>>> theirs",
    ];
    writeFileSync(cache, `\ufeff${[head, ...conflict, b, b, b.slice(0, 40)].join("\r\n")}`);
    outside.routes["/a"] = DOWN;
    const { code, asked, stdout } = await checkOn(7);
    expect([code, asked, text().split("\n").length]).toEqual([1, ["/a"], 4]);
    expect(stdout).toMatch(/1 damaged line of .* skipped. It is line 9/);
  });

  test.each([
    ["# My notes\n", "is not a sitelume link cache"],
    ['{"format":"sitelume link cache","version":2}\n', "has version 2"],
  ])("is left alone if it holds %j", async (content, message) => {
    const cwd = folder({ "index.html": page("Home"), kept: content });
    const { code, stderr } = await cli(["check", ".", "--cache", "kept"], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(readFileSync(join(cwd, "kept"), "utf8")).toBe(content);
  });

  test("keeps what a check has no link for, until a whole check finds it long unused", async () => {
    const { checkOn, linkTo, text } = await project({ "*": TIPS }, "/a", "/b");
    await checkOn(4);
    linkTo("/a");
    await checkOn(30);
    await checkOn(200, "--verify", "internal");
    expect(text()).toContain("/b");
    await checkOn(200);
    expect(text()).not.toContain("/b");
  });

  test("gets the lines of two checks at once, past the lock of one that was killed", async () => {
    const waiting = [];
    const together = () =>
      new Promise((answer) => waiting.push(answer) === 2 && waiting.map((one) => one(TIPS)));
    const outside = await serveSite({ "/a": together, "/b": together });
    const cwd = folder({ "c.lock": "" });
    utimesSync(join(cwd, "c.lock"), 0, 0);
    const check = (path) =>
      cli(["check", "--urls", "-", "--cache", "c"], { cwd, input: outside.origin + path });
    await Promise.all(["/a", "/b"].map(check));
    expect(readFileSync(join(cwd, "c"), "utf8").match(/\/[ab]"/g)).toEqual(['/a"', '/b"']);
    expect(existsSync(join(cwd, "c.lock"))).toBe(false);
  });

  test("is as it was after Ctrl-C", async () => {
    const { checkOn, outside, cwd, cache, text } = await project({ "/a": TIPS }, "/a");
    await checkOn(4);
    const before = text();
    const child = spawnCli(["check", ".", "--cache", cache, ...AGAIN], { cwd });
    outside.routes["/a"] = () => void child.kill("SIGINT");
    expect([(await finished(child)).code, text()]).toEqual([130, before]);
  });
});

test.each([
  [["--cache", "c", "--cache-age", "7"], "--cache-age must be 0, or a number with"],
  [["--cache-age", "7d"], "--cache-age needs --cache"],
  [["--cache", "c", "-o", "c"], "An output is a file that this command reads"],
])("%j is refused", async (flags, message) => {
  const { code, stderr } = await cli(["check", ".", ...flags], {
    cwd: folder({ "index.html": page("Home") }),
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
