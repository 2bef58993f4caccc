// Whether the map can be got at: by keyboard, and on a phone's small screen.

import { expect, test } from "vitest";
import { button, eventually, mapOf, panelText, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { page as html, serveSite } from "../support/site.ts";

const app = useApp();
const PATHS = Array.from({ length: 12 }, (_, n) => `/p${n}`);
const focused = (page) => page.locator(":focus").innerText();
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** Each of its pages links to a dead one. */
function faultySite() {
  const pages = PATHS.map((path) => [path, html(`Page ${path}`, "/gone", "/gone")]);
  return serveSite({ "/": html("Home", ...PATHS), ...Object.fromEntries(pages) });
}

test("the focus follows a search result to its report, and a longer list to its first new row", async () => {
  const page = await app.open(`/visual/${(await faultySite()).url}`);
  await mapOf(page, 14);
  await button(page, "Hide the panel").click();
  await page.keyboard.press("/");
  await page.keyboard.type("home");
  await page.keyboard.press("Enter");
  await eventually(() => focused(page)).toBe("Page");

  await button(page, /^Links out/).click();
  await button(page, "Show 6 more").press("Enter");
  await eventually(() => focused(page)).toContain("/p6");
  await page.keyboard.press("Tab");
  expect(await focused(page)).toContain("/p7");
});

test("a cause's row, its chip and the dead page's report count the same pages", async () => {
  const page = await app.open(`/visual/${(await faultySite()).url}#panel=findings`);
  await mapOf(page, 14);
  await button(page, /404 Not Found \/gone 12 pages/).click();
  await page.locator("strong", { hasText: "12 of 14 pages" }).waitFor();
  await page.getByLabel("Search pages").fill("gone");
  await page.keyboard.press("Enter");
  await eventually(() => panelText(page)).toContain("linked from 12 pages");
});

test("a phone that is held sideways shows the map between its bars and notices, and the panel beside it", async () => {
  const page = await app.open(`/visual/${(await faultySite()).url}?maxPages=5`, phone(750, 342));
  await mapOf(page, 5);
  await page.getByText("Stopped at the limit").waitFor();
  const rowsOfMap = () =>
    page.locator("canvas").evaluate((canvas) => {
      const x = canvas.clientWidth / 2;
      return Array.from({ length: innerHeight }).filter((_, y) => document.elementFromPoint(x, y) === canvas)
        .length;
    });
  expect(await rowsOfMap()).toBeGreaterThan(342 / 2);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, "Show the panel").click();
  expect((await page.getByRole("tabpanel").boundingBox()).height).toBeGreaterThan(342 / 2);
  expect(await rowsOfMap()).toBeGreaterThan(342 / 3);

  await button(page, "Show the legend").click();
  await page.getByRole("list", { name: "Legend" }).waitFor();
  await button(page, "How to go further").click();
  await page.getByRole("link", { name: /^Map up to/ }).click();
  await mapOf(page, 14);
});

test("an upright phone shows the whole of a short address", async () => {
  const page = await app.open(`/visual/${(await faultySite()).url}`, phone(360, 700));
  await mapOf(page, 14);
  const address = page.getByRole("banner").getByText(/^127\.0\.0\.1:\d+$/);
  expect(
    await address.evaluate((span) => [span.clientWidth > 0, span.scrollWidth - span.clientWidth]),
  ).toEqual([true, 0]);
  expect((await page.getByRole("banner").boundingBox()).height).toBeLessThan(110);
});
