import { expect, test } from "vitest";
import { button, eventually, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { confirm, link, texts, toastSays } from "../support/browser/dashboard-app.ts";
import { dashboard } from "../support/dashboard.ts";
import { blog } from "../support/faulty-blog.ts";
import { serveSite } from "../support/site.ts";

const app = useApp();
const line = (page, hasText) => page.locator("summary", { hasText });
const lines = (page) => texts(page.locator("summary"));
const causes = (page) => page.getByRole("region", { name: "Causes" });

async function scannedBlog() {
  const api = dashboard(app.server);
  const { id } = await api.add({ url: (await serveSite(blog())).url, name: "Blog" });
  return { api, id, report: await api.scan(id) };
}

test("To fix leads from a rule to its causes, and on to their findings, which can be searched", async () => {
  const { id, report } = await scannedBlog();
  const { items, template } = report.checks.find((check) => check.id === "broken").causes;
  const page = await app.open("/sites/fixes?category=links");
  await line(page, "21 of 21 pages · 4 causes").click();
  expect((await lines(causes(page))).slice(0, 2)).toEqual([
    `/imprint 21 pages · in a template · 404 Not Found +${items[0].gain.toFixed(1)}`,
    `/feed 21 pages · in a template · 404 Not Found +${items[1].gain.toFixed(1)}`,
  ]);
  expect(await causes(page).innerText()).toContain(`give +${template.gain.toFixed(1)} together`);

  await line(causes(page), "6 broken URLs under one folder").click();
  expect(await accessibilityFaults(page)).toEqual([]);
  await link(page, "Show in Findings").click();
  await eventually(() => lines(page)).toEqual(
    Array(6).fill(expect.stringMatching(/\/old\/\d 1 page · Broken/)),
  );
  await link(page, "All of this kind").click();
  await page.getByLabel("Search findings").fill("IMPRINT");
  await eventually(() => lines(page)).toEqual([expect.stringContaining("/imprint 21 pages · Broken link")]);

  await page.goto(`${app.server.origin}/sites/findings?q=blog`);
  await page.getByLabel("Search addresses").fill("typo");
  await eventually(() => lines(page)).toEqual([expect.stringContaining("/typo Blog · 1 page")]);
  await dashboard(app.server).call(`/${id}`, { method: "DELETE" });
});

test("a finding is set aside until a day where the user is, and is brought back from its own list", async () => {
  const { api, id } = await scannedBlog();
  const page = await app.open(`/sites/${id}/findings?kind=broken`, {
    timezoneId: "Asia/Tokyo",
    locale: "en-GB",
  });
  await page.setViewportSize({ width: 360, height: 740 });
  await line(page, "/typo").click();
  await button(page, "Set aside").click();
  await page.getByLabel("Reason").fill("<b>Bob</b> mends it");
  await page.getByLabel("How long").selectOption("Until a date");
  await page.getByLabel("Comes back on").fill("2099-03-01");
  expect(await accessibilityFaults(page)).toEqual([]);
  await confirm(page, "Set aside");
  await toastSays(page, "That takes 1 finding off the list");
  await line(page, "/typo").waitFor({ state: "detached" });
  expect(await api.items(`/${id}/set-aside`)).toMatchObject([{ until: "2099-02-28T15:00:00.000Z" }]);

  await link(page, "Set aside").click();
  await eventually(() => lines(page)).toEqual([
    "Broken link: /typo 1 finding · <b>Bob</b> mends it Until 1 Mar 2099",
  ]);
  await line(page, "/typo").click();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(360);
  await button(page, "Change").click();
  expect(await page.getByLabel("Comes back on").inputValue()).toBe("2099-03-01");
  await page.getByLabel("How long").selectOption("For good");
  await confirm(page, "Save");
  await line(page, "For good").waitFor();

  await link(page, "Show 1 finding").click();
  await line(page, "/typo").filter({ hasText: "404" }).waitFor();
  await link(page, "All that is set aside").click();
  await line(page, "For good").click();
  await button(page, "Bring back").click();
  await page.getByText("Nothing is set aside").waitFor();
  await link(page, "Standing").click();
  await line(page, "/typo").waitFor();
});

test("a cause, and a rule under a path, are set aside from the grades, which follow without a reload", async () => {
  const { id } = await scannedBlog();
  const page = await app.open(`/sites/${id}`);
  await line(page, "Images without alternative text").click();
  await line(causes(page), "logo.png").click();
  await button(page, "Set aside").click();
  await page.getByLabel("Reason").fill("The theme is not ours");
  await confirm(page, "Set aside");
  await line(page, /Images without alternative text\s+3 of 21 pages/).waitFor();

  await button(page, "Set aside under a path").click();
  await page.getByLabel("Path").fill("/posts/?all");
  await page.getByLabel("Reason").fill("Old posts");
  await confirm(page, "Set aside");
  await page.getByRole("alert").getByText("must be a path").waitFor();
  await page.getByLabel("Path").fill("posts");
  await confirm(page, "Set aside");
  await line(page, "Images without alternative text").waitFor({ state: "detached" });
  await link(page, "21 set aside").click();
  await eventually(() => lines(page)).toEqual([
    expect.stringContaining("Images without alternative text, under /posts/"),
    expect.stringContaining('<img src="/logo.png">'),
  ]);
});
