import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, eventually, mapOf, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { confirm } from "../support/browser/dashboard-app.ts";
import { dashboard } from "../support/dashboard.ts";
import { KEY, MARK, MEMBERS_PAGES, PASSWORD, SESSION, serveMembers, USER } from "../support/members-site.ts";
import { file, page as html, serveSite } from "../support/site.ts";
import { LOGIN } from "../support/stand-ins.ts";

const app = useApp();
/** With the dead link. */
const PAGES = MEMBERS_PAGES + 1;

/** For each way, what to type, with the secret last. */
const TYPED = {
  "A login form": { "Login page": "/login", User: USER, Password: PASSWORD },
  "Basic authentication": { User: USER, Password: PASSWORD },
  "A cookie": { Cookie: `Cookie: theme=dark; ${SESSION} ` },
  "A header": { Header: "X-Api-Key", "Its value": KEY },
};

async function giveLogin(page: Page, way: string): Promise<void> {
  await page.getByLabel("Log in with").selectOption(way);
  const labels = Object.keys(TYPED[way]);
  for (const label of labels) await page.getByLabel(label, { exact: true }).fill(TYPED[way][label]);
  const secret = page.getByLabel(labels.at(-1), { exact: true });
  expect([await secret.getAttribute("type"), await secret.getAttribute("autocomplete")]).toEqual([
    "password",
    "new-password",
  ]);
}

/** Gives a function that lists where a secret has been seen: in an address, on the page or in the browser's storage. */
function watchForSecrets(page: Page): () => Promise<string[]> {
  const seen: string[] = [];
  page.on("request", (request) => seen.push(request.url()));
  page.on("framenavigated", (frame) => seen.push(frame.url()));
  return async () => {
    const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    return [...seen, stored, await page.content()].filter((text) => text.includes(MARK));
  };
}

const headOf = (page: Page) => page.getByRole("region", { name: "Job" }).innerText();

test.each(Object.keys(TYPED))("a job logs in with: %s", async (way) => {
  const site = await serveMembers();
  const page = await app.open("/jobs");
  const leaks = watchForSecrets(page);
  await button(page, "Start a job").click();
  await page.getByLabel("Site", { exact: true }).fill(site.url);
  await giveLogin(page, way);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, "Start the job").click();
  await eventually(() => headOf(page)).toMatch(new RegExp(`Done\\s+${PAGES} pages`));
  expect([await leaks(), site.acted()]).toEqual([[], 0]);
});

test("a job without its login says so, shows its options, and runs again with them and a login", async () => {
  const site = await serveMembers();
  const given = { url: site.url, maxPages: 1500, exclude: ["budget", "a{1,2}z"], retries: 1, sitemap: false };
  const first = await app.server.json("/api/crawls", { json: given });
  const page = await app.open(`/jobs/${first.id}`);
  await eventually(() => headOf(page)).toMatch(/Failed.*give a login or a cookie/s);

  await button(page, "Run again").click();
  expect(await page.getByLabel("Log in with").inputValue()).toBe("form");
  await giveLogin(page, "A cookie");
  await button(page, "Start the job").click();
  await eventually(() => headOf(page)).toMatch(new RegExp(`Done\\s+${PAGES - 1} pages`));
  const [second] = (await app.server.json("/api/crawls")).items;
  expect([second.options, second.credentials]).toEqual([first.options, ["cookie"]]);

  await button(page, "Options").click();
  const shown = (await page.getByRole("dialog").innerText()).replace(/\s+/g, " ");
  for (const line of [
    "Logs in with a cookie",
    "Most pages 1,500",
    "Never request budget a{1,2}z",
    "Read sitemaps No",
  ])
    expect(shown).toContain(line);
  expect(await accessibilityFaults(page)).toEqual([]);
  await confirm(page, "Close");

  await button(page, "Check everything").click();
  expect(await page.getByLabel("Cookie", { exact: true }).inputValue()).toBe("");
  await giveLogin(page, "A cookie");
  await button(page, "Start the job").click();
  await page.waitForURL((url) => !url.pathname.endsWith(second.id));
  const [third] = (await app.server.json("/api/crawls")).items;
  expect(third.options).toEqual({ ...first.options, rules: expect.arrayContaining(["accessibility"]) });
});

