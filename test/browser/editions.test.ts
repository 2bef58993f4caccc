import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { BILINGUAL_PAGES, bilingualSite } from "../support/bilingual-site.ts";
import { button, column, eventually, exported, mapOf, panelText, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { folder } from "../support/cli.ts";
import { serveSite } from "../support/site.ts";

const app = useApp();
const marked = (page) => page.getByRole("region", { name: "Map" }).getByRole("status").innerText();
const legend = async (page) =>
  (await page.getByRole("list", { name: "Legend" }).innerText()).replace(/\s+/g, " ");
const SUMMARY = /Pages by edition English 11 العربية 10 Missing translations العربية lacks 2 of \d+/;

async function openBilingual(rest = "", pages = BILINGUAL_PAGES) {
  const site = await serveSite(bilingualSite());
  const page = await app.open(`/visual/${site.url}${rest}`);
  await mapOf(page, pages);
  return page;
}

test("the summary lists the editions, and the documents that a language lacks", async () => {
  const page = await openBilingual();
  await eventually(() => panelText(page)).toMatch(SUMMARY);
  await button(page, /^العربية lacks/).click();
  expect(await panelText(page)).toMatch(/lacks 2 of \d+ Jobs Our awards Pages by depth/);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("the colour and the filter by edition reach the table, and outlast a reload", async () => {
  const page = await openBilingual();
  await page.getByRole("combobox", { name: "Colour" }).selectOption("Edition");
  expect(await legend(page)).toContain("Another edition");
  await button(page, "Filter").click();
  await page.getByRole("combobox", { name: "Edition", exact: true }).selectOption("العربية");
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, "Table").click();
  expect(page.url()).toContain("colour=edition&edition=ar");

  await page.reload();
  await mapOf(page, BILINGUAL_PAGES);
  expect(await legend(page)).toMatch(/^Edition English العربية Broken/);
  expect(await marked(page)).toBe("10 of 21 pages");
  await eventually(async () => [...new Set(await column(page, 3))]).toEqual(["العربية"]);

  await button(page, "English 11").click();
  await mapOf(page, BILINGUAL_PAGES);
  const svg = (await exported(page, "SVG")).bytes.toString();
  expect(svg).toContain("Only the edition “English” · 11 of 21 pages");
  expect(svg.match(/data-url/g)).toHaveLength(11);
  expect(page.url()).toContain("edition=start");
  expect(await marked(page)).toBe("11 of 21 pages");
  await button(page, "Clear: Edition: English").click();
  expect(await marked(page)).toBe("");
});

test("a page's report leads to its twin and back, or says that it has none", async () => {
  const page = await openBilingual("#page=/contact&panel=page&edition=start");
  await button(page, /^العربية/).click();
  await eventually(() => panelText(page)).toMatch(/^اتصل بنا .* Edition العربية /);
  expect(await marked(page)).toBe("10 of 21 pages");
  await button(page, /^English/).click();
  await eventually(() => panelText(page)).toMatch(/^Contact /);

  await page.getByRole("combobox", { name: "Search pages" }).fill("jobs");
  await page.keyboard.press("Enter");
  await eventually(() => panelText(page)).toContain("The crawl found this page in no other edition.");
});

test("a crawl that stopped early does not call translations missing", async () => {
  const page = await openBilingual("?maxPages=14", 14);
  await eventually(() => panelText(page)).toContain("Translations not found");
});

test("a crawl of one edition says nothing of what the others lack", async () => {
  const arabic = await openBilingual("?edition=ar", 11);
  await eventually(() => panelText(arabic)).toContain("English 1 العربية 10 Pages by depth");
  const english = await openBilingual("?edition=start", 11);
  await eventually(() => panelText(english)).toContain("English 11 العربية Not crawled Pages by depth");
});

test("a job and an exported file have the editions too", async () => {
  const site = await serveSite(bilingualSite());
  const { id } = await app.server.json("/api/crawls", { json: { url: site.url } });
  const page = await app.open(`/jobs/${id}`);
  await eventually(() => panelText(page)).toMatch(SUMMARY);

  const file = join(folder(), "map.html");
  copyFileSync((await exported(page, "HTML")).path, file);
  await page.goto(pathToFileURL(file).href);
  await eventually(() => panelText(page)).toMatch(SUMMARY);
});

test("a site with one edition is offered none of this, whatever the address asks for", async () => {
  const page = await app.openDemo("#colour=edition&edition=ar");
  expect(await legend(page)).toMatch(/^Clicks from the start/);
  expect(await marked(page)).toBe("");
  await button(page, "Filter").click();
  await button(page, "Table").click();
  await page.getByRole("table").waitFor();
  expect(await page.locator("main").textContent()).not.toMatch(/edition/i);
});
