import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { button, eventually, exported, mapOf, panelText, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { chromiumPath } from "../support/browser/chromium.ts";
import { cli, folder } from "../support/cli.ts";
import { fullPage, linksTo } from "../support/health.ts";
import { serveSite } from "../support/site.ts";

process.env.SITELUME_BROWSER = chromiumPath();

const app = useApp();
const EVERY_RULE = "links,accessibility,discoverability,performance,freshness";
const HOSTILE = `Café <script>alert(1)</script><img src=//evil.test/x>"'`;
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const escaped = (text) => text.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** No link is broken, so a plain map finds nothing wrong. */
const serve = () =>
  serveSite({
    "/": fullPage(escaped(HOSTILE), linksTo("/tea", "/cake")),
    "/tea": fullPage("Tea of the house", `<img src="data:," title="" class="${escaped(HOSTILE)}">`),
    "/cake": fullPage("Cake of the house").replace(/<meta name="description"[^>]*>/, ""),
  });

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** Opens a report from the disk, and gives its text and whatever it asked for. */
async function opened(report, options = {}) {
  const file = `${folder({})}/report.html`;
  writeFileSync(file, report);
  const page = await app.newPage(options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`file://${file}`);
  const text = (await page.locator("main").innerText()).replace(/\s+/g, " ");
  return { page, text, requests: requests.slice(1) };
}

test.each([
  ["a desktop", {}, "198.51.100.1"],
  ["a phone", PHONE, "198.51.100.2"],
])(
  "on %s, a visitor gets from an address to the site's faults and its report",
  async (_, device, client) => {
    const { url } = await serve();
    const page = await app.newPage({ ...device, extraHTTPHeaders: { "x-client": client } });
    await page.goto(app.server.origin);
    await page.getByRole("dialog").getByRole("textbox").first().fill(url);
    await page.keyboard.press("Enter");
    await mapOf(page, 3);
    await page.getByRole("tab", { name: "Findings" }).click();
    await eventually(() => panelText(page)).toMatch(/Not checked: accessibility, the rest of SEO/);
    // One of the two sits out the rate limit, which the other need not test again.
    if (device === PHONE) await page.setExtraHTTPHeaders({ "x-client": "198.51.100.3" });
    await button(page, "Check everything").click();

    const accessibility = page.getByRole("link", { name: "Accessibility" });
    await eventually(async () => (await accessibility.boundingBox()).y + 60).toBeLessThan(
      page.viewportSize().height,
    );
    await accessibility.click();
    await button(page, /^Images without alternative text/).click();
    await page.getByRole("status").filter({ hasText: "1 of 3 pages" }).waitFor({ state: "attached" });
    expect(await panelText(page)).toMatch(/Say what the image shows.* Tea of the house <img/);
    await page.getByRole("link", { name: "Discoverability" }).click();
    await button(page, /^Pages without a description/).click();
    await button(page, /^Cake of the house No description/).waitFor();
    expect(await page.getByLabel("Legend", { exact: true }).textContent()).toContain("Discoverability");
    expect(await accessibilityFaults(page)).toEqual([]);

    const report = await downloaded(page, button(page, "Download the report"));
    expect(report.name).toMatch(/^127\.0\.0\.1.*\.report\.html$/);
    const shown = await opened(report.text, device);
    expect(shown.text).toMatch(
      /What to mend first Images without alternative text.*Pages without a description/,
    );
    expect(await shown.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  },
  60_000,
);

test("the command, the map, a job and a scan give one report, in which a site's text stays text", async () => {
  const { url } = await serve();
  const options = { rules: EVERY_RULE, verify: "internal" };
  const ofCommand = await opened((await cli(["audit", url, "-f", "html"])).stdout);
  expect(ofCommand.text).toContain(HOSTILE);
  expect(ofCommand.requests).toEqual([]);
  expect(await ofCommand.page.locator("script, img").count()).toBe(0);
  expect(await ofCommand.page.locator("figure circle[data-url]").count()).toBe(3);
  expect(await accessibilityFaults(ofCommand.page)).toEqual([]);

  const job = await app.server.json("/api/crawls", { json: { url, ...options } });
  const site = await app.server.json("/api/sites", { json: { url } });
  await app.server.json(`/api/sites/${site.id}/scans`, { method: "POST" });
  const faults = (await cli(["audit", url, "-f", "csv"])).stdout;
  for (const path of [
    `/visual/${url}?${new URLSearchParams(options)}`,
    `/jobs/${job.id}`,
    `/sites/${site.id}`,
  ]) {
    const page = await app.open(path);
    const report = await downloaded(page, button(page, "Download the report"));
    expect((await opened(report.text)).text, path).toBe(ofCommand.text);
    const csv = path.startsWith("/sites")
      ? (await downloaded(page, page.getByRole("link", { name: "Every fault" }))).text
      : (await exported(page, "FAULTS")).bytes.toString();
    expect(csv, path).toBe(`\ufeff${faults}`);
  }
}, 60_000);

test("a scan's report and faults leave out what is set aside", async () => {
  const { url, routes } = await serve();
  routes["/"] = fullPage("Home of the house", linksTo("/tea", "/cake", "/old"));
  routes["/old"] = { status: 301, headers: { location: "/tea" } };
  const site = await app.server.json("/api/sites", { json: { url } });
  await app.server.json(`/api/sites/${site.id}/scans`, { method: "POST" });
  const page = await app.open(`/sites/${site.id}`);
  const report = async () => (await downloaded(page, button(page, "Download the report"))).text;
  expect(await report()).toMatch(/id="rule-image-alt".*Links that have moved/s);

  for (const kind of ["image-alt", "moved"])
    await app.server.json(`/api/sites/${site.id}/set-aside`, {
      json: { kind, shape: "path", subject: url, reason: "Known" },
    });
  await eventually(() =>
    app.server.call(`/api/sites/${site.id}/scans/latest/faults`).then((csv) => csv.text()),
  ).not.toContain("image-alt");
  const after = await report();
  expect(after).not.toMatch(/id="rule-image-alt"|Links that have moved/);
  expect(after).toContain("set aside cost no points");
});

test("each CSV that the browser saves begins with the mark by which Excel reads accents", async () => {
  const { url } = await serve();
  const job = await app.server.json("/api/crawls", { json: { url } });
  const page = await app.open(`/jobs/${job.id}`);
  await mapOf(page, 3);
  const ofMap = (await exported(page, "CSV")).bytes.toString();
  await button(page, "Download").click();
  const ofJob = (await downloaded(page, page.getByRole("link", { name: /^CSV/ }))).text;
  const ofProgram = Buffer.from(
    await (await app.server.call(`/api/crawls/${job.id}/graph?format=csv`)).arrayBuffer(),
  );
  expect([ofMap, ofJob]).toEqual([`\ufeff${ofProgram}`, `\ufeff${ofProgram}`]);
  expect(parse(ofProgram, { columns: true })[0].title).toBe(HOSTILE);
});

test("a job that did not check everything has no grades, and offers to run again for them", async () => {
  const job = await app.server.json("/api/crawls", { json: { url: (await serve()).url } });
  const page = await app.open(`/jobs/${job.id}`);
  await button(page, "Check everything").click();
  await button(page, "Start the job").click();
  await button(page, "Download the report").waitFor();
  expect((await app.server.call(`/api/crawls/${job.id}/grades`)).status).toBe(409);
});

test("the options offer the rules, and keep those that the address names", async () => {
  const { url } = await serve();
  const page = await app.open(`/visual/${url}?rules=image-alt,h1`);
  await mapOf(page, 3);
  await button(page, /options$/i).click();
  expect(await page.getByLabel("Rules").inputValue()).toBe("image-alt,h1");
  await page.getByLabel("Rules").selectOption("Everything, with grades");
  await button(page, "Crawl with these options").click();
  await button(page, "Download the report").waitFor();
});

test("a page's report fetches the text and the screenshot that were not kept, and copies the text", async () => {
  const { url, routes } = await serve();
  const page = await app.open(`/visual/${url}#page=/tea&panel=page`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await button(page, "Show its text").click();
  await button(page, "Copy").click();
  await page.getByText("Copied.").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^# Tea of the house/);
  await button(page, "Show a screenshot").click();
  await eventually(() => page.getByAltText("The top of the page").evaluate((img) => img.naturalWidth)).toBe(
    320,
  );

  routes["/cake"] = fullPage("Log in to the house", '<input type="password">');
  await page.evaluate(() => (location.hash = "page=/cake&panel=page"));
  await button(page, "Show its text").click();
  await page.getByText("only after a login").waitFor();
}, 60_000);
