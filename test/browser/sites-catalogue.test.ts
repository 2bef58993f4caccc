import { parse } from "csv-parse/sync";
import { afterAll, afterEach, expect, test } from "vitest";
import { button, column, eventually, useApp } from "../support/browser/app.ts";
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
import { page as html, redirect, serveSite, startSite } from "../support/site.ts";

const PHONE = { viewport: { width: 390, height: 760 } };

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

test("the portfolio's CSV has the figures on the screen, also for a site on its own profile", async () => {
  const weights = { links: 100, accessibility: 0, discoverability: 0, performance: 0, freshness: 0 };
  await api().json("/profiles/links-only", { method: "PUT", json: { weights, ignore: ["description"] } });
  const { id } = await api().add({ url: site.url, owner: "Ada", profile: "links-only" });
  await api().scan(id);
  const { score, normalised, grades, normalisedGrades } = await api().json(`/${id}`);
  expect([score, grades.discoverability]).not.toContain(normalised);
  const firstRow = (csv) => parse(csv, { columns: true, bom: true, cast: true })[0];
  const shown = { score: normalised, discoverability: normalisedGrades.discoverability, ownScore: score };

  const page = await app.open("/sites");
  await eventually(() => column(page, 3)).toEqual([String(normalised)]);
  await page.getByText(`${score} by its own profile`).waitFor();
  expect(firstRow(await downloaded(page, "CSV"))).toMatchObject(shown);
  await page.getByLabel("Group").selectOption("owner");
  await page.getByRole("table", { name: "Sites by owner" }).waitFor();
  expect(firstRow(await downloaded(page, "CSV"))).toMatchObject(shown);
  expect(firstRow(await api().text("/export"))).toMatchObject({ score, normalised });
});

test("a search counts only the sites that are crawled, and one that covers none does not wait", async () => {
  await api().add({ url: `${site.url}list`, owner: "Lists", urls: [site.url] });
  await api().add({ url: site.url, owner: "Web" });
  const page = await app.open("/sites/audits");
  await button(page, "New search").click();
  const dialog = page.getByRole("dialog");
  await eventually(() => dialog.innerText()).toMatch(
    /scans\s+1 site now\.\s+1 list of URLs cannot be searched/,
  );
  await dialog.getByLabel("Owner").selectOption("Lists");
  await dialog.getByText("There is no site to search").waitFor();
  expect(await dialog.getByRole("button", { name: "Search" }).isDisabled()).toBe(true);

  const { id } = await api().json("/audits", {
    json: { kind: "text", query: "old", sites: { owner: "Lists" } },
  });
  await page.goto(`${app.server.origin}/sites/audits/${id}`);
  await page.getByText("It waits for no scan. A list of URLs is never searched.").waitFor();
});

test("a site that was typed without a scheme and speaks only http is linked so, and its rows show paths", async () => {
  const own = await serveSite({ "/": html("Home", "/guide", "/gone"), "/guide": html("Guide") });
  const { id } = await api().add({ url: own.host });
  await api().scan(id);
  const page = await app.open(`/sites/${id}/pages`, PHONE);
  await eventually(async () => (await rowNames(page)).sort()).toEqual(["/", "/guide"]);
  expect(await page.locator("main a[target]").first().getAttribute("href")).toBe(own.url);

  // It is still a guess, so an export keeps it one, and the next scan finds the same site.
  const csv = await api().text("/export");
  expect(csv).toContain(`\n${own.host}/,`);
  expect(await imported(csv)).toMatchObject({ unchanged: 1 });
  expect(await api().scan(id)).toMatchObject({ state: "done", findings: { new: 0, mended: 0 } });
});

test("the rows of a site whose start redirects to another host show paths too", async () => {
  const real = await serveSite({ "/": html("Home", "/guide", "/gone"), "/guide": html("Guide") });
  const old = await serveSite({ "/": redirect(real.url) });
  const { id } = await api().add({ url: old.url });
  await api().scan(id);
  const page = await app.open(`/sites/${id}/pages`, PHONE);
  await eventually(() => rowNames(page)).toContain("/guide");
  expect(await api().items(`/${id}/findings?kind=broken`)).toMatchObject([
    { site: { url: old.url, landing: real.origin } },
  ]);
});

test.each([390, 800, 1280])(
  "with large text in a window of %i pixels, a site's name can be read",
  async (width) => {
    await api().scan((await api().add({ url: site.url, name: "Support centre", owner: "Customer care" })).id);
    const page = await app.open("/sites", { viewport: { width, height: 800 } });
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    const name = page.locator("tbody a.name");
    expect(await name.evaluate((link) => link.scrollWidth - link.clientWidth)).toBe(0);
    expect(await page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  },
);

test("after a restore, the screens that need a scan's pages offer a scan, and show its pages", async () => {
  const { id } = await api().add({ url: site.url });
  await api().scan(id);
  const backup = await (await api().call("/backup")).arrayBuffer();
  await api().json("/restore?replace=true", { method: "POST", body: backup });
  const page = await app.open("/sites");
  await link(page, "A to Z").waitFor();
  for (const path of [`?open=${site.url}`, "/explore", "/map"]) {
    await page.goto(`${app.server.origin}/sites/${id}${path}`);
    await button(page, "Scan it now").waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  }
  await link(page, "Pages").click();
  await button(page, "Scan it now").click();
  await eventually(() => rowNames(page)).toEqual(["/"]);
});

test("a site that robots.txt forbids says what to do, and its form can do it", async () => {
  const robots = { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /" };
  const closed = await serveSite({ "/robots.txt": robots, "/": html("Home") });
  const { id } = await api().add({ url: closed.url });
  await api().scan(id);
  const page = await app.open(`/sites/${id}`);
  await page.getByRole("alert").filter({ hasText: "turn “Obey robots.txt” off" }).waitFor();
  await button(page, "Edit").click();
  await page.getByRole("dialog").getByText("Crawl options").click();
  await page.getByLabel("Obey robots.txt").uncheck();
  await confirm(page, "Save");
  await api().until(`/${id}`, ({ options }) => options.robots === false);
  expect(await api().scan(id)).toMatchObject({ state: "done", pages: 1 });
});
