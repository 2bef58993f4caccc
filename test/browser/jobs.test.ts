import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import {
  button,
  column,
  eventually,
  exported,
  mapOf,
  panelText,
  settled,
  spotOf,
  useApp,
} from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { page as html, redirect, serveSite, startSite } from "../support/site.ts";

const app = useApp();
const range = (count, name) => Array.from({ length: count }, (_, n) => name(n));
const stateOf = (page) => page.getByRole("region", { name: "Job" }).getByRole("status").innerText();
const headOf = (page) => page.getByRole("region", { name: "Job" }).innerText();
const start = (url, options = {}) => app.server.json("/api/crawls", { json: { url, ...options } });

test("the owner continues a capped map as a job, leaves, and comes back to the whole site", async () => {
  const site = await serveSite({ "/": html("Home", ...range(30, (n) => `/p${n}`)), "*": html("Page") });
  const page = await app.open(`/visual/${site.url}?maxPages=5&exclude=p28&exclude=p29&sitemap=false`);
  await button(page, "Continue as a job").click();
  await page.waitForURL(/\/jobs\/.+/);
  await page.close();

  const later = await app.open("/jobs");
  await eventually(() => later.getByRole("listitem").first().innerText()).toMatch(
    /Done\s+29 pages in .*Kept until/s,
  );
  expect(await accessibilityFaults(later)).toEqual([]);
  await later.getByRole("link", { name: site.host }).click();
  await mapOf(later, 29);
  expect(await accessibilityFaults(later)).toEqual([]);

  await button(later, "Download").click();
  const [download] = await Promise.all([
    later.waitForEvent("download"),
    later.getByRole("link", { name: /^CSV/ }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^127\.0\.0\.1.*\.csv$/);
  expect((await (await download.createReadStream()).toArray()).join("").trim().split("\n")).toHaveLength(30);
});

test("a visitor is offered no job", async () => {
  const page = await app.newPage();
  await page.goto(`${app.server.origin}/visual/${app.demo}?maxPages=5`);
  await page.getByRole("link", { name: /^Map up to/ }).waitFor();
  expect(await button(page, "Continue as a job").count()).toBe(0);
});

test("a job is started, watched, paused, resumed, cancelled and deleted", async () => {
  const site = await serveSite({
    "/": html("Home", ...range(2000, (n) => `/p${n}`)),
    "*": () => new Promise((done) => setTimeout(done, 100, html("Page"))),
  });
  const page = await app.open("/jobs");
  await button(page, "Start a job").click();
  await page.getByLabel("Site", { exact: true }).fill(site.url);
  await page.getByLabel("Only crawl").fill("(");
  await button(page, "Start the job").click();
  expect(await page.getByRole("alert").innerText()).toContain("“Only crawl” is not a regular expression");
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel("Only crawl").fill("");
  await button(page, "Start the job").click();

  await eventually(() => headOf(page)).toMatch(/pages · [\d,]+ URLs to go · \d+ a second · at least/);
  await button(page, "Pause").click();
  await eventually(() => stateOf(page)).toBe("Paused");
  await button(page, "Resume").click();
  await eventually(() => stateOf(page)).toBe("Running");
  await button(page, "Pause").click();
  await eventually(() => stateOf(page)).toBe("Paused");
  await app.server.call(`/api/crawls/${page.url().match(/jobs\/([^#?]+)/)[1]}/resume`, { method: "POST" });
  await eventually(() => stateOf(page)).toBe("Running");
  await button(page, "Cancel").click();
  await button(page, "Cancel the job").click();
  await eventually(() => stateOf(page)).toBe("Cancelled");

  const address = page.url();
  await button(page, "Delete").click();
  await button(page, "Delete it").click();
  await page.waitForURL(/\/jobs$/);
  await page.goBack();
  expect(page.url()).not.toBe(address);
  await page.goto(address);
  expect(await page.getByRole("alert").innerText()).toContain("There is no such job");
});

test("a job says why it failed, and that it waits for a site that is down", async () => {
  const closed = await serveSite({ "/": { status: 404 } });
  const failed = await app.open(`/jobs/${(await start(closed.url)).id}`);
  await eventually(() => headOf(failed)).toMatch(/Failed.*404.*Resume/s);
  expect(await accessibilityFaults(failed)).toEqual([]);

  const site = await serveSite({
    "/": (_, __, nth) => (nth === 1 ? html("Home", "/a", "/b") : { status: 502 }),
    "/robots.txt": { status: 404 },
    "*": { status: 502 },
  });
  const { id } = await start(site.url, { retries: 0 });
  const page = await app.open(`/jobs/${id}`);
  await eventually(() => headOf(page)).toMatch(/Waiting.*has been down since.*502.*tries again at/s);
  await app.server.call(`/api/crawls/${id}`, { method: "DELETE" });
});

describe("a job that is still under way, with a crowded section", () => {
  const ITEMS = 600;
  let site: Awaited<ReturnType<typeof startSite>>;
  let id: string;
  const get = (route) => app.server.json(`/api/crawls/${id}/${route}`);

  beforeAll(async () => {
    site = await startSite({
      "/": html("Home", "/index", "/shop/", "/guide"),
      "/index": html("Index", ...range(ITEMS, (n) => `/shop/item-${n}`), "/chapter"),
      "/shop/": html("Shop"),
      "/guide": `<link rel="stylesheet" href="/style.css">${html("Guide")}`,
      "/style.css": { headers: { "content-type": "text/css" }, body: "p { background: url(/gone.png) }" },
      "/chapter": `<link rel="stylesheet" href="/style.css"><link rel="up" href="/guide">${html("Chapter", "/old", "/never")}`,
      "/old": redirect("/shop/item-555"),
      "/shop/item-300": { status: 404 },
      "/never": () => {},
      "/robots.txt": { status: 404 },
      "*": ({ url }) => (url.startsWith("/shop/") ? html(`Item ${url.split("-")[1]}`) : { status: 404 }),
    });
    ({ id } = await start(site.url, { timeout: 300 }));
    const until = { timeout: 20_000 };
    await vi.waitUntil(
      async () => (await app.server.json(`/api/crawls/${id}`)).pending === 1 && site.count("/never"),
      until,
    );
  });
  afterAll(() => site.close());

  test("its routes need the token, and refuse what they cannot read", async () => {
    const status = async (route) => (await app.server.call(`/api/crawls/${id}/${route}`)).status;
    for (const route of [
      "tree",
      "tree/links?page=0",
      "tree/users?resource=0",
      `page?url=${site.url}`,
      `referrers?url=${site.url}`,
    ])
      expect((await fetch(`${app.server.origin}/api/crawls/${id}/${route}`)).status).toBe(401);
    expect(await status("tree/links?page=a")).toBe(400);
    expect(await status("tree/links?page=9999")).toBe(404);
    expect(await status("page")).toBe(400);
    expect(await status("page?url=nonsense")).toBe(404);
    expect(await status(`page?url=${site.origin}/never`)).toBe(404);
  });

  test("its released routes give a page's report and the links to it", async () => {
    const url = `${site.origin}/old`;
    expect((await get(`page?url=${url}`)).path.map(({ title }) => title)).toEqual([
      "Home",
      "Index",
      "Item 555",
    ]);
    expect((await get(`referrers?url=${url}`)).items.map(({ line }) => line)).toEqual([557, 2]);
  });

  async function openJob(fragment = "") {
    const page = await app.open(`/jobs/${id}${fragment}`);
    await page.locator(`canvas[data-pages="${ITEMS + 5}"]`).waitFor({ state: "attached" });
    await settled(page);
    return page;
  }

  test("all its pages are on the map, which is not fetched again while nothing changes", async () => {
    const page = await openJob();
    const asked = [];
    page.on("request", (request) => request.url().includes("/api/") && asked.push(request.url()));
    await eventually(() => asked.length).toBeGreaterThanOrEqual(3);
    expect(asked.filter((url) => !url.endsWith(id))).toEqual([]);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(JSON.parse((await exported(page, "JSON")).bytes.toString()).edges).toHaveLength(ITEMS + 5);
  });

  test("a search hit is revealed on the map, with its report and the links to it", async () => {
    const page = await openJob();
    await page.getByLabel("Search pages").fill("ITEM 555");
    await page.keyboard.press("Enter");
    await eventually(() => panelText(page)).toMatch(/^Item 555 .*2 clicks Home Index Item 555/);
    await settled(page);
    const shown = (await get(`page?url=${site.origin}/shop/item-555`)).page;
    const [spot, box] = [await spotOf(page, shown.id), await page.locator("canvas").boundingBox()];
    expect(Math.abs(spot.x - box.x - box.width / 2)).toBeLessThan(20);

    await page.getByText("Links in").click();
    await eventually(() => panelText(page)).toMatch(/Links in 2 Index Chapter/);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("during an outage, one page's links do not stand in for another's", async () => {
    const page = await openJob("#table=1&page=/guide&panel=page");
    await page.getByText(/^Stylesheets/).click();
    await button(page, "Shared with 1 page").click();
    await eventually(() => column(page, 1)).toEqual(["Guide", "Chapter"]);
    await page.route("**/tree/links?*", (route) => route.abort("connectionrefused"));
    await page.getByRole("tabpanel").getByRole("button", { name: "Home" }).click();
    await eventually(() => panelText(page)).toMatch(/^Home .*Links Check that you are online/);
    await page.unrouteAll();
    await eventually(() => panelText(page)).toMatch(/^Home .*Links out 3/);
  });

  test("the table filters, and a cause leads to the page that holds it", async () => {
    const page = await openJob("#table=1&filter=broken");
    await eventually(() => column(page, 2)).toEqual(["/shop/item-300"]);
    await page.getByRole("tab", { name: "Findings" }).click();
    await button(page, /404 Not Found/).click();
    await eventually(() => panelText(page)).toMatch(/\/index [^/]*\/shop\/item-300” line 302/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page
      .getByRole("tabpanel")
      .getByRole("button", { name: /^\/index/ })
      .click();
    await eventually(() => panelText(page)).toMatch(/^Index .*On line 302.*Links out 601/);
  });
});

test("a job is compared with an earlier one of its site, also after a reload", async () => {
  const site = await serveSite({
    "/": (_, __, nth) => html("Home", "/kept", ...(nth > 1 ? ["/new"] : [])),
    "/kept": html("Kept"),
    "/new": html("Newcomer"),
  });
  const first = await start(site.url);
  await eventually(async () => (await app.server.json(`/api/crawls/${first.id}`)).state).toBe("done");
  const page = await app.open(`/jobs/${(await start(site.url)).id}#panel=changes`);
  await button(page, /^Compare with/).click();
  await eventually(() => panelText(page)).toMatch(/Added 1 Newcomer/);
  await page.reload();
  await eventually(() => panelText(page)).toMatch(/Added 1 Newcomer/);
  await button(page, "Stop comparing").click();
  await button(page, /^Compare with/).waitFor();
});

/** Holds the page's POST to a route until the function that this gives is called. */
async function holdPost(page, pattern) {
  let release: () => void;
  const released = new Promise((done) => (release = done));
  await page.route(pattern, async (route) => {
    if (route.request().method() === "POST") await released;
    await route.continue();
  });
  return release;
}

test("Cancel after Start leaves no job", async () => {
  const site = await serveSite({ "/": html("Home") });
  const page = await app.open("/jobs");
  const release = await holdPost(page, "**/api/crawls");
  await button(page, "Start a job").click();
  await page.getByLabel("Site", { exact: true }).fill(site.url);
  await button(page, "Start the job").click();
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  const deleted = page.waitForResponse((response) => response.request().method() === "DELETE");
  release();
  await deleted;
  expect((await app.server.json("/api/crawls")).items.map(({ url }) => url)).not.toContain(site.url);
  expect([new URL(page.url()).pathname, await page.getByRole("dialog").count()]).toEqual(["/jobs", 0]);
});

test("a form that cannot be undone offers no way back once it is sent, and says so if it is closed", async () => {
  const site = await serveSite({ "/": () => {} });
  const page = await app.open(`/jobs/${(await start(site.url)).id}`);
  const release = await holdPost(page, "**/cancel");
  await button(page, "Cancel").click();
  await button(page, "Cancel the job").click();
  expect(await button(page, "Keep it").isDisabled()).toBe(true);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  release();
  await page.getByRole("dialog", { name: "It was too late to cancel" }).waitFor();
});

test("a job that ends while Cancel is being asked says so plainly, has one duration, and goes when deleted elsewhere", async () => {
  let answer: (page: string) => void;
  const last = new Promise((done) => (answer = done));
  const site = await serveSite({ "/": html("Home", "/last"), "/last": () => last });
  const { id } = await start(site.url);
  const page = await app.open(`/jobs/${id}`);
  await button(page, "Cancel").click();
  answer(html("Last"));
  await eventually(async () => (await app.server.json(`/api/crawls/${id}`)).state).toBe("done");
  await button(page, "Cancel the job").click();
  expect(await page.getByRole("alert").innerText()).toBe(
    "The job has finished already, so there is nothing to cancel.",
  );
  await page.keyboard.press("Escape");

  await mapOf(page, 2);
  const [, duration] = /2 pages in ([\d.]+ m?s)/.exec(await headOf(page));
  await eventually(() => panelText(page)).toContain(` · ${duration}`);
  const [job, { graph }] = await Promise.all(
    ["", "/graph"].map((route) => app.server.json(`/api/crawls/${id}${route}`)),
  );
  expect(job.ms).toBe(graph.ms);

  const asked = [];
  page.on("request", (request) => request.url().includes("/api/") && asked.push(request.url()));
  const list = await app.open("/jobs");
  await list.getByRole("link", { name: site.host }).waitFor();
  await page.waitForResponse(`**/api/crawls/${id}`);
  await app.server.call(`/api/crawls/${id}`, { method: "DELETE" });
  expect(await page.getByRole("alert").innerText()).toContain("There is no such job");
  await list.getByRole("link", { name: site.host }).waitFor({ state: "detached" });
  expect(asked.filter((url) => !url.endsWith(id))).toEqual([]);
});
