import { describe, expect, test } from "vitest";
import { button, DEMO_PAGES, eventually, mapOf, panelText, useApp } from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { startServer, TOKEN } from "../support/server.ts";
import { file, page as html, redirect, serveSite } from "../support/site.ts";

const app = useApp();

function smallSite(pages: number) {
  const paths = Array.from({ length: pages - 1 }, (_, n) => `/p${n}`);
  return serveSite({
    "/": html("Home", ...paths),
    ...Object.fromEntries(paths.map((path) => [path, html(path)])),
  });
}

/** Three pages answer at once, and the fourth when it is let. */
async function heldSite() {
  let release: () => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const held = { abandoned: false, release };
  const site = await serveSite({
    "/": html("Home", "/a", "/b", "/held"),
    "/a": html("A"),
    "/b": html("B"),
    "/held": (_, response) => {
      response.on("close", () => {
        held.abandoned = !response.writableEnded;
      });
      return released.then(() => html("Held"));
    },
  });
  const page = await app.open(`/visual/${site.url}?timeout=30`);
  await eventually(() => drawn(page)).toBe("3");
  return { page, held };
}

const drawn = (page) => page.locator("canvas").getAttribute("data-pages");

describe("the ways in", () => {
  test("the start dialog maps a site with the options chosen, and remembers it", async () => {
    const site = await smallSite(5);
    const page = await app.open("/");
    await page.getByLabel("Site’s address").fill(`  ${site.host} `);
    await page.getByText("Options", { exact: true }).click();
    await page.getByLabel("Never request").fill("p0\n\np1$");
    await page.getByLabel("Language or version").fill("start");
    await page.getByLabel("Read sitemaps").uncheck();
    await button(page, "Map it").click();
    await mapOf(page, 3);
    expect(page.url()).toBe(
      `${app.server.origin}/visual/${site.host}?edition=start&exclude=p0&exclude=p1%24&sitemap=false`,
    );

    await page.goBack();
    await page.getByRole("link", { name: site.host }).click();
    await mapOf(page, 3);
  });

  test("the start dialog offers the demo", async () => {
    const page = await app.open("/");
    await page.getByRole("link", { name: "Map the demo site" }).click();
    await mapOf(page, DEMO_PAGES);
    expect(await panelText(page)).toContain("Errors 5 Warnings 3 1 page is empty without scripts");
  });

  test("the top bar maps another site, and back, forward and reload follow", async () => {
    const [first, second] = [await smallSite(3), await smallSite(6)];
    const page = await app.open(`/visual/${first.url}`);
    await mapOf(page, 3);
    await page.getByLabel("Site to map").fill(second.url);
    await page.keyboard.press("Enter");
    await mapOf(page, 6);
    await page.goBack();
    await mapOf(page, 3);
    expect(await page.getByLabel("Site to map").inputValue()).toBe(first.url);
    await page.goForward();
    await mapOf(page, 6);
    await page.reload();
    await mapOf(page, 6);
  });

  test("/visual takes an encoded target with a query, and links to the same crawl as /json", async () => {
    const site = await serveSite({
      "/list?page=1": html("One", "/list?page=2"),
      "/list?page=2": html("Two"),
    });
    const page = await app.open(`/visual/${encodeURIComponent(`${site.origin}/list?page=1`)}?maxPages=9`);
    await mapOf(page, 2);
    const response = await page.goto(
      await page.getByRole("link", { name: "JSON" }).evaluate((link) => link.href),
    );
    expect(response.headers()["x-cache"]).toBe("HIT");
    expect((await response.json()).nodes.map(({ title }) => title)).toEqual(["One", "Two"]);
  });

  test("the token in an address signs the owner in, and leaves no trace", async () => {
    const page = await app.openDemo("#colour=section");
    expect(page.url()).toBe(`${app.server.origin}/visual/${app.demo}?maxPages=300#colour=section`);
    expect(await page.evaluate(() => navigation.entries().map(({ url }) => url))).toEqual([page.url()]);
    await button(page, "Sign out").click();
    await button(page, "Sign in").waitFor();
  });
});

