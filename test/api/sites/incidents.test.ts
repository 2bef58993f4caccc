import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { INCIDENT_TYPES } from "../../../worker/model/catalogue/incident.ts";
import { dashboard } from "../../support/dashboard.ts";
import { startServer } from "../../support/server.ts";
import { file, redirect, startSite } from "../../support/site.ts";
import { STAND_INS } from "../../support/stand-ins.ts";

const server = await startServer({ env: { SITELUME_OUTAGE_SECONDS: "1", SITELUME_SCANS: "8" } });
const api = dashboard(server);
const opened = [];
afterAll(async () => {
  for (const site of opened) site.close();
  await server.stop();
});

const NOINDEX = '<meta name="robots" content="noindex">';
const ITEMS = ["tools", "seeds"].flatMap((section) => [1, 2, 3, 4, 5].map((n) => `/${section}/${n}`));
const isSeed = (path) => path.startsWith("/seeds");
const robots = (rules) => (path) => path === "/robots.txt" && file("text/plain", `User-agent: *\n${rules}`);

/**
 * Adds and scans a shop of 11 pages. A change may have `head(path)` for each page, `links` for the start,
 * and `answer(path, html)`, which replaces what an address gives.
 */
async function watched(change = {}) {
  const web = await startSite({
    "*": ({ url: path }) => {
      const { head = () => "", links = ITEMS, answer = () => undefined } = change;
      const anchors = path === "/" ? links.map((href) => `<a href="${href}">${href}</a>`).join(" ") : "";
      const html = `<!doctype html><title>Shop ${path}</title>${head(path) || ""}<p>All about ${path}.</p>${anchors}`;
      return answer(path, html) || (path === "/" || ITEMS.includes(path) ? html : { status: 404 });
    },
  });
  opened.push(web);
  const options = { retries: 0, verify: "internal" };
  const { id } = await api.add({ url: web.url, name: "Shop", options });
  await api.scan(id);
  return {
    ...web,
    id,
    setOptions: (more) => api.edit(id, { options: { ...options, ...more } }),
    /** Scans the shop as it is after a change, and gives the incidents that it has raised alerts for so far. */
    async scan(next, times = 1) {
      change = next;
      for (let n = 0; n < times; n++) await api.scan(id);
      const alerts = await api.items("/alerts?limit=1000");
      return alerts.filter(({ site, type }) => site.id === id && INCIDENT_TYPES.includes(type)).reverse();
    },
    incidents: async () => (await api.json(`/${id}`)).incidents,
  };
}

const INCIDENTS = {
  "the start turns noindex": [
    { head: (path) => path === "/" && NOINDEX },
    "pages.noindex",
    "There is now a noindex on the start page of Shop.",
  ],
  "a section gets noindex in a header": [
    { answer: (path, body) => isSeed(path) && { body, headers: { "x-robots-tag": "noindex" } } },
    "pages.noindex",
    "There is now a noindex on about 45% of the pages of Shop.",
  ],
  "robots.txt forbids everything": [
    { answer: robots("Disallow: /") },
    "robots.forbids",
    "robots.txt now forbids every page of Shop.",
  ],
  "robots.txt forbids all but the start": [
    { answer: robots("Allow: /$\nDisallow: /") },
    "robots.forbids",
    "robots.txt now forbids about 91% of the pages of Shop.",
  ],
  "canonicals move to another host": [
    { head: (path) => `<link rel="canonical" href="https://staging.test${path}">` },
    "canonicals.moved",
    "On every page of Shop, the canonical link now leads to another host, staging.test.",
  ],
  "a section is deleted, and still linked to": [
    { answer: (path) => isSeed(path) && { status: 410 } },
    "pages.gone",
    "Shop has lost about 45% of its pages, which now answer 404 or 410.",
  ],
  "all but the start is deleted": [
    { answer: (path) => path !== "/" && { status: 404 } },
    "pages.gone",
    "Shop has lost about 91% of its pages, which now answer 404 or 410.",
  ],
  "a section is deleted with its links": [
    { links: ITEMS.filter((path) => !isSeed(path)), answer: (path) => isSeed(path) && { status: 404 } },
    "pages.gone",
    "Shop has lost about 45% of its pages, which now answer 404 or 410.",
  ],
};

