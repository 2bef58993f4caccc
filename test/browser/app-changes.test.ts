import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { button, eventually, exported, mapOf, panelText, useApp } from "../support/browser/app.ts";
import { MOVED, NEW_PAGES, OLD_PAGES, withHome } from "../support/migration.ts";
import { page as html, serveSite } from "../support/site.ts";

const app = useApp();

/** A mapped site that has since got a new page, and on which `/a` does not answer until it is released. */
async function changedAndStalled() {
  const site = await serveSite({ "/": html("Home", "/a"), "/a": html("Apples"), "/b": html("Beans") });
  const page = await app.open(`/visual/${site.url}`);
  await mapOf(page, 2);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  site.routes["/"] = html("Home", "/a", "/b");
  site.routes["/a"] = () => released.then(() => html("Apples"));
  await button(page, "Crawl again").click();
  await page.locator('canvas[data-pages="1"]').waitFor({ state: "attached" });
  return { page, release };
}

test("a reload during Crawl again goes on with a fresh crawl, and compares that", async () => {
  const { page, release } = await changedAndStalled();
  await page.reload();
  release();
  await eventually(() => panelText(page)).toMatch(/Added 1 Beans/);
});

test("a stopped crawl is not the base of the next comparison", async () => {
  const { page, release } = await changedAndStalled();
  await button(page, "Stop").click();
  await eventually(() => panelText(page)).toMatch(/Unknown 1 URL/);
  release();
  await page.locator("aside").getByText("Summary").click();
  await button(page, "Crawl again").click();
  await eventually(() => panelText(page)).toMatch(/Compared with 2 pages.*Added 1 Beans/);
});

/** A map that is compared with the crawl before it, since which Beans was added. */
async function compared() {
  const site = await serveSite({ "/": html("Home", "/a"), "/a": html("Apples"), "/b": html("Beans") });
  const page = await app.open(`/visual/${site.url}`);
  await mapOf(page, 2);
  site.routes["/"] = html("Home", "/a", "/b");
  await button(page, "Crawl again").click();
  await showsBeans(page);
  return { site, page };
}

const showsBeans = (page) => eventually(() => panelText(page)).toMatch(/Added 1 Beans/);
const tab = (page, name) => page.getByRole("tab", { name });

test("a comparison outlasts a visit to another screen, and ends when another site is mapped", async () => {
  const { page } = await compared();
  await page.getByRole("link", { name: "Jobs" }).click();
  await page.getByRole("heading", { name: "Jobs", exact: true }).waitFor();
  await page.goBack();
  await showsBeans(page);

  await page.getByLabel("Site to map").fill((await serveSite({ "/": html("Other") })).url);
  await page.keyboard.press("Enter");
  await mapOf(page, 1);
  await page.goBack();
  await eventually(() => panelText(page)).toContain("What changed?");
});

test("a Crawl again that fails leaves the comparison as it was, and one that is tried again makes a new one", async () => {
  const { site, page } = await compared();
  delete site.routes["/"];
  await tab(page, "Summary").click();
  await button(page, "Crawl again").click();
  await button(page, "Keep this map").waitFor();
  await tab(page, "Changes").click();
  await showsBeans(page);

  site.routes["/"] = html("Home", "/b");
  await button(page, "Try again").click();
  await eventually(() => panelText(page)).toMatch(/Compared with 3 pages.*Removed 1 Apples/);
});

test("Cancel during Crawl again brings back the finished map and its comparison", async () => {
  const { site, page } = await compared();
  site.routes["/a"] = () => undefined;
  await tab(page, "Summary").click();
  await button(page, "Crawl again").click();
  await page.locator('canvas[data-pages="1"]').waitFor({ state: "attached" });
  await button(page, "Cancel").click();
  await mapOf(page, 3);
  await showsBeans(page);
  await page.reload();
  await showsBeans(page);
});

test("a finding that is new or mended is named by its rule", async () => {
  const site = await serveSite({ "/": `${html("Home", "/gone")}` });
  const page = await app.open(`/visual/${site.url}?rules=broken,image-alt`);
  await mapOf(page, 2);
  site.routes["/"] = `${html("Home")}<img src="data:,">`;
  await button(page, "Crawl again").click();
  await eventually(() => panelText(page)).toMatch(
    /New findings 1 \w+: Image without alt.*Mended findings 1 error: Broken link/,
  );
});

test("a crawl is not compared with itself", async () => {
  const site = await serveSite({ "/": html("Home") });
  const page = await app.open(`/visual/${site.url}#panel=changes`);
  await mapOf(page, 1);
  await page.locator("input[type=file]").setInputFiles((await exported(page, "JSON")).path);
  await eventually(() => panelText(page)).toContain("are the same crawl");
  expect(await panelText(page)).not.toContain("Nothing has changed");
});

test("mended places are listed, and unknowns are one folded group", async () => {
  const posts = Array.from({ length: 12 }, (_, n) => `/post/${n}`);
  const site = await serveSite({
    "/": html("Home", "/gone", "/gone", ...posts),
    ...Object.fromEntries(posts.map((path) => [path, html(path, `${path}/typo`)])),
  });
  const page = await app.open(`/visual/${site.url}?maxPages=2`);
  await mapOf(page, 2);
  const earlier = await exported(page, "JSON");
  site.routes["/"] = html("Home", "/gone", ...posts);
  await page.goto(`${app.server.origin}/visual/${site.url}#panel=changes`);
  await mapOf(page, 26);
  await page.locator("input[type=file]").setInputFiles(earlier.path);
  await eventually(() => panelText(page)).toMatch(
    /Partly mended 1 .*1 place mended, 1 left Unknown 24 URLs$/,
  );
  expect(await panelText(page)).not.toContain("New findings");
  await button(page, /^Unknown/).click();
  expect(await panelText(page)).toContain("The earlier crawl could not see 12 pages and 12 findings.");
});

test("a moved page is listed once, drawn with an arrow, and its rules can be downloaded", async () => {
  const site = await serveSite(withHome(OLD_PAGES));
  const page = await app.open(`/visual/${site.url}`);
  await mapOf(page, 4);
  // One old address is still linked to, so its arrow starts at a broken page.
  Object.assign(site.routes, NEW_PAGES, { "/": html("Home", ...Object.keys(NEW_PAGES), "/faq/2.html") });
  for (const path of Object.keys(OLD_PAGES)) delete site.routes[path];
  await button(page, "Crawl again").click();
  await eventually(() => panelText(page)).toMatch(
    /Moved, with no redirect 2 Descaling \/faq\/1\.html → \/care\/limescale\.html .* Removed 1 Vouchers/,
  );
  expect(await panelText(page)).not.toContain("Added");

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Netlify").click()]);
  expect(download.suggestedFilename()).toBe("_redirects");
  const rules = readFileSync(await download.path(), "utf8").match(/^\/.*/gm);
  expect(rules).toEqual(Object.entries(MOVED).map(([from, to]) => `${from} ${to} 301`));

  await expect(page.getByLabel("Legend").getByText("Moved from").isVisible()).resolves.toBe(true);
  const svg = (await exported(page, "SVG")).bytes.toString();
  expect(svg.match(/ d="M[^"]*Q/g)).toHaveLength(2);
});
