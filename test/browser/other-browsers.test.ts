// The other tests drive Chromium. These make sure that the app works in Firefox and in Safari's engine too.

import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { firefox, startBrowser, webkit } from "../support/browser/other-browsers.ts";
import { dashboard } from "../support/dashboard.ts";
import { startServer, TOKEN } from "../support/server.ts";
import { page as html, startSite } from "../support/site.ts";

const ENTER = "\uE007";
const BACKSPACE = "\uE003";

let server: Awaited<ReturnType<typeof startServer>>;
let site: Awaited<ReturnType<typeof startSite>>;

beforeAll(async () => {
  server = await startServer();
  site = await startSite({
    "/": html("Home", "/a", "/b", "/gone"),
    "/a": html("Apples"),
    "/b": html("Beans"),
  });
  await dashboard(server).scan((await dashboard(server).add({ url: site.url })).id);
});
afterAll(() => {
  site?.close();
  return server?.stop();
});

describe.each([
  ["Firefox", firefox],
  ["WebKit", webkit],
])("in %s", (_, launch) => {
  let browser: Awaited<ReturnType<typeof startBrowser>>;
  beforeAll(async () => {
    browser = await startBrowser(launch);
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    expect(await browser.run(() => window.faults), "errors in the page").toEqual([]);
    expect(browser.outside, "requests beyond loopback").toEqual([]);
  });

  const textOf = (selector) =>
    browser.run(
      (selector) => document.querySelector(selector)?.textContent.replace(/\s+/g, " ").trim() ?? null,
      selector,
    );

  async function open(path) {
    await browser.goto("about:blank");
    await browser.goto(`${server.origin}${path}#token=${TOKEN}`);
    await browser.run(() => {
      window.faults = [];
      addEventListener("error", ({ message }) => window.faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
    });
  }

  async function click(selector, text = "") {
    function middleOf([selector, text]) {
      const found = [...document.querySelectorAll(selector)].find(({ textContent }) =>
        textContent.includes(text),
      );
      found?.scrollIntoView({ block: "nearest" });
      const box = found?.getBoundingClientRect();
      return box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null;
    }
    await expect.poll(() => browser.run(middleOf, [selector, text])).not.toBeNull();
    await browser.click(...(await browser.run(middleOf, [selector, text])));
  }

  async function openMap() {
    await open(`/visual/${site.url}`);
    await expect.poll(() => textOf('canvas[data-pages="4"][data-settled="true"]')).not.toBeNull();
  }

  test("a site is mapped and painted, and a click on a page opens its report", async () => {
    await openMap();
    const { x, y, isPainted } = await browser.run(() => {
      const canvas = document.querySelector("canvas");
      const { x, y } = canvas.map.positionOf(1);
      const colourAt = (x, y) => canvas.getContext("2d").getImageData(x, y, 1, 1).data.join();
      const { left, top } = canvas.getBoundingClientRect();
      return { x: left + x, y: top + y, isPainted: colourAt(x, y) !== colourAt(0, 0) };
    });
    expect(isPainted).toBe(true);
    await browser.click(Math.round(x), Math.round(y));
    await expect.poll(() => textOf("#panel")).toMatch(/^Apples .* 200 OK/);
  });

  test("the view keeps up with more changes than Safari lets the history take", async () => {
    await openMap();
    await click("#search");
    await browser.type(`${`z${BACKSPACE}`.repeat(55)}beans`);
    await expect.poll(() => textOf("#search-results")).toMatch(/^Beans/);
    await browser.type(ENTER);
    await expect.poll(() => textOf("#panel")).toMatch(/^Beans/);
    await expect.poll(() => browser.run(() => location.hash)).toContain("page=/b");
  });

  test("a click outside a dialog closes it, and one on its padding does not", async () => {
    await openMap();
    await click('[aria-label="Keyboard shortcuts"]');
    await expect.poll(() => textOf("dialog")).not.toBeNull();
    const [left, top] = await browser.run(() => {
      const { x, y } = document.querySelector("dialog").getBoundingClientRect();
      return [x, y].map(Math.round);
    });
    await browser.click(left + 8, top + 60);
    expect(await textOf("dialog")).not.toBeNull();
    await browser.click(left - 8, top + 60);
    await expect.poll(() => textOf("dialog")).toBeNull();
  });

  test("a ticket is copied, however long it takes to fetch", async () => {
    await open("/sites/fixes");
    await click("summary", "Broken links");
    await browser.run(() => {
      const [fetchNow, write] = [fetch, navigator.clipboard.write];
      // WebKit forgets a click once a second has passed.
      window.fetch = (...args) => new Promise((done) => setTimeout(done, 1100)).then(() => fetchNow(...args));
      // A page may not read the clipboard without asking, so what was accepted is noted on its way there.
      navigator.clipboard.write = async ([item]) => {
        await write.call(navigator.clipboard, [item]);
        window.copied = await (await item.getType("text/plain")).text();
      };
    });
    await click("button", "Copy as a ticket");
    await expect.poll(() => textOf("body")).toMatch(/Copied the ticket|Copy this ticket/);
    expect(await textOf("dialog")).toBeNull();
    expect(await browser.run(() => window.copied)).toMatch(/^## Broken links/);
  });
});
