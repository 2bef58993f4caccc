import { expect, test } from "vitest";
import { readLightGraph } from "../../worker/model/light/read.ts";
import { button, eventually, mapOf, panelText, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { toastSays } from "../support/browser/dashboard-app.ts";
import { dashboard } from "../support/dashboard.ts";
import { page as html, serveSite } from "../support/site.ts";

const app = useApp();
const PAGES = {
  "/steel/descaling": html("Descaling steel"),
  "/glass/descaling": html("Descaling glass"),
  "/care/soft-water": html("Soft water"),
};
const serveKettles = () =>
  serveSite({ "/": html("Home", ...Object.keys(PAGES), "/faq/descaling", "/care/softwater"), ...PAGES });

test("the map of an instant crawl shows a fix and suggestions", async () => {
  const site = await serveKettles();
  const page = await app.open(`/visual/${site.url}#panel=findings`);
  await mapOf(page, 6);
  const open = (path) => page.getByRole("tabpanel").getByText(path).first().click();
  await open("/care/softwater");
  await eventually(() => panelText(page)).toContain("Link to /care/soft-water instead.");
  await open("/faq/descaling");
  await eventually(() => panelText(page)).toContain("It may mean: /steel/descaling /glass/descaling");
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("a scan keeps them for its map, its findings, its table and its tickets", async () => {
  const { url, origin } = await serveKettles();
  const api = dashboard(app.server);
  const { id } = await api.add({ url });
  await api.scan(id);
  const { findings } = readLightGraph(await api.json(`/${id}/scans/latest/tree`)).graph;
  const both = [`${origin}/steel/descaling`, `${origin}/glass/descaling`];
  expect(findings.filter(({ kind }) => kind === "broken").map(({ suggestions }) => suggestions)).toEqual([
    both,
    [`${origin}/care/soft-water`],
  ]);
  expect(await api.text(`/${id}/findings?format=csv`)).toContain(both.join(" "));

  const page = await app.open(`/sites/${id}/findings`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.locator("summary", { hasText: "/faq/descaling" }).click();
  await page.getByRole("link", { name: /glass\/descaling$/ }).waitFor();
  await button(page, "Copy as a ticket").click();
  await toastSays(page, "Copied the ticket");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    `**It may mean:** \`${both[0]}\` or \`${both[1]}\``,
  );
});
