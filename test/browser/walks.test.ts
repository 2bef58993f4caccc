import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { button, column, dropFile, eventually, mapOf, spotOf, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { logOf } from "../support/walk.ts";

const app = useApp();
const MARKUP = "/<img src=x onerror=alert(1)>";

const walkWith = (cartSeconds) => [
  { path: "/", dur: 0.01 },
  { path: "/shop/item?id=1", prevpath: "/", dur: 0.2 },
  { path: "/shop/item?id=2", prevpath: "/", dur: 0.25, redirect: "/shop/item?id=3" },
  { path: "/shop/cart", prevpath: "/shop/item?id=1", dur: cartSeconds, form: "qty=1" },
  { path: MARKUP, prevpath: "/", dur: 0.02, result_cd: 404, result_msg: "Not Found", html_valid: null },
];

const upload = (name, parts) =>
  app.server.json(`/api/walks?name=${name}`, { method: "POST", body: logOf(parts) });
const field = (page, name) => page.getByRole("combobox", { name });

let before: { id: string };
beforeAll(async () => {
  before = await upload("Before", walkWith(1));
  await upload("After", [...walkWith(3), { path: "/new", prevpath: "/" }]);
});

test("a log is uploaded after its fault is mended, then exported and deleted", async () => {
  const page = await app.open("/walks");
  await page.getByRole("link", { name: "Before", exact: true }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await dropFile(page, "friday.log", `${logOf(walkWith(1))}6,/cut\n`);
  await button(page, "Import").click();
  expect(await page.getByRole("alert").innerText()).toContain("Line 6 has 2 fields");
  expect(await accessibilityFaults(page)).toEqual([]);

  const saved = logOf(walkWith(1)).replaceAll("2026-12-25", "01/02/2026");
  await page
    .locator("dialog input[type=file]")
    .setInputFiles({ name: "friday.csv", mimeType: "text/csv", buffer: Buffer.from(saved) });
  await page.getByLabel("Host").fill("shop.test");
  await button(page, "Import").click();
  await field(page, "Date order").selectOption("dmy");
  await button(page, "Import").click();
  await page.getByRole("heading", { name: "friday" }).waitFor();
  await eventually(() => column(page, 1)).toEqual(["/shop/cart", "/shop/item", MARKUP, "/"]);
  expect(await accessibilityFaults(page)).toEqual([]);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe(
    `\ufeff${saved.replaceAll("01/02/2026", "2026-02-01")}`,
  );
  await button(page, "Delete friday").click();
  await button(page, "Delete it").click();
  await eventually(() => page.locator("main li p > a").allInnerTexts()).toEqual(["After", "Before"]);
});

test("a custom view is built, saved, offered for another walk, and deleted", async () => {
  const page = await app.open(`/walks/${before.id}`);
  await field(page, "Group by").selectOption("prefix");
  await button(page, "Add a filter").click();
  await field(page, "Field").selectOption("dur");
  await page.getByLabel("Value").fill("slow");
  await button(page, "Filter").click();
  expect(await page.getByRole("alert").innerText()).toContain("” is a number");
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel("Value").fill("100ms");
  await button(page, "Filter").click();
  await eventually(() => column(page, 1)).toEqual(["/shop"]);

  await button(page, "Save this view").click();
  await page.getByLabel("Name").fill("Slow parts");
  await button(page, "Save").click();
  await button(page, "Edit this view").waitFor();
  await page.getByRole("heading").getByRole("link", { name: "Walks" }).click();
  await page.getByRole("link", { name: "After", exact: true }).click();
  await field(page, "View").selectOption({ label: "Slow parts" });
  await eventually(() => column(page, 1)).toEqual(["/shop", "/new"]);

  await button(page, "Edit this view").click();
  await button(page, "Delete the view").click();
  await button(page, "Keep it").click();
  expect((await app.server.json("/api/walks/views")).items).toHaveLength(1);
  await button(page, "Edit this view").click();
  await button(page, "Delete the view").click();
  await button(page, "Delete it").click();
  await button(page, "Save this view").waitFor();
  expect((await app.server.json("/api/walks/views")).items).toEqual([]);
});

test("Cancel keeps nothing of an upload, even if the server has imported it already", async () => {
  const page = await app.open("/walks");
  const names = async () => (await app.server.json("/api/walks")).items.map(({ name }) => name);
  // The log reaches the server, and the answer never reaches the browser.
  await page.route(/\/api\/walks\?.*name=/, async (route) => {
    const { search } = new URL(route.request().url());
    await app.server.call(`/api/walks${search}`, { method: "POST", body: logOf(walkWith(1)) });
  });
  await dropFile(page, "mistake.log", logOf(walkWith(1)));
  await button(page, "Import").click();
  await eventually(names).toContain("mistake");
  const aborted = page.waitForEvent("requestfailed", (request) => request.method() === "POST");
  await button(page, "Cancel").click();
  await aborted;
  await eventually(names).toEqual(["After", "Before"]);
  expect(new URL(page.url()).pathname).toBe("/walks");
});

test("Cancel says so if the server could not be told", async () => {
  const page = await app.open("/walks");
  await page.route(/\/api\/walks\?.*name=/, () => {});
  await page.route(/\/api\/walks\/[\da-f]{32}$/, (route) => route.fulfill({ status: 503 }));
  await dropFile(page, "mistake.log", logOf(walkWith(1)));
  await button(page, "Import").click();
  await button(page, "Cancel").click();
  await page.getByRole("dialog", { name: "The upload may not have been cancelled" }).waitFor();
});

test("renaming a view asks before it replaces another", async () => {
  const views = async () => (await app.server.json("/api/walks/views")).items;
  await app.server.json("/api/walks/views", { json: { name: "One", where: ["dur>1"] } });
  await app.server.json("/api/walks/views", { json: { name: "Two", where: ["dur>2"] } });
  const saved = await views();
  const page = await app.open(`/walks/${before.id}?where=dur>2`);
  await button(page, "Edit this view").click();
  await page.getByLabel("Name").fill("one");
  await button(page, "Save").click();
  expect(await page.getByRole("alert").innerText()).toContain("“One” is saved already");
  expect(await views()).toEqual(saved);
  await button(page, "Replace it").click();
  await eventually(views).toMatchObject([{ name: "one", where: ["dur>2"] }]);
});

test("a row, a bar, a period and a page on the map each lead to their hits", async () => {
  const page = await app.open(`/walks/${before.id}`, { colorScheme: "dark" });
  await button(page, "/shop/item").click();
  await eventually(() => column(page, 1)).toEqual(["/shop/item?id=2", "/shop/item?id=1"]);
  await button(page, "/shop/item?id=2").click();
  expect(await page.getByRole("dialog", { name: "Hit 3" }).innerText()).toMatch(
    /Redirected to\s+\/shop\/item\?id=3/,
  );
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press("Escape");

  for (const [chart, text, path] of [
    ["Hits by time taken", "1 s to 1.5 s: 1 hit, 0 failed", "POST /shop/cart"],
    ["Timeline", "10:00:04: 1 hit, 1 failed", MARKUP],
  ]) {
    await page.goBack();
    await eventually(() => page.locator("dd").first().innerText()).toBe("5");
    const slider = page.getByRole("slider", { name: chart });
    await slider.press("End");
    expect(await slider.getAttribute("aria-valuetext")).toContain(text);
    await slider.press("Enter");
    await eventually(() => column(page, 1)).toEqual([path]);
  }

  await page.goBack();
  await page.getByRole("navigation", { name: "This walk" }).getByRole("link", { name: "Map" }).click();
  await mapOf(page, 4);
  expect(await page.getByRole("list", { name: "Legend" }).innerText()).toMatch(/Under 50 ms.*Broken/s);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.locator("canvas").scrollIntoViewIfNeeded();
  const { x, y } = await spotOf(page, 2);
  await page.mouse.click(x, y);
  await button(page, "Its hits").click();
  await eventually(() => column(page, 1)).toEqual(["POST /shop/cart"]);
});

test("two walks stand side by side, the largest change first, also on a phone", async () => {
  const page = await app.open(`/walks/${before.id}`, { viewport: { width: 390, height: 760 } });
  await field(page, "Compare with").selectOption({ label: "After" });
  await eventually(() => column(page, 2)).toEqual(["2.00 s slower", "none", "none", "none", "only in B"]);
  expect(await page.getByRole("region", { name: "A", exact: true }).innerText()).toMatch(
    /Before.*Maximum\s+1\.00 s/s,
  );
  expect(await page.getByRole("region", { name: "B", exact: true }).innerText()).toMatch(
    /After.*Maximum\s+3\.00 s/s,
  );
  expect(await page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  expect(await accessibilityFaults(page)).toEqual([]);

  await button(page, "/new").click();
  await page.getByRole("heading", { level: 1, name: "After" }).waitFor();
  await eventually(() => column(page, 1)).toEqual(["/new"]);
});

test("a long walk's rows are fetched as its tables scroll, and a comparison is sorted across its pages", async () => {
  const hits = Array.from({ length: 2500 }, (_, n) => ({ path: `/p${n}`, dur: 3 - n / 1000 }));
  const [long, longer] = [await upload("Long", hits), await upload("Longer", hits)];
  const page = await app.open(`/walks/${long.id}?tab=hits`);
  await button(page, "/p0").press("End");
  await eventually(async () => (await column(page, 1)).at(-1)).toBe("/p2499");
  expect(await page.locator("tr:focus-within").getAttribute("aria-rowindex")).toBe("2501");
  await button(page, "Took").click();
  await eventually(async () => (await column(page, 1))[0]).toBe("/p2499");

  await page.goto(`${app.server.origin}/walks/${long.id}?with=${longer.id}`);
  await eventually(() => page.getByRole("table").getAttribute("aria-rowcount")).toBe("2501");
  await button(page, "Median A").click();
  await eventually(async () => (await column(page, 1))[0]).toBe("/p0");
  await button(page, "Median A").click();
  await eventually(async () => (await column(page, 1))[0]).toBe("/p2499");
});

test.each([
  ["После релиза", "После-релиза.csv"],
  ["リリース後: v2.1/β", "リリース後-v2.1-β.csv"],
  ["🚀 ?", "walk.csv"],
])("a walk named %s is exported as %s", async (name, file) => {
  const { id } = await upload(encodeURIComponent(name), walkWith(1));
  const page = await app.open(`/walks/${id}`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe(file);
});

test("a view cannot take a built-in view's name, and a namesake from a program is told apart", async () => {
  await app.server.json("/api/walks/views", { json: { name: "Redirects", where: ["dur>7"] } });
  const page = await app.open(`/walks/${before.id}?where=dur>5`);
  await button(page, "Save this view").click();
  await page.getByLabel("Name").fill(" slowest  PAGES");
  await button(page, "Save").click();
  expect(await page.getByRole("alert").innerText()).toContain("“Slowest pages” is a built-in view");
  const names = await page.locator("option").allTextContents();
  expect(names.filter((name) => /^(slowest +pages|redirects)/i.test(name))).toEqual([
    "Slowest pages",
    "Redirects",
    "Redirects (saved)",
  ]);
});

test("the summary's columns reverse, and a view keeps that order", async () => {
  const page = await app.open(`/walks/${before.id}`);
  const rowsAre = (rows) => eventually(() => column(page, 1)).toEqual(rows);
  const byName = ["/", MARKUP, "/shop/cart", "/shop/item"];
  const quickestFirst = ["/", MARKUP, "/shop/item", "/shop/cart"];
  await button(page, "Mean").click();
  await rowsAre(quickestFirst);
  expect(await page.locator("[aria-sort=ascending]").innerText()).toContain("Mean");
  await button(page, "Save this view").click();
  await page.getByLabel("Name").fill("Quickest");
  await button(page, "Save").click();
  await button(page, "Edit this view").waitFor();

  await page.locator("th button").first().click();
  await rowsAre(byName);
  await page.locator("th button").first().click();
  await rowsAre(byName.toReversed());
  await field(page, "View").selectOption({ label: "Slowest pages" });
  await rowsAre(quickestFirst.toReversed());
  await field(page, "View").selectOption({ label: "Quickest" });
  await rowsAre(quickestFirst);
});

test("a map that no hit passes says so", async () => {
  const page = await app.open(`/walks/${before.id}?tab=map&where=dur>100`);
  await page.getByRole("region", { name: "Map" }).getByText("No hit passes these filters").waitFor();
});

test("a walk that is deleted elsewhere leaves its screen, and a comparison with it says so", async () => {
  const { id } = await upload("Doomed", walkWith(2));
  const [own, list] = [await app.open(`/walks/${id}`), await app.open("/walks")];
  const page = await app.open(`/walks/${before.id}?with=${id}`);
  await page.getByRole("table", { name: "Comparison" }).waitFor();
  await list.getByRole("link", { name: "Doomed", exact: true }).waitFor();
  await app.server.call(`/api/walks/${id}`, { method: "DELETE" });

  expect(await own.getByRole("alert").innerText()).toContain("There is no such walk");
  await list.getByRole("link", { name: "Doomed", exact: true }).waitFor({ state: "detached" });
  await page.getByText("The walk to compare with cannot be shown").waitFor();
  await page.reload();
  await page.getByRole("link", { name: "Stop comparing" }).click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await page.getByRole("table", { name: "Summary" }).waitFor();
});

test.each([
  ["shop.test:8080", "http://shop.test:8080/"],
  ["shop.test:443", "https://shop.test/"],
  ["https://shop.test", "https://shop.test/"],
])("a hit on the host %s links to %s", async (host, href) => {
  const { id } = await upload(`Hosted&host=${host}`, [{ path: "/" }]);
  const page = await app.open(`/walks/${id}?tab=hits`);
  await button(page, "/").click();
  expect(await page.getByRole("dialog").getByRole("link").getAttribute("href")).toBe(href);
});