describe("a secret that was typed", () => {
  const RECENT = "sitelume.v1.recent";
  const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

  test.each([
    ["a password", (host) => `http://${host}/?loginForm=/login&loginUser=ann&loginPassword=hunter2`],
    ["a cookie", (host) => `http://${host}/?cookie=id%3Dhunter2`],
    ["a header", (host) => `http://${host}/?header=X-Key:hunter2`],
    [
      "credentials in a remap",
      (host) => `http://${host}/?remap=http://${host}/old=http://ann:hunter2@${host}/`,
    ],
    ["credentials in the address", (host) => `http://ann:hunter2@${host}/`],
    [
      "encoded credentials in the address",
      (host) => encodeURIComponent(encodeURIComponent(`http://ann:hunter2@${host}/`)),
    ],
  ])("is neither stored nor put in the title: %s", async (_, addressOf) => {
    const site = await smallSite(2);
    site.routes["/login"] = ({ method }) =>
      method === "GET"
        ? '<form method="post"><input name="user"><input type="password" name="password"></form>'
        : redirect("/", 303, { "set-cookie": "session=1" });
    const page = await app.open(`/visual/${addressOf(site.host)}`);
    await mapOf(page, 2);
    expect(await stored(page)).not.toContain("127.0.0.1");
    expect(await page.title()).toContain("127.0.0.1");
    expect(await page.title()).not.toContain("hunter2");
  });

  test("is deleted if an earlier version stored it, and the other crawls stay", async () => {
    const site = await smallSite(2);
    const page = await app.open(`/visual/${site.url}?maxPages=9&refresh=true`);
    await mapOf(page, 2);
    await page.evaluate((key) => {
      localStorage[key] += "\n/visual/old.test?loginUser=ann&loginPassword=hunter2";
    }, RECENT);
    await page.goto(app.server.origin);
    const recent = page.getByRole("navigation", { name: "Recent maps" });
    expect((await recent.innerText()).trim()).toBe(site.url);
    expect(await stored(page)).not.toContain("hunter2");
  });
});

describe("a crawl in progress", () => {
  test("pause freezes the picture, and resume releases it", async () => {
    const { page, held } = await heldSite();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Pause").click();
    held.release();
    await page.getByText("The crawl has ended").waitFor();
    expect(await drawn(page)).toBe("3");
    await button(page, "Resume").click();
    await mapOf(page, 4);
  });

  test("stop ends the crawl and keeps what there is", async () => {
    const { page, held } = await heldSite();
    await button(page, "Stop").click();
    await mapOf(page, 3);
    expect(await panelText(page)).toContain("Stopped after 3 pages, with 1 more found.");
    await eventually(() => held.abandoned).toBe(true);
  });

  test("cancel ends the crawl and discards the map", async () => {
    const { page, held } = await heldSite();
    await button(page, "Cancel").click();
    await page.getByRole("dialog", { name: "See a site" }).waitFor();
    expect(await page.locator("canvas").count()).toBe(0);
    await eventually(() => held.abandoned).toBe(true);
  });

  test("a server that dies leaves the pages so far, and says what happened", async () => {
    const server = await startServer();
    const site = await serveSite({ "/": html("Home", "/never"), "/never": () => undefined });
    const page = await app.newPage();
    try {
      await page.goto(`${server.origin}/visual/${site.url}?timeout=30`);
      await eventually(() => drawn(page)).toBe("1");
    } finally {
      await server.stop();
    }
    await page.getByText("The crawl was cut off").waitFor();
    expect(await drawn(page)).toBe("1");
  });
});

