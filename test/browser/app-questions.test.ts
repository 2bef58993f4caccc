import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import {
  button,
  column,
  DEMO_PAGES,
  distance,
  dropFile,
  eventually,
  exported,
  mapOf,
  panelText,
  settled,
  spotOf,
  useApp,
  useDemoGraph,
} from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { folder } from "../support/cli.ts";
import { page as html, serveSite } from "../support/site.ts";

const app = useApp();
const { idOf, graph } = useDemoGraph(app);
const marked = (page) => page.getByRole("region", { name: "Map" }).getByRole("status").innerText();
const legend = async (page) =>
  (await page.getByRole("list", { name: "Legend" }).innerText()).replace(/\s+/g, " ");
const part = (page, title) =>
  page.locator("aside section", { has: page.getByRole("heading", { name: title, exact: true }) });

async function clickNode(page, path) {
  const { x, y } = await spotOf(page, idOf(path));
  await page.mouse.click(x, y);
}

describe("the questions of a site's keeper", () => {
  test("where is that page?", async () => {
    const page = await app.openDemo();
    const before = await spotOf(page, idOf("/visit/cafe"));
    await page.keyboard.press("/");
    await page.keyboard.type("fern");
    await eventually(() => marked(page)).toBe(`7 of ${DEMO_PAGES} pages`);
    await page.getByRole("combobox", { name: "Search pages" }).fill("CAFE");
    await page.getByRole("option", { name: "Café" }).waitFor();
    await page.keyboard.press("Enter");
    await eventually(() => panelText(page)).toMatch(/^Café .*\/visit\/cafe Status 200 OK/);
    await settled(page);
    const after = await spotOf(page, idOf("/visit/cafe"));
    const box = await page.locator("canvas").boundingBox();
    expect(distance(after, { x: box.x + box.width / 2, y: box.y + box.height / 2 })).toBeLessThan(40);
    expect(after.radius).toBeGreaterThan(before.radius);
  });

  test("what is broken, and where do I fix it?", async () => {
    const page = await app.openDemo();
    await page.getByRole("tab", { name: "Findings" }).click();
    await button(page, /404 Not Found \/shop\/delivery 20 pages in a template/).click();
    expect(await marked(page)).toBe(`20 of ${DEMO_PAGES} pages`);
    expect(await panelText(page)).toContain("/shop/tools/ “Delivery and returns” line 17");
    await button(page, /^Show \d+ more/).click();
    const scrolled = () => page.getByRole("tabpanel").evaluate(({ scrollTop }) => scrollTop);
    await page.getByRole("tabpanel").evaluate((panel) => panel.scrollTo(0, 40));
    await button(page, /^\/shop\/tools\/ /).hover();
    const place = await scrolled();
    await button(page, /^\/shop\/tools\/ /).click();
    await eventually(() => panelText(page)).toContain("On line 17, “Delivery and returns” → /shop/delivery");
    await page.getByRole("tab", { name: "Findings" }).click();
    await eventually(scrolled).toBe(place);
    expect(place).toBeGreaterThan(0);
    expect(await button(page, /^Show \d+ more/).count()).toBe(0);
  });

  test("how does a visitor get here?", async () => {
    const page = await app.openDemo();
    const { x, y } = await spotOf(page, idOf("/plants/ferns/tree-fern"));
    await page.mouse.move(x, y);
    expect(await page.getByRole("tooltip").innerText()).toMatch(/Tree fern.*\d+ in, \d+ out/s);
    await page.mouse.click(x, y);
    const steps = part(page, "Click path").getByRole("listitem");
    await eventually(() => steps.allInnerTexts()).toEqual([
      "Larkfield Gardens",
      "Plants",
      "Ferns",
      "Tree fern",
    ]);
    await button(page, /^Links in/).click();
    expect(await part(page, "Links").innerText()).toContain("Maidenhair");
  });

  test("what makes this page heavy?", async () => {
    const page = await app.openDemo("#page=/shop/tools/dibber&panel=page");
    const weight = part(page, "Weight");
    const text = (await weight.innerText()).replace(/\s+/g, " ");
    expect(text).toMatch(
      /^Weight \d+ kB Scripts \(2\) 335 kB \/assets\/basket.js 311 kB 200 Shared with 19 pages/,
    );
    expect(text).toMatch(/Images \(2\).*Stylesheets \(1\)/);
    await button(page, "Shared with 19 pages").click();
    expect(await marked(page)).toBe(`20 of ${DEMO_PAGES} pages`);
    expect(await weight.innerText()).toContain("Meadow mix");
  });

  test("what is too deep, slow, orphaned or a dead end?", async () => {
    const page = await app.openDemo("#table=1");
    await button(page, "Filter").click();
    await page.getByRole("checkbox", { name: "Orphans" }).check();
    expect(await column(page, 2)).toEqual(["/lantern-festival"]);
    await page.getByRole("checkbox", { name: "Orphans" }).uncheck();
    await page.getByLabel("Limit in clicks", { exact: true }).fill("4");
    expect(await column(page, 2)).toEqual(["/learn/hedge-laying"]);
    await page.getByRole("checkbox", { name: "Deeper than" }).uncheck();
    await page.getByLabel("Limit in ms").fill("1050");
    expect(await column(page, 2)).toContain("/shop/gifts/gift-membership");

    await page.getByLabel("Colour").selectOption("Response time");
    expect(await legend(page)).toContain("Over 1 s");
    await page.getByLabel("Colour").selectOption("Section");
    expect(await legend(page)).toContain("Plants");
    const palmHouse = idOf("/gardens/palm-house");
    const share = async () => (await spotOf(page, palmHouse)).radius / (await spotOf(page, 0)).radius;
    await settled(page);
    const bySize = await share();
    await page.getByRole("combobox", { name: "Size" }).selectOption("Total weight");
    await eventually(share).toBeGreaterThan(1.2 * bySize);

    const site = await serveSite({
      "/": html("Home", "/end", "/on"),
      "/end": html("End"),
      "/on": html("On", "/"),
    });
    await page.goto(`${app.server.origin}/visual/${site.url}#table=1&filter=dead-end`);
    await mapOf(page, 3);
    await eventually(() => column(page, 2)).toEqual(["/end"]);
  });

  test("what is in this section?", async () => {
    const page = await app.openDemo();
    const [inside, outside] = [idOf("/plants/ferns/tree-fern"), idOf("/visit/cafe")];
    await clickNode(page, "/plants/ferns/");
    await button(page, "Fold").click();
    await eventually(() => spotOf(page, inside)).toBeNull();
    await button(page, "Unfold").click();
    await eventually(() => spotOf(page, inside)).not.toBeNull();

    await button(page, "Focus").click();
    await eventually(() => spotOf(page, outside)).toBeNull();
    expect(await marked(page)).toBe(`7 of ${DEMO_PAGES} pages`);
    await page.goBack();
    await eventually(() => spotOf(page, outside)).not.toBeNull();

    await button(page, "Crawl from here").click();
    await mapOf(page, 7);
    expect(page.url()).toContain("/plants/ferns/?maxPages=300");
  });

  test("what changed?", async () => {
    const site = await serveSite({
      "/": html("Home", "/a", "/b"),
      "/a": html("Apples"),
      "/b": html("Beans"),
    });
    const page = await app.open(`/visual/${site.url}`);
    await mapOf(page, 3);
    const earlier = await exported(page, "JSON");

    Object.assign(site.routes, {
      "/": html("Home", "/a", "/c", "/d"),
      "/a": { status: 404 },
      "/c": html("Corn"),
      "/d": html("Dill"),
    });
    const changes =
      /Newly broken 1 \/a 200 → 404 Added 2 Corn Dill Removed 1 Beans Pages with changed text 1 Home 2 words more New findings 1/;
    await button(page, "Crawl again").click();
    await mapOf(page, 4);
    await eventually(() => panelText(page)).toMatch(changes);
    expect(await legend(page)).toContain("Added Changed Removed");
    expect(await accessibilityFaults(page)).toEqual([]);

    await button(page, "Stop comparing").click();
    expect(await legend(page)).not.toContain("Added");
    await page.locator("input[type=file]").setInputFiles(earlier.path);
    await eventually(() => panelText(page)).toMatch(changes);

    await button(page, "Stop comparing").click();
    await dropFile(page, earlier.name, earlier.bytes, "[data-compare]");
    await eventually(() => panelText(page)).toMatch(changes);
  });

  test("what changed since the last time, also after a reload, and which way round?", async () => {
    const site = await serveSite({ "/": html("Home", "/a"), "/a": html("Apples"), "/b": html("Beans") });
    const page = await app.open(`/visual/${site.url}`);
    await mapOf(page, 2);
    const first = await exported(page, "JSON");
    site.routes["/"] = html("Home", "/a", "/b");
    await button(page, "Crawl again").click();
    await eventually(() => panelText(page)).toMatch(/Added 1 Beans/);

    site.routes["/"] = html("Home", "/a");
    await page.locator("aside").getByText("Summary").click();
    await button(page, "Crawl again").click();
    await eventually(() => panelText(page)).toMatch(/Removed 1 Beans/);
    await page.reload();
    await eventually(() => panelText(page)).toMatch(/Removed 1 Beans/);

    const newer = JSON.parse(first.bytes);
    newer.graph.startedAt = new Date(Date.now() + 60_000).toISOString();
    await dropFile(page, first.name, first.bytes);
    await page.waitForURL(/file=/);
    await dropFile(page, "newer.json", JSON.stringify(newer), "[data-compare]");
    await eventually(() => panelText(page)).toContain("every change reads backwards");
  });

  test("can I have it as a list?", async () => {
    const page = await app.openDemo();
    await button(page, "Table").click();
    await button(page, "Weight").click();
    expect((await column(page, 1)).slice(0, 2)).toEqual(["Palm house", "Audio trail"]);
    expect(await page.getByRole("row").count()).toBeLessThan(40);

    await page.getByRole("table").getByRole("button", { name: "Palm house" }).focus();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await eventually(() => panelText(page)).toMatch(/^Audio trail/);
    expect(await page.locator(":focus").getAttribute("role")).toBe("tabpanel");
    await page.keyboard.press("Escape");
    await eventually(() => page.locator("tr:focus-within").innerText()).toContain("Audio trail");
    expect(await panelText(page)).toMatch(/^Audio trail/);
    expect(await page.locator("table button:not([tabindex='-1'])").count()).toBe(1);
    for (const key of ["Home", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
    await eventually(() => page.locator("th:nth-child(2) :focus").count()).toBe(1);
    await page.keyboard.press("End");
    expect(await page.locator("tr:focus-within").getAttribute("aria-rowindex")).toBe(String(DEMO_PAGES + 1));

    await button(page, "Fit the whole map").click();
    await settled(page);
    await clickNode(page, "/gardens/palm-house");
    expect(await page.locator("tr[aria-current=true]").innerText()).toContain("Palm house");
  });

  test("can I show someone the address?", async () => {
    const page = await app.openDemo();
    await clickNode(page, "/journal/");
    await page.getByLabel("Colour").selectOption("Status");
    await button(page, "Zoom in").click();
    await eventually(() => page.url()).toContain("at=");
    await settled(page);

    const theirs = await app.newPage();
    await theirs.goto(page.url());
    await mapOf(theirs, DEMO_PAGES);
    await eventually(() => panelText(theirs)).toMatch(/^Journal/);
    expect(await legend(theirs)).toMatch(/^Status/);
    expect(distance(await spotOf(theirs, 5), await spotOf(page, 5))).toBeLessThan(2);
  });

  test("can I show someone a file?", async () => {
    const page = await app.openDemo();
    expect((await exported(page, "PNG")).bytes.subarray(1, 4).toString()).toBe("PNG");
    expect(String((await exported(page, "SVG")).bytes)).toContain(`data-url="${app.demo}visit/cafe"`);
    expect(JSON.parse((await exported(page, "JSON")).bytes)).toEqual(graph());
    expect(parse((await exported(page, "CSV")).bytes, { columns: true })).toHaveLength(DEMO_PAGES);

    const { name, path } = await exported(page, "HTML");
    const file = join(folder(), name);
    copyFileSync(path, file);
    const offline = await app.newPage({ offline: true });
    await offline.goto(pathToFileURL(file).href);
    await mapOf(offline, DEMO_PAGES);
    await clickNode(offline, "/visit/cafe");
    await eventually(() => panelText(offline)).toMatch(/^Café/);
    expect(await accessibilityFaults(offline)).toEqual([]);
  });
});
