import { expect, test } from "vitest";
import { button, eventually, mapOf, panelText, settled, spotOf, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { chromiumPath } from "../support/browser/chromium.ts";
import { serveSite } from "../support/site.ts";

process.env.SITELUME_BROWSER = chromiumPath();

const app = useApp();
const BLUE_PAGE = `<!doctype html><title>Blue</title><body style="background: #00f">
  <h1>Tea</h1><p>Write &lt;img src=x&gt; here.</p><b>12.50</b>`;

test("a plain map with empty pages offers to run their scripts, and then says which needed them", async () => {
  const page = await app.open(`/visual/${app.demo}plants/finder?render=never&scope=prefix`);
  await page.getByRole("link", { name: "Run the scripts" }).click();
  await mapOf(page, 4);
  await button(page, /^Pages that need scripts/).waitFor();
  expect(await panelText(page)).toMatch(/The crawl is complete.*Pages that need scripts 4/);

  const visitor = await app.newPage();
  await visitor.goto(`${app.server.origin}/visual/${app.demo}plants/finder?scope=prefix`);
  await visitor.getByText("Sign in to run them.").waitFor();
  expect(await panelText(visitor)).toContain("1 page is empty without scripts");
});

test("Crawl from here starts at an app's route, and not at its document", async () => {
  const site = await serveSite({
    "/": `<!doctype html><body><div id="app"></div><script>document.title = location.hash ? "Product" : "Shop";
      app.innerHTML = "<h1>" + document.title + '</h1><a href="#/">Shop</a> <a href="#/p/3">Product</a>';</script>`,
  });
  const page = await app.open(`/visual/${site.url}?render=auto#panel=page&page=/%23/p/3`);
  await mapOf(page, 2);
  await button(page, "Crawl from here").click();
  await eventually(() => panelText(page)).toMatch(/^Product \S+\/#\/p\/3 .*Pages 2/);
});

test.each(["an instant crawl", "a job"])(
  "the map and the report of %s show a page's screenshot and text",
  async (kind) => {
    const { url } = await serveSite({ "/": BLUE_PAGE });
    const options = { thumbnails: "true", content: "markdown", field: "price=b" };
    const job = kind === "a job" && (await app.server.json("/api/crawls", { json: { url, ...options } }));
    const page = await app.open(job ? `/jobs/${job.id}` : `/visual/${url}?${new URLSearchParams(options)}`);
    await mapOf(page, 1);
    await page.locator("canvas").evaluate((canvas) => canvas.map.zoomBy(4));
    await settled(page);
    const isBlueAtCorner = (canvas) => {
      const { x, y, radius } = canvas.map.positionOf(0);
      const [red, , blue] = canvas
        .getContext("2d")
        .getImageData(x + 0.75 * radius, y + 0.4 * radius, 1, 1).data;
      return red < 30 && blue > 220;
    };
    await eventually(() => page.locator("canvas").evaluate(isBlueAtCorner)).toBe(true);

    const { x, y } = await spotOf(page, 0);
    await page.mouse.click(x, y);
    await eventually(() => panelText(page)).toMatch(
      /price 1 12\.50 Main text Markdown Copy # Tea Write \\<img src=x> here/i,
    );
    await eventually(() =>
      page
        .getByRole("tabpanel")
        .locator("img")
        .evaluate((img) => img.naturalWidth),
    ).toBe(320);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.keyboard.press("t");
    await page.getByRole("columnheader", { name: "price" }).waitFor();
    await page.getByRole("cell", { name: "12.50" }).waitFor();
  },
);

test("the map says which pages lacked their data, and what a page did without", async () => {
  const script = (html, path) => `<title>Shop</title><main></main><script>
    document.querySelector("main").innerHTML = '${html}'; fetch("${path}").then(() => {})</script>`;
  const { url } = await serveSite({
    "/": script('<a href="/list">List</a>', "/api/me"),
    "/list": script("", "/api/list"),
    "/api/me": { status: 401 },
    "/api/list": { status: 403 },
  });
  const page = await app.open(`/visual/${url}`);
  await mapOf(page, 2);
  await eventually(() => panelText(page)).toContain("1 page is empty without the data that scripts ask for");
  await settled(page);
  const { x, y } = await spotOf(page, 0);
  await page.mouse.click(x, y);
  await eventually(() => panelText(page)).toContain(`Its request for ${url}api/me got 401 Unauthorized.`);
});