describe("a crawl that meets a limit", () => {
  test("a capped crawl says so and offers more pages", async () => {
    const site = await smallSite(12);
    const page = await app.open(`/visual/${site.url}?maxPages=4`);
    await mapOf(page, 4);
    const notice = page.getByRole("region", { name: "Crawl" });
    expect(await notice.innerText()).toContain("Stopped at the limit of 4 pages, with 8 more found.");
    await notice.getByRole("link", { name: "Map up to 20 pages" }).click();
    await mapOf(page, 12);

    await button(page, "Crawl options").click();
    expect(await page.getByLabel("Most pages").inputValue()).toBe("20");
    await page.getByLabel("Most pages").fill("7");
    await page.keyboard.press("Enter");
    await mapOf(page, 7);
  });

  async function limitedVisitor(address: string) {
    const [first, second] = [await smallSite(2), await smallSite(3)];
    const page = await app.newPage({ extraHTTPHeaders: { "x-client": address } });
    await page.goto(`${app.server.origin}/visual/${first.url}`);
    await mapOf(page, 2);
    await page.goto(`${app.server.origin}/visual/${second.url}`);
    await eventually(() => page.getByRole("timer").innerText()).toMatch(/^Trying again in 0:0\d$/);
    return page;
  }

  test("a 429 counts down and tries again by itself", async () => {
    const page = await limitedVisitor("192.0.2.1");
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.getByRole("alert").innerText()).not.toMatch(/\d/);
    await page.getByText("Trying again in 0:01").waitFor();
    await mapOf(page, 3);
  });

  test("signing in ends the wait, and a wrong token says so", async () => {
    const page = await limitedVisitor("192.0.2.2");
    await button(page, "Sign in as the owner").click();
    await page.getByLabel("Token").fill("not the token");
    await page.keyboard.press("Enter");
    expect(await page.getByRole("dialog").getByRole("alert").innerText()).toMatch(/token/i);
    await page.getByLabel("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await button(page, "Sign out").waitFor();
    expect(await page.getByRole("timer").count()).toBe(0);
    await mapOf(page, 3);
  });

  test("a start page that fails is explained, and can be tried again", async () => {
    const site = await serveSite({});
    const page = await app.open(`/visual/${site.url}`);
    expect(await page.getByRole("alert").innerText()).toContain("404");
    expect(await accessibilityFaults(page)).toEqual([]);
    site.routes["/"] = html("Back again");
    await button(page, "Try again").click();
    await mapOf(page, 1);
  });

  test("a finished map stays while crawling again waits or fails", async () => {
    const site = await smallSite(3);
    const page = await app.newPage({ extraHTTPHeaders: { "x-client": "192.0.2.3" } });
    await page.goto(`${app.server.origin}/visual/${site.url}`);
    await mapOf(page, 3);
    await button(page, "Crawl again").click();
    await page.getByRole("timer").waitFor();
    expect(await drawn(page)).toBe("3");

    delete site.routes["/"];
    await button(page, "Sign in as the owner").click();
    await page.getByLabel("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("404").waitFor();
    await button(page, "Keep this map").click();
    await mapOf(page, 3);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a file offers the home page, and a query that is no option offers the whole address", async () => {
    const site = await smallSite(3);
    site.routes["/a.pdf"] = file("application/pdf");
    site.routes["/find/?q=a"] = html("Results");
    const page = await app.open(`/visual/${site.origin}/a.pdf`);
    await page.getByText("This address is a PDF, not a page").waitFor();
    await page.getByRole("link", { name: "Map the site’s home page" }).click();
    await mapOf(page, 3);

    await page.goto(`${app.server.origin}/visual/${site.origin}/find/?q=a`);
    await page.getByRole("link", { name: "Map the whole address" }).click();
    await mapOf(page, 1);
    expect(await panelText(page)).toContain("Results");
  });

  test("a file is no start even if a sitemap has pages, and neither is an empty answer", async () => {
    const page = await app.open(`/visual/${app.demo}files/garden-map.pdf`);
    await page.getByText("This address is a PDF, not a page").waitFor();
    await page.goto(`${app.server.origin}/visual/${(await serveSite({ "/": { status: 204 } })).url}`);
    await page.getByText("This address is empty, not a page").waitFor();
  });

  test("a pattern that matches nothing is named, and can be dropped", async () => {
    const page = await app.open(`/visual/${(await smallSite(3)).url}?include=nothing`);
    await page.getByText("No page that it leads to matches “Only crawl”.").waitFor();
    expect(await panelText(page)).not.toContain("complete");
    await page.getByRole("link", { name: "Crawl every page" }).click();
    await mapOf(page, 3);
  });

  test("robots.txt sends a visitor to sign in, and lets the owner go on", async () => {
    const site = await smallSite(2);
    site.routes["/robots.txt"] = file("text/plain", "User-agent: *\nDisallow: /");
    const page = await app.newPage({ extraHTTPHeaders: { "x-client": "192.0.2.4" } });
    await page.goto(`${app.server.origin}/visual/${site.url}`);
    await page.getByRole("alert").getByText("robots.txt forbids").waitFor();
    expect(await button(page, "Try again").count()).toBe(0);
    await button(page, "Sign in as the owner").click();
    await page.getByLabel("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "It is my site: ignore robots.txt" }).click();
    await mapOf(page, 2);
  });

  test("a wrong option is named, and can be dropped", async () => {
    const site = await smallSite(2);
    const page = await app.open(`/visual/${site.url}?maxPagez=3`);
    expect(await page.getByRole("alert").innerText()).toContain("maxPagez");
    await page.getByRole("link", { name: "Try without options" }).click();
    await mapOf(page, 2);
  });
});
