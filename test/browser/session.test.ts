import { expect, test } from "vitest";
import { button, mapOf, useApp } from "../support/browser/app.ts";
import { TOKEN } from "../support/server.ts";
import { page as html, serveSite } from "../support/site.ts";

const app = useApp();

test("a sign-out that does not reach the server says so, and can be tried again", async () => {
  const page = await app.open("/jobs");
  await button(page, "Start a job").waitFor();
  await page.route("**/api/session", (route) => route.abort("connectionrefused"));
  await button(page, "Sign out").click();
  await page.getByRole("dialog", { name: "You are still signed in" }).waitFor();
  await page.keyboard.press("Escape");
  await page.unrouteAll();
  await button(page, "Sign out").click();
  await page.getByText("For this server’s owner").waitFor();
  await page.reload();
  await page.getByText("For this server’s owner").waitFor();
});

test("a tab locks at its first 401, once the session has been ended elsewhere", async () => {
  const page = await app.open("/jobs");
  await button(page, "Start a job").waitFor();
  await page.evaluate(() => fetch("/api/session", { method: "DELETE" }).then(({ status }) => status));
  await page.getByRole("link", { name: "Walks" }).click();
  await page.getByText("For this server’s owner").waitFor();
  expect([await page.getByRole("alert").count(), await button(page, "Sign out").count()]).toEqual([0, 0]);
});

test("signing out clears the browser's other tabs at once, and signing in opens them again", async () => {
  const site = await serveSite({ "/": html("Home") });
  const { id } = await app.server.json("/api/crawls", { json: { url: site.url } });
  const page = await app.open("/walks");
  await button(page, "Upload a log").waitFor();
  const other = await page.context().newPage();
  await other.goto(`${app.server.origin}/jobs/${id}`);
  await mapOf(other, 1);
  // The tab must not depend on a request of its own being refused.
  await other.route("**/api/**", () => {});
  await button(page, "Sign out").click();
  await other.getByText("For this server’s owner").waitFor();
  expect([await other.locator("canvas").count(), await button(other, "Export").count()]).toEqual([0, 0]);

  await other.unrouteAll({ behavior: "ignoreErrors" });
  await page.goto(`${app.server.origin}/walks#token=${TOKEN}`);
  await mapOf(other, 1);
});

test.each(["GET", "POST"])("a %s of the session that fails at the start is tried again", async (method) => {
  const page = await (method === "GET" ? app.open("/jobs") : app.newPage());
  if (method === "GET") await button(page, "Start a job").waitFor();
  await page.route("**/api/session", (route) =>
    route.request().method() === method ? route.fulfill({ status: 503 }) : route.continue(),
  );
  await page.goto(`${app.server.origin}/walks${method === "POST" ? `#token=${TOKEN}` : ""}`);
  expect(await page.getByRole("alert").innerText()).toContain("sitelume is not answering");
  expect(await button(page, "Sign in").count()).toBe(0);
  await page.unrouteAll();
  await button(page, "Upload a log").waitFor();
});

test("only the owner is advised to ignore robots.txt", async () => {
  const robots = { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /" };
  const site = await serveSite({ "/robots.txt": robots });
  const owner = await app.open(`/visual/${site.url}`);
  await owner.getByRole("link", { name: "It is my site: ignore robots.txt" }).waitFor();

  const visitor = await app.newPage();
  await visitor.goto(`${app.server.origin}/visual/${site.url}`);
  expect(await visitor.getByRole("alert").innerText()).toMatch(/forbids \S+ Only this server’s owner may/);

  await visitor.goto(`${app.server.origin}/visual/${site.url}?robots=false`);
  expect(await visitor.getByRole("alert").innerText()).toMatch(
    /ignores robots.txt needs the owner's token.$/,
  );
  await visitor.getByRole("link", { name: "Try without options" }).waitFor();
  expect(await button(visitor, "Try again").count()).toBe(0);
});

test("a refused option is called by its label", async () => {
  const site = await serveSite({});
  const page = await app.open(`/visual/${site.url}?maxPages=0&exclude=(`);
  const text = await page.getByRole("alert").innerText();
  expect(text).toMatch(/“Most pages” must be .* “Never request” is not a regular expression/);
  expect(text).not.toMatch(/maxPages|RE2|Bad request/);
});

test("a site's refused option is called by its label too", async () => {
  const site = await serveSite({});
  const page = await app.open("/sites");
  await button(page, "Add a site").click();
  await page.getByLabel("Address").fill(site.url);
  await page.getByText("Crawl options").click();
  await page.getByLabel("Never request").fill("(");
  await page.getByRole("dialog").getByRole("button", { name: "Add", exact: true }).click();
  expect(await page.getByRole("alert").innerText()).toMatch(/^“Never request” is not a regular expression/);
});

test("a job that robots.txt forbids names the field that lets it run", async () => {
  const robots = { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /" };
  const site = await serveSite({ "/robots.txt": robots });
  const { id } = await app.server.json("/api/crawls", { json: { url: site.url } });
  const page = await app.open(`/jobs/${id}`);
  await expect
    .poll(() => page.locator("body").innerText(), { timeout: 20_000 })
    .toContain("turn “Obey robots.txt” off");
});

test("a dialog closes when the user goes back, and when the session ends", async () => {
  const page = await app.open("/walks");
  await page.getByRole("link", { name: "Jobs" }).click();
  await button(page, "Start a job").click();
  await page.goBack();
  await button(page, "Upload a log").waitFor();
  expect(await page.getByRole("dialog").count()).toBe(0);

  await page.goForward();
  await button(page, "Start a job").click();
  await page.evaluate(() => fetch("/api/session", { method: "DELETE" }).then(({ status }) => status));
  await page.getByLabel("Site", { exact: true }).fill(app.demo);
  await button(page, "Start the job").click();
  await page.getByText("For this server’s owner").waitFor();
  expect(await page.getByRole("dialog").count()).toBe(0);
});
