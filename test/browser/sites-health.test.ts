import { describe, expect, test } from "vitest";
import { button, eventually, settled, spotOf, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { confirm, downloaded, link, rowNames, texts, toastSays } from "../support/browser/dashboard-app.ts";
import { dashboard } from "../support/dashboard.ts";
import { page as html, serveSite } from "../support/site.ts";

const SLOW = { timeout: 240_000 };

const app = useApp();
const api = () => dashboard(app.server);
const figure = (page, label) => page.locator(`dt:text-is("${label}") + dd`).innerText();

describe("the demo", () => {
  test("fills an empty dashboard, and its grades arrive without a reload, worst first", SLOW, async () => {
    const page = await app.open("/sites");
    await button(page, "Fill with the demo site").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Fill with the demo site").click();
    await page.getByText("7 graded").waitFor({ timeout: SLOW.timeout });
    const scores = (await api().items("")).map(({ normalised }) => normalised).sort((a, b) => a - b);
    await eventually(async () => (await texts(page.locator("tbody td:nth-child(3)"))).map(Number)).toEqual(
      scores,
    );
  });

  test("leads from an owner to what they must fix, and on to one page", async () => {
    const page = await app.open("/sites?by=owner", { permissions: ["clipboard-read", "clipboard-write"] });
    await link(page.getByRole("row", { name: /^Retail/ }), "To fix").click();
    await page.getByRole("heading", { name: "To fix for Retail" }).waitFor();
    await page.locator("summary", { hasText: "Broken links and resources" }).click();
    await button(page, "Copy as a ticket").click();
    await toastSays(page, "Copied the ticket");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^## Broken links and resources on /,
    );

    await link(page, "All 20 pages").click();
    await eventually(async () => (await rowNames(page)).length).toBe(20);
    await link(page, "/shop/tools/dibber").click();
    await page.reload();
    const dialog = page.getByRole("dialog", { name: /^Dibber/ });
    await eventually(() => dialog.innerText()).toContain("/shop/delivery: 404 Not Found");
    await page.keyboard.press("Escape");
    await eventually(() => page.url()).not.toContain("open=");
  });

  test("has a map coloured by health, on which a page can be opened", async () => {
    const { nodes } = await api().json("/1/scans/latest/graph");
    const page = await app.open("/sites/1/map?category=links");
    await settled(page);
    expect((await texts(page.getByLabel("Legend")))[0]).toMatch(/^Links ● 90 to 100.*● Under 70/);
    const { x, y } = await spotOf(page, nodes.find(({ url }) => url.endsWith("/shop/")).id);
    await page.mouse.click(x, y);
    await link(page, "What it fails").click();
    await page.getByRole("dialog", { name: /^Shop/ }).getByText("Broken links and resources").waitFor();
    await page.keyboard.press("Escape");
    await link(page, "Open in the explorer").click();
    await link(page, "Back to its grades").waitFor();
  });

  /** An address, what shows that it has loaded, and what to press there. */
  const SCREENS = [
    ["", "tbody tr"],
    ["?by=tag", "tbody tr"],
    ["?q=nothing", "text=No site matches", "button:has-text('Paste a list')"],
    ["/fixes?owner=Retail", "summary", "summary"],
    ["/findings", "summary", "summary"],
    ["/audits", "tbody tr"],
    ["/audits", "tbody tr", "button:has-text('New search')"],
    ["/audits/1", "mark"],
    ["/audits/1?by=site", "tbody tr"],
    ["/queue", "text=No scan is running"],
    ["/offers", "text=Nothing on offer"],
    ["/profiles", "dl"],
    ["/profiles", "dl", "button:has-text('Make a copy')"],
    ["/settings", "text=No alerts yet"],
    ["/settings", "text=No alerts yet", "button:has-text('Restore')"],
    ["/2", "summary"],
    ["/2", "summary", "button:has-text('Edit')"],
    ["/2/pages", "tbody tr"],
    ["/2/pages", "tbody tr", "tbody a"],
    ["/2/map", "canvas"],
    ["/2/history", "figure"],
    ["/999", "role=alert"],
  ];

  test("fits a phone, and passes axe-core in both themes, on every screen", SLOW, async () => {
    const page = await app.open("/sites");
    await page.locator("h1").waitFor();
    for (const [path, ready, press] of SCREENS) {
      await page.goto(`${app.server.origin}/sites${path}`);
      await page.locator(ready).first().waitFor();
      // A dialog hides the screen behind it from axe-core, so those screens are listed without one too.
      if (press) await page.locator(press).first().click();
      await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        expect(await accessibilityFaults(page), `${path}, ${colorScheme}`).toEqual([]);
      }
      await page.setViewportSize({ width: 360, height: 740 });
      await eventually(() => page.locator("main").evaluate((main) => main.scrollWidth)).toBe(360);
      await page.setViewportSize({ width: 1280, height: 800 });
    }
  });
});

