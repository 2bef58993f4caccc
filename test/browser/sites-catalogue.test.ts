import { afterAll, afterEach, expect, test } from "vitest";
import { button, eventually, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import {
  chooseFile,
  confirm,
  downloaded,
  link,
  rowNames,
  texts,
  toastSays,
} from "../support/browser/dashboard-app.ts";
import { dashboard } from "../support/dashboard.ts";
import { TOKEN } from "../support/server.ts";
import { page as html, serveSite, startSite } from "../support/site.ts";

const app = useApp();
const site = await startSite({ "/gone": { status: 404 }, "*": html("A page") });
const api = () => dashboard(app.server);
const imported = (csv) => api().json("/import", { method: "POST", body: csv });

afterAll(site.close);
afterEach(async () => {
  for (const { id } of await api().items("?limit=1000")) await api().call(`/${id}`, { method: "DELETE" });
});

test("an import names each bad row, takes the mended file, and changes nothing the second time", async () => {
  const page = await app.open("/sites");
  const csv = (every, locale) =>
    `\ufeffURL;Name;Owner;Every;Locale;Parent;Notes\r\n${site.url};Main;Zoë;${every};;;x\r\n${site.url}de/;German;Zoë;;${locale};${site.url};\r\n`;
  await button(page, "Import CSV").click();
  await chooseFile(page, "sites.csv", csv("sometimes", "not a locale"));
  await confirm(page, "Import");
  expect(await page.getByRole("alert").innerText()).toBe("Nothing was imported: 2 rows are bad.");
  expect(await page.getByLabel("What is wrong").inputValue()).toMatch(
    /^Line 2: every .*\nLine 3: locale .*$/,
  );
  expect(await accessibilityFaults(page)).toEqual([]);

  await chooseFile(page, "sites.csv", csv("", "de"));
  await confirm(page, "Import");
  await toastSays(page, "Added 2 sites, updated 0, left 0 unchanged. Columns not read: Notes.");
  await eventually(() => rowNames(page)).toEqual(["Main", "German"]);

  await button(page, "Import CSV").click();
  await chooseFile(page, "export.csv", await api().text("/export"));
  await confirm(page, "Import");
  await toastSays(page, "Added 0 sites, updated 0, left 2 unchanged.");

  await link(page, "A to Z").click();
  await eventually(() => rowNames(page)).toEqual(["Main"]);
  await button(page, "1 version").click();
  await eventually(() => rowNames(page)).toEqual(["Main", "German"]);
});

test("a pasted list is paged by the server, and a slice of it is kept in the address and exported", async () => {
  await imported(`url,name\n${site.url}own,Unowned`);
  const page = await app.open("/sites?sort=url");
  const urls = Array.from({ length: 60 }, (_, n) => `${site.url}p${n + 10}`);
  await button(page, "Paste a list").click();
  await page.getByLabel("URLs").fill(urls.join("\n"));
  await page.getByLabel("A site for each URL").check();
  await page.getByRole("dialog").getByLabel("Owner").fill("R&D");
  await page.getByLabel("Schedule").fill("");
  await confirm(page, "Add sites");
  await toastSays(page, "Added 60 sites from 60 URLs.");

  await page.getByLabel("Owner").selectOption("R&D");
  await page.getByText("1–50 of 60").waitFor();
  await button(page, "Next").click();
  await page.getByText("51–60 of 60").waitFor();
  await page.reload();
  await eventually(() => rowNames(page)).toEqual(urls.slice(50).map((url) => url.slice("http://".length)));
  expect(
    String(await downloaded(page, "CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(61);

  await page.getByLabel("Search sites").fill("/p42");
  await eventually(() => rowNames(page)).toEqual([`${site.host}/p42`]);
  await link(page, "Clear").click();
  await page.getByLabel("Owner").selectOption("No owner");
  await eventually(() => rowNames(page)).toEqual(["Unowned"]);
});

test("a list of URLs is added, scanned, edited, archived and deleted", async () => {
  const page = await app.open("/sites");
  await button(page, "Add a site").click();
  await page.getByLabel("Address").fill(site.url);
  await page.getByLabel("Name").fill("Library");
  await page.getByLabel("Schedule").fill("now and then");
  await page.getByLabel("Watch a list").check();
  await page.getByLabel("URLs, one a line").fill(`${site.url}a\n${site.url}gone`);
  await confirm(page, "Add");
  expect(await page.getByRole("alert").innerText()).toContain("“Schedule” must be like 6h");
  await page.getByLabel("Schedule").fill("");
  await confirm(page, "Add");
  await page.getByText("No grades yet").waitFor();
  await button(page, "Scan now").click();
  await page.getByText("Broken links and resources").waitFor();

  await button(page, "Edit").click();
  await eventually(() => page.getByLabel("URLs, one a line").inputValue()).toBe(
    `${site.url}a\n${site.url}gone\n`,
  );
  await page.getByLabel("Owner").fill("Archivists");
  await confirm(page, "Save");
  await link(page, "Archivists").waitFor();
  expect(await api().items("")).toMatchObject([
    { name: "Library", owner: "Archivists", listed: 2, broken: 1 },
  ]);

  await button(page, "Archive").click();
  await button(page, "Unarchive").waitFor();
  await link(page, "Portfolio").click();
  await page.getByText("No site matches").waitFor();
  await page.getByLabel("Archived").selectOption("Archived");
  await link(page, "Library").click();
  await button(page, "Delete").click();
  await confirm(page, "Delete");
  await button(page, "Fill with the demo site").waitFor();
});

test("the queue shows what runs and why a scan failed, and cancels a scan", async () => {
  const down = await serveSite({ "/": { status: 404 } });
  const slow = await serveSite({ "/": () => undefined });
  await api().scan((await api().add({ url: down.url, name: "Down" })).id);
  await api().add({ url: slow.url, name: "Slow", every: "7d" });
  const page = await app.open("/sites/queue");
  const lines = (name) => texts(page.getByRole("region", { name }).getByRole("listitem"));
  await eventually(() => lines("Running")).toEqual([expect.stringContaining("Slow")]);
  expect(await lines("Failed")).toEqual([expect.stringMatching(/^Down Unreachable .*404/)]);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, "Cancel").click();
  await eventually(() => lines("Running")).toEqual(["No scan is running."]);
  await link(page, "Down").click();
  expect(await page.getByRole("alert").innerText()).toContain("This site was unreachable");
});

test("a locale version that a scan came across is offered, and added under its parent", async () => {
  const home = await serveSite({
    "/": `<link rel="alternate" hreflang="fr" href="${site.url}">${html("Home")}`,
  });
  const { id } = await api().add({ url: home.url, name: "Home" });
  await api().scan(id);
  const page = await app.open("/sites/offers");
  await page.getByText("The fr version, seen on Home").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, "Add").click();
  await page.getByText("Nothing on offer").waitFor();
  expect(await api().items(`?parent=${id}`)).toMatchObject([{ url: site.url, locale: "fr" }]);
});

test("a profile of one's own is copied from another, and given to a site", async () => {
  const { id } = await api().add({ url: site.url, options: { maxDepth: 2 } });
  const page = await app.open("/sites/profiles");
  await page.getByRole("region", { name: "archive" }).getByText("Make a copy").click();
  await page.getByLabel("Name", { exact: true }).fill("Intranet");
  await page.getByLabel("Response time (ms)").fill("400");
  await confirm(page, "Save");
  await page.getByRole("region", { name: "intranet" }).waitFor();
  expect((await api().items("/profiles")).at(-1)).toMatchObject({
    weights: { links: 50 },
    thresholds: { responseMs: 400 },
    ignore: expect.arrayContaining(["noindex"]),
  });

  await page.goto(`${app.server.origin}/sites/${id}`);
  await button(page, "Edit").click();
  await page.getByLabel("Health profile").selectOption("intranet");
  await page.getByText("Crawl options").click();
  await page.getByLabel("Most pages").fill("30");
  await confirm(page, "Save");
  await page.getByText("intranet profile").waitFor();
  expect((await api().json(`/${id}`)).options).toEqual({ maxDepth: 2, maxPages: 30 });
});

test("a backup that was downloaded is restored, and a damaged one is refused", async () => {
  await imported(`url,name\n${site.url},Kept`);
  const page = await app.open("/sites/settings");
  await page.getByText("Confirmed after 20 rechecks over 24 hours").waitFor();
  const backup = await downloaded(page, "Download a backup");
  await imported(`url,name\n${site.url}later,Later`);
  await button(page, "Restore…").click();
  await page.getByLabel("Replace all").check();
  await chooseFile(page, "cut.ndjson.gz", backup.subarray(0, -30));
  await confirm(page, "Restore");
  expect(await page.getByRole("alert").innerText()).toContain("Nothing was restored");
  await chooseFile(page, "whole.ndjson.gz", backup);
  await confirm(page, "Restore");
  await toastSays(page, "Restored 1 site and 0 scans.");
  await link(page, "Portfolio").click();
  await eventually(() => rowNames(page)).toEqual(["Kept"]);
});

test("closing the dialog stops a restore that is being sent", async () => {
  const page = await app.open("/sites/settings");
  await page.route(/\/api\/sites\/restore/, () => {});
  await button(page, "Restore…").click();
  await page.getByLabel("Replace all").check();
  await chooseFile(page, "slow.ndjson.gz", "never sent");
  await Promise.all([page.waitForRequest(/restore/), confirm(page, "Restore")]);
  const aborted = page.waitForEvent("requestfailed", (request) => request.method() === "POST");
  await page.keyboard.press("Escape");
  await aborted;
  await toastSays(page, "The upload was stopped. It takes effect only if all of it had been sent.");
});

test("a half-filled form outlasts a lost connection", async () => {
  const { id } = await api().add({ url: site.url });
  const page = await app.newPage();
  await page.clock.install();
  await page.goto(`${app.server.origin}/sites/${id}#token=${TOKEN}`);
  await button(page, "Edit").click();
  await page.getByLabel("Name").fill("Half a na");
  await page.route("**/api/**", (route) => route.abort("connectionrefused"));
  await page.clock.fastForward("00:30");
  await page.getByText("What is shown may be out of date").waitFor();
  await page.unrouteAll();
  await page.getByText("What is shown may be out of date").waitFor({ state: "detached" });
  expect(await page.getByLabel("Name").inputValue()).toBe("Half a na");
});

test("a selection is deleted after a question that counts it", async () => {
  await imported(`url,name,tags\n${site.url}a,A,junk\n${site.url}b,B,junk\n${site.url},Kept,`);
  const page = await app.open("/sites?tag=junk");
  await button(page, "Delete these").click();
  await page.getByText("Delete 2 sites?").waitFor();
  await confirm(page, "Delete");
  await toastSays(page, "Deleted 2 sites.");
  await eventually(() => rowNames(page)).toEqual(["Kept"]);
});