describe.concurrent("an incident", () => {
  test.for(Object.entries(INCIDENTS))("is confirmed, and sent once: %s", async ([, [change, type, text]]) => {
    const shop = await watched();
    expect(await shop.scan(change)).toEqual([]);
    expect(await shop.incidents()).toMatchObject([{ type, confirmed: false }]);
    expect(await shop.scan(change)).toMatchObject([{ type, text }]);
    expect(await shop.scan(change)).toHaveLength(1);
    expect(await shop.incidents()).toMatchObject([{ type, text, confirmed: true }]);
    await shop.scan({});
    expect(await shop.incidents()).toEqual([]);
  });

  test("that is mended before the next scan is not sent, and one that comes back is sent again", async () => {
    const shop = await watched();
    const all = { head: () => NOINDEX };
    for (const change of [all, {}, all]) expect(await shop.scan(change)).toEqual([]);
    expect(await shop.scan(all)).toMatchObject([{ incident: { start: true, share: 1 } }]);
    await shop.scan({});
    expect(await shop.scan(all, 2)).toHaveLength(2);
  });

  test("of canonicals ends when they name the other host again that they always did", async () => {
    const naming = (host) => ({ head: (path) => `<link rel="canonical" href="https://${host}${path}">` });
    const shop = await watched(naming("live.test"));
    await shop.scan(naming("staging.test"));
    expect(await shop.incidents()).toMatchObject([{ host: "staging.test" }]);
    expect([await shop.scan(naming("live.test"), 2), await shop.incidents()]).toEqual([[], []]);
  });

  test("that ends gives no fall from a score that the site never had", async () => {
    const menu = ITEMS.map((href) => `<a href="${href}">Go</a>`).join("");
    const faults = (path) => `<img src="/lost${path}.png"><a href="/lost${path}"></a><input>`;
    // While its page is gone, the missing anchor is unknown, so the last scan sees more than the one before.
    const whole = { head: (path) => menu + (isSeed(path) ? faults(path) : '<a href="/seeds/1#old">Old</a>') };
    const shop = await watched(whole);
    await shop.scan({ ...whole, answer: (path) => isSeed(path) && { status: 404 } }, 2);
    await shop.scan(whole);
    const alerts = (await api.items("/alerts?limit=1000")).filter(({ site }) => site.id === shop.id);
    expect(alerts.map(({ type }) => type)).toEqual(["pages.gone"]);
  });

  test("is neither confirmed nor ended by a maintenance page", async () => {
    const shop = await watched();
    const all = { head: () => NOINDEX };
    await shop.scan(all);
    expect(await shop.scan({ answer: () => `${NOINDEX}${STAND_INS["a notice"]()}` })).toEqual([]);
    expect(await shop.scan(all)).toHaveLength(1);
  });

  test("is seen by a capped scan among the pages that it did read", async () => {
    const shop = await watched();
    await shop.setOptions({ maxPages: 2 });
    expect(await shop.scan({ head: () => NOINDEX }, 2)).toMatchObject([{ incident: { start: true } }]);
  });
});

const notice = `${NOINDEX}<link rel="canonical" href="https://status.test/">${STAND_INS["a notice"]()}`;
const HARMLESS = {
  "a maintenance page with noindex": { answer: () => notice },
  "a maintenance page for a section": { answer: (path) => isSeed(path) && notice },
  "a maintenance page at the start that keeps the menu": {
    answer: (path) =>
      path === "/" && notice + ITEMS.map((href) => `<nav><a href="${href}">Go</a></nav>`).join(""),
  },
  "a redirect to a maintenance page that robots.txt forbids": {
    answer: (path) => robots("Disallow: /wait")(path) || redirect("/wait", 302),
  },
  "a robots.txt that answers 503": { answer: (path) => path === "/robots.txt" && { status: 503 } },
  "a section that answers 500": { answer: (path) => isSeed(path) && { status: 500 } },
  "a section that is no longer linked to, and still there": { links: ITEMS.filter((path) => !isSeed(path)) },
  "a section that redirects": { answer: (path) => isSeed(path) && redirect(path.replace("seeds", "tools")) },
  "a section that robots.txt forbids": { answer: robots("Disallow: /seeds") },
  "two pages with noindex, and two deleted": {
    head: (path) => /tools\/[12]/.test(path) && NOINDEX,
    answer: (path) => /seeds\/[12]/.test(path) && { status: 404 },
  },
};

describe.concurrent("no incident", () => {
  async function expectQuiet(shop, change) {
    for (const _ of [1, 2]) expect([await shop.scan(change), await shop.incidents()]).toEqual([[], []]);
  }

  test.for(Object.entries(HARMLESS))("is %s", async ([, change]) => expectQuiet(await watched(), change));

  test("is a maintenance page on a site of one page", async () => {
    await expectQuiet(await watched({ links: [] }), { answer: (path) => path === "/" && notice });
  });

  test.for([{ maxPages: 2 }, { maxDepth: 0 }, { exclude: ["/seeds/*"] }])(
    "is a scan with %j",
    async (options) => {
      const shop = await watched();
      expect(await shop.setOptions(options)).toMatchObject({ options });
      await expectQuiet(shop, {});
    },
  );

  test("is what the site has said since its first scan", async () => {
    const change = { head: (path) => `${NOINDEX}<link rel="canonical" href="https://live.test${path}">` };
    await expectQuiet(await watched(change), change);
  });

  test("is what has been set aside", async () => {
    const shop = await watched();
    const json = { kind: "noindex", shape: "path", subject: `${shop.origin}/seeds`, reason: "Out of season" };
    await api.json(`/${shop.id}/set-aside`, { json });
    await expectQuiet(shop, { head: (path) => isSeed(path) && NOINDEX });
  });
});

test("a suspicion outlasts a restore, and an older backup's silence on noindex is no news", async () => {
  const all = { head: () => NOINDEX };
  const [suspected, old] = [await watched(), await watched(all)];
  await suspected.scan(all);
  const backup = gunzipSync(await (await api.call("/backup")).arrayBuffer()).toString();
  const older = backup.replaceAll(String.raw`,\"indexing\":{\"noindex\":true}`, "");
  expect(older).not.toBe(backup);
  expect((await api.send("/restore?replace=true", gzipSync(older))).status).toBe(200);
  expect([(await suspected.scan(all)).length, await old.scan(all, 2)]).toEqual([1, []]);
});
