import { afterAll, beforeAll, expect, test } from "vitest";
import { button, eventually, mapOf, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { confirm, downloaded, link, rowNames, texts } from "../support/browser/dashboard-app.ts";
import { dashboard } from "../support/dashboard.ts";
import { page as html, startSite } from "../support/site.ts";

const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
const WRITES = /^(Set aside.*|Bring back|Change|Edit|Delete.*|Archive|Scan.*|Search .*|Share|Add a site)$/;

const app = useApp();
const api = () => dashboard(app.server);
const web = await startSite({
  "/": html("Shop", "/a", "/lost"),
  "/a": html("A"),
  "/bank/": html("Bank", "/bank/lost"),
});
afterAll(web.close);

let [shop, bank] = [];
beforeAll(async () => {
  shop = await api().add({ url: web.url, name: "Shop", owner: "Retail" });
  bank = await api().add({ url: `${web.url}bank/`, name: "Bank", owner: "Finance", tags: ["banking"] });
  for (const { id } of [shop, bank]) await api().scan(id);
  await api().json(`/${shop.id}/set-aside`, {
    json: { kind: "h1", shape: "kind", subject: "", reason: "Later" },
  });
});

/** Opens a link on a phone. `refused` gathers what the server would not answer, and `sent` every address and Referer. */
async function visit(address) {
  const page = await app.newPage(PHONE);
  const [refused, sent] = [[], []];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  page.context().on("request", (request) => sent.push(`${request.url()} ${request.headers().referer}`));
  await page.goto(address);
  return { page, refused, sent };
}

async function expectReadOnly(page) {
  const buttons = page.locator("main :not(th) > button");
  expect((await buttons.allTextContents()).filter((name) => WRITES.test(name.trim()))).toEqual([]);
  expect(await page.locator("body").textContent()).not.toMatch(/Bank|Finance/i);
  expect(await page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
}

test("an owner reads their list on a phone through a link, until it is revoked", async () => {
  const admin = await app.open("/sites/fixes?owner=Retail");
  await button(admin, "Share").click();
  await confirm(admin, "Make a link");
  const address = await admin.getByRole("textbox", { name: "Link" }).inputValue();
  expect(await accessibilityFaults(admin)).toEqual([]);

  const { page, refused, sent } = await visit(address);
  await page.getByRole("heading", { name: "To fix for Retail" }).waitFor();
  expect(page.url()).toBe(`${app.server.origin}/sites/fixes`);
  expect(await texts(page.getByRole("navigation", { name: "Dashboard" }).getByRole("link"))).toEqual([
    "Portfolio",
    "To fix",
    "Findings",
  ]);
  await page.locator("summary", { hasText: "Broken links and resources" }).click();
  await page.locator("summary", { hasText: "/lost" }).click();
  await expectReadOnly(page);
  expect(await accessibilityFaults(page)).toEqual([]);
  const csv = String(await downloaded(page, "CSV"));
  expect([csv.includes("Shop"), csv.includes("Bank")]).toEqual([true, false]);

  await link(page, "Findings").click();
  await link(page, "Set aside").click();
  await page.locator("summary", { hasText: "Later" }).click();
  await expectReadOnly(page);
  await link(page, "Portfolio").click();
  await eventually(() => rowNames(page)).toEqual(["Shop"]);
  await expectReadOnly(page);
  await link(page, "Shop").click();
  await page.reload();
  for (const tab of ["Findings", "Pages", "History", "Grades", "Map"]) {
    await link(page.getByRole("navigation", { name: "This site" }), tab).click();
    await page.locator("section").first().waitFor();
    await expectReadOnly(page);
  }
  await link(page, "Open in the explorer").click();
  await mapOf(page, 3);
  expect(refused).toEqual([]);
  expect(sent.filter((request) => request.includes("share_"))).toEqual([]);

  await page.goto(`${app.server.origin}/sites/${bank.id}`);
  await page.getByText(`There is no site ${bank.id}.`).waitFor();

  await admin.goto(`${app.server.origin}/sites/settings`);
  await button(admin, "Copy or revoke").click();
  await confirm(admin, "Revoke");
  await admin.getByRole("dialog", { name: /^Revoke/ }).waitFor();
  await confirm(admin, "Revoke");
  await admin.getByText("No links yet").waitFor();
  await link(page, "Findings").click();
  await page.getByText("It has been revoked").waitFor();
  await (await visit(address)).page.getByText("It has been revoked").waitFor();
}, 120_000);

test("a site's link opens at the site and its incident, and leaves the server's owner signed in", async () => {
  const { link: address } = await api().json("/shares", { json: { site: bank.id } });
  web.routes["/bank/"] += '<meta name="robots" content="noindex">';
  await api().scan(bank.id);
  const { page, refused } = await visit(address);
  await page.getByText("There is now a noindex on the start page of Bank.").waitFor();
  await page.goto(`${app.server.origin}/sites/settings`);
  await page.getByRole("heading", { name: "Bank" }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(refused).toEqual([]);
  await button(page, "Sign out").click();
  await page.getByText("For this server’s owner").waitFor();
  await page.goto(address);
  await page.getByRole("heading", { name: "Bank" }).waitFor();

  const admin = await app.open("/sites");
  await link(admin, "Bank").waitFor();
  await admin.goto(address);
  await button(admin, "Scan now").waitFor();
}, 60_000);

test("a phone folds the filters until one is wanted or in use", async () => {
  const { link: address } = await api().json("/shares", { json: { owner: "Finance" } });
  const { page } = await visit(address);
  await button(page, "Filters").waitFor();
  expect(await page.getByLabel("Status").isVisible()).toBe(false);
  await button(page, "Filters").click();
  await page.getByLabel("Status").selectOption({ label: "Graded" });
  await page.reload();
  await page.getByLabel("Status").waitFor();
});