test("a scan shows which findings are new, standing and mended, and adds to the history", async () => {
  const site = await serveSite({ "/": html("Home", "/old", "/still") });
  const { id } = await api().add({ url: site.url });
  await api().scan(id);
  site.routes["/"] = html("Home", "/still", "/fresh");
  const page = await app.open(`/sites/${id}`);
  await button(page, "Scan now").click();
  await link(page, "1 mended").click();
  const findings = () => texts(page.locator("summary strong"));
  await eventually(findings).toEqual(["/old"]);
  await link(page, "Standing").click();
  // The home page also fails eight rules about pages, in both scans.
  await eventually(findings).toEqual(["/still", ...Array(8).fill("/")]);
  await link(page, "New").click();
  await eventually(findings).toEqual(["/fresh"]);
  await page.locator("summary").click();
  await page.getByText("Suspect, after 1 check").waitFor();
  expect(await texts(page.locator(".finding"))).toEqual([
    `${site.url}fresh 404 Not Found Linked from 1 place / “to /fresh” line 3`,
  ]);

  await link(page, "History").click();
  await eventually(async () => (await rowNames(page)).length).toBe(2);
  await page.locator("tbody a").last().click();
  await page.locator("summary", { hasText: "Broken links" }).click();
  await page.getByRole("region", { name: "Causes" }).getByText("/old", { exact: true }).waitFor();
});

test("a saved search lists its pages with snippets, and counts down to zero", async () => {
  const site = await serveSite({
    "/": `${html("Home", "/about")}<p>Welcome to Acme (UK).`,
    "/about": `${html("About")}<p>&lt;b&gt;ACME (uk) since 1950`,
  });
  const { id } = await api().add({ url: site.url, owner: "Brand" });
  const page = await app.open("/sites/audits");
  await button(page, "New search").click();
  await page.getByLabel("Find").fill("Acme (UK");
  await page.getByLabel(/^As/).selectOption("Regular expression");
  await page.getByLabel(/^Owner/).selectOption("Brand");
  await page.getByLabel("Save it").check();
  await confirm(page, "Search");
  await page.getByRole("alert").waitFor();
  await page.getByLabel(/^As/).selectOption("Text");
  await confirm(page, "Search");

  await eventually(() => texts(page.locator("mark"))).toEqual(["Acme (UK", "ACME (uk"]);
  expect((await texts(page.locator("tbody tr")))[1]).toContain("<b>ACME (uk) since 1950");
  await eventually(() => figure(page, "Pages found")).toBe("2");
  expect(String(await downloaded(page, "CSV"))).toContain("Welcome to Acme (UK).");

  site.routes["/about"] = html("About");
  await api().scan(id);
  await page.reload();
  expect(await figure(page, "Pages found")).toBe("1");
  site.routes["/"] = html("Home", "/about");
  await button(page, "Search again").click();
  await page.getByText("No page matches").waitFor();
  expect(await figure(page, "Pages found")).toBe("0");
});

test("a map's legend shows pages that were not visited as rings, not as the crosses of broken ones", async () => {
  const site = await serveSite({ "/": html("Home", "/a", "/b", "/c"), "*": html("Page") });
  const { id } = await api().add({ url: site.url, options: { maxPages: 2 } });
  await api().scan(id);
  const page = await app.open(`/sites/${id}/map`);
  await eventually(async () => (await texts(page.getByLabel("Legend")))[0]).toContain("○ Not visited");
});