test("the map asks its owner for a login, and keeps it for that origin alone, out of its address", async () => {
  const [site, other] = [await serveMembers(), await serveSite({ "/": html("Other") })];
  const page = await app.open(`/visual/${site.url}?maxPages=2`);
  const leaks = watchForSecrets(page);
  await button(page, "Give a login").click();
  await giveLogin(page, "A header");
  await button(page, "Crawl with these options").click();
  await mapOf(page, 2);

  await button(page, "Crawl options").click();
  expect(await page.getByLabel("Log in with").inputValue()).toBe("kept");
  await page.getByLabel("Most pages").fill("3");
  await button(page, "Crawl with these options").click();
  await mapOf(page, 3);
  await button(page, "Continue as a job").click();
  await eventually(() => headOf(page)).toMatch(new RegExp(`Done\\s+${PAGES} pages`));

  await page.goBack();
  await page.getByLabel("Site to map").fill(other.url);
  await page.keyboard.press("Enter");
  await mapOf(page, 1);
  expect([await leaks(), JSON.stringify(other.requests).includes(MARK)]).toEqual([[], false]);
});

test("the start dialog takes a login from the owner only, and signing out forgets it", async () => {
  const site = await serveMembers();
  const page = await app.open("/visual");
  await page.getByLabel("Site’s address").fill(site.url);
  await page.getByText("Options", { exact: true }).click();
  await giveLogin(page, "A login form");
  await button(page, "Map it").click();
  await mapOf(page, PAGES);

  await button(page, "Sign out").click();
  await button(page, "Sign in").waitFor();
  await button(page, "Crawl options").click();
  expect(await page.getByLabel("Log in with").count()).toBe(0);
  await button(page, "Crawl with these options").click();
  await page.getByRole("alert").getByText("give a login or a cookie").waitFor();
});

test("a site's form takes a login, keeps it through an edit, and asks again once it has expired", async () => {
  const api = dashboard(app.server);
  const site = await serveMembers({ isPublic: true });
  const page = await app.open("/sites");
  const leaks = watchForSecrets(page);
  await button(page, "Add a site").click();
  await page.getByLabel("Address").fill(site.url);
  await giveLogin(page, "A cookie");
  expect(await accessibilityFaults(page)).toEqual([]);
  await confirm(page, "Add");
  await page.waitForURL(/sites\/\d+/);
  const id = page.url().split("/").at(-1);
  await api.until(`/${id}`, ({ pages }) => pages > 1);

  await button(page, "Edit").click();
  await page.getByLabel("Name").fill("Club");
  await confirm(page, "Save");
  await api.until(`/${id}`, ({ name, login }) => name === "Club" && login.state === "stored");

  site.lock();
  await api.scan(id);
  await page.reload();
  await page.getByRole("alert").getByText("The login has expired, or is wrong").waitFor();
  site.unlock();
  await button(page, "Give the login").click();
  expect(await page.getByLabel("Log in with").inputValue()).toBe("cookie");
  await giveLogin(page, "A login form");
  await confirm(page, "Save");
  await button(page, "Give the login").waitFor({ state: "detached" });
  await api.until(`/${id}`, ({ status }) => status === "graded");
  expect(await leaks()).toEqual([]);
});

test("a scan of an app that scripts draw is logged in, and knows when it no longer is", async () => {
  const api = dashboard(app.server);
  const texts = {
    "/": html("Club", "/rota", "/budget"),
    "/rota": html("Rota", "/dead.png"),
    "/budget": html("Budget"),
  };
  let cookie = SESSION;
  const site = await serveSite({
    "/app.js": file(
      "text/javascript",
      `fetch("/api" + location.pathname).then((answer) => answer.text()).then((text) => {
         document.getElementById("root").innerHTML = text;
       });`,
    ),
    "/dead.png": { status: 404 },
    "*": ({ url, headers }) => {
      if (!url.startsWith("/api"))
        return url in texts ? '<div id="root"></div><script src="/app.js"></script>' : { status: 404 };
      return headers.cookie === cookie ? texts[url.slice("/api".length)] : LOGIN;
    },
  });
  const { id } = await api.add({ url: site.url, login: { cookie }, options: { axe: "never" } });
  const { score, ...scan } = await api.scan(id);
  expect(scan).toMatchObject({ state: "done", pages: 3 });
  expect(scan.notes.join()).not.toContain("login");
  cookie = "session=another";
  expect(await api.scan(id)).toMatchObject({ state: "failed" });
  expect(await api.json(`/${id}`)).toMatchObject({ score, broken: 1, login: { state: "failed" } });
});
