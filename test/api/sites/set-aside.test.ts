import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pathOf } from "../../support/crawl.ts";
import { dashboard, refusal } from "../../support/dashboard.ts";
import { blog } from "../../support/faulty-blog.ts";
import { linksTo, soundPage } from "../../support/health.ts";
import { startServer } from "../../support/server.ts";
import { file, serveSite } from "../../support/site.ts";

let server: Awaited<ReturnType<typeof startServer>>;
let api: ReturnType<typeof dashboard>;
beforeAll(async () => {
  server = await startServer();
  api = dashboard(server);
});
afterAll(() => server.stop());

async function scanned(routes, fields = {}) {
  const site = await serveSite();
  Object.assign(site.routes, typeof routes === "function" ? routes(site.origin) : routes);
  const { id } = await api.add({ url: site.url, ...fields });
  const regraded = () => api.until("/queue", ({ regrading }) => regrading === 0);
  return {
    ...site,
    id,
    first: await api.scan(id),
    regraded,
    check: async (rule) => (await api.json(`/${id}/scans/latest`)).checks.find((check) => check.id === rule),
    open: async (query) =>
      (await api.items(`/${id}/findings?change=open&${query}`)).map(({ url }) => pathOf(url)),
    async setAside({ kind, shape, subject }) {
      const made = await api.json(`/${id}/set-aside`, { json: { kind, shape, subject, reason: "=Known" } });
      await regraded();
      return made;
    },
  };
}

describe("To fix", () => {
  test("names each cause with its gain, in JSON, CSV and a ticket, and each leads to its findings", async () => {
    const { id, open, origin } = await scanned(blog());
    const { check } = (await api.items(`/fixes?ids=${id}`)).find((fix) => fix.check.id === "broken");
    const [imprint, , folder] = check.causes.items;
    expect(check.causes.items.map(({ subject }) => pathOf(subject))).toEqual([
      "/imprint",
      "/feed",
      "/old/",
      "/typo",
    ]);
    expect(await api.text(`/fixes?ids=${id}&format=csv`)).toContain(`${origin}/imprint (+${imprint.gain})`);
    expect(await api.text(`/${id}/scans/latest/checks/broken/ticket`)).toContain(
      `\`${origin}/imprint\`: \`404 Not Found\`, on 21 pages (+${imprint.points})`,
    );
    expect(await open(`kind=broken&shape=folder&subject=${folder.subject}`)).toHaveLength(6);
  });

  test("a finding counts its pages, and is found by its address, its message or a place", async () => {
    const { id, open } = await scanned({
      ...blog(),
      "/posts/1": soundPage("One", `${linksTo("/imprint", "/imprint")}<a href="/цены">Preisliste</a>`),
    });
    const [imprint] = await api.items(`/${id}/findings?url=imprint`);
    expect([imprint.from.length, imprint.referrers, imprint.pages]).toEqual([20, 22, 21]);
    for (const text of ["ЦЕНЫ", "preisliste"])
      expect((await open(`text=${text}`)).map(decodeURI)).toEqual(["/цены"]);
    expect(await open("kind=broken&text=archive/3")).toContain("/old/3");
    expect(await open("text=404 not")).toHaveLength(10);
  });
});

test("setting each cause aside gives the points that To fix promised, with no request to the site", async () => {
  const site = await scanned(blog());
  const requests = site.requests.length;
  for (const rule of ["broken", "broken", "broken", "image-alt"]) {
    const { cost, causes } = await site.check(rule);
    await site.setAside(causes.items[0]);
    expect(cost - (await site.check(rule)).cost).toBeCloseTo(causes.items[0].points);
  }
  expect([await site.open("kind=broken"), await site.open("kind=image-alt"), site.requests.length]).toEqual([
    ["/typo"],
    ["/posts/0", "/posts/1", "/posts/2"],
    requests,
  ]);
  const failing = await api.items(`/${site.id}/scans/latest/pages?check=broken`);
  expect(failing.map(({ url }) => pathOf(url))).toEqual(["/posts/7"]);
  expect(await api.text(`/set-aside?ids=${site.id}&format=csv`)).toContain(
    `broken,folder,${site.origin}/old/,'=Known`,
  );

  const { grades } = await api.json(`/${site.id}`);
  expect((await api.json(`/${site.id}/scans/latest/grades`)).grades).toEqual(grades);
  expect(await api.text(`/${site.id}/scans/latest/faults`)).not.toContain("/imprint");
  site.routes["/archive/0"] = site.routes["/archive/0"].replaceAll("/old/0", "/old/later");
  expect(await api.scan(site.id)).toMatchObject({ grades, findings: { new: 0, mended: 0 } });
  expect((await api.json(`/${site.id}`)).change).toBe(0);
});

test("a cause leaves out another that lies within it", async () => {
  const dead = (folder) => [1, 2, 3, 4, 5].map((n) => `${folder}${folder.length}-${n}`);
  const site = await scanned({
    "/": soundPage("Home", linksTo(...dead("/blog/"), ...dead("/blog/tags/"), "/blog/tags/6")),
  });
  const { items } = (await site.check("broken")).causes;
  const outer = items.find(({ subject }) => pathOf(subject) === "/blog/");
  expect(await site.open(`kind=broken&shape=folder&subject=${outer.subject}`)).toEqual(dead("/blog/"));
  expect(await site.setAside(outer)).toMatchObject({
    findings: 5,
    except: [{ subject: `${site.origin}/blog/tags/` }],
  });
  expect((await site.check("broken")).causes.items.map(({ subject }) => pathOf(subject))).toEqual([
    "/blog/tags/",
  ]);
});

test("an element takes a page's finding off the list, however often the page repeats it", async () => {
  const site = await scanned({
    ...blog("photos"),
    "/posts/1": soundPage("One", '<img src="/logo.png">'.repeat(25)),
  });
  await site.setAside((await site.check("image-alt")).causes.items[0]);
  expect([await site.open("kind=image-alt"), (await site.check("image-alt")).cost]).toEqual([[], 0]);
});

test("a rule under a path takes the pages there, and the dead links that only they have", async () => {
  const site = await scanned(blog());
  await site.setAside({ kind: "broken", shape: "path", subject: "/archive/" });
  expect(await site.open("kind=broken")).toEqual(["/imprint", "/feed", "/typo"]);
  const { id, findings } = await site.setAside({ kind: "h1", shape: "path", subject: "/posts/" });
  expect([findings, await site.check("h1")]).toMatchObject([14, { failed: 7, of: 21 }]);

  await api.call(`/${site.id}/set-aside/${id}`, { method: "DELETE" });
  await site.regraded();
  expect(await site.check("h1")).toEqual(site.first.checks.find((check) => check.id === "h1"));
  expect(await site.open("kind=h1")).toHaveLength(21);
});

test("a dead URL that is set aside costs nothing under any rule, and neither does an orphan", async () => {
  const site = await scanned((origin) => ({
    "/": soundPage(
      "Home",
      linksTo("/gone"),
      '<link rel="alternate" type="application/rss+xml" href="/gone">',
    ),
    "/alone": soundPage("Alone", "Some words"),
    "/sitemap.xml": file(
      "application/xml",
      `<urlset>${["/", "/gone", "/alone"].map((path) => `<url><loc>${origin}${path}</loc></url>`).join("")}</urlset>`,
    ),
  }));
  const costs = () =>
    Promise.all(
      ["broken", "broken-metadata", "sitemap", "orphan"].map(async (rule) => (await site.check(rule)).cost),
    );
  expect(await costs()).not.toContain(0);
  await site.setAside({ kind: "broken", subject: `${site.origin}/gone` });
  await site.setAside({ kind: "orphan", subject: `${site.origin}/alone` });
  expect(await costs()).toEqual([0, 0, 0, 0]);
});

test("a URL of a list can be set aside", async () => {
  const site = await serveSite({ "/": soundPage("Home") });
  const { id } = await api.add({ url: site.url, urls: [site.url, `${site.origin}/gone`] });
  const [cause] = (await api.scan(id)).checks[0].causes.items;
  await api.json(`/${id}/set-aside`, {
    json: { kind: cause.kind, subject: cause.subject, reason: "Retired" },
  });
  await api.until(`/${id}`, ({ score }) => score === 100);
});

test("a refusal names the field", async () => {
  const { id } = await api.add({ url: "http://127.0.0.1:1/" });
  const sent = api.call(`/${id}/set-aside`, { json: { kind: "broken", subject: "x" } });
  expect(await refusal(sent)).toEqual([400, expect.stringMatching(/reason.* must say why/)]);
});

describe("a finding that no scan will look at again is neither open nor mended", () => {
  test.each([
    ["its link", "/typo"],
    ["its only page", "/posts/7"],
  ])("once %s is under Never request", async (_, pattern) => {
    const site = await scanned(blog("imprint", "feed", "old"));
    await api.edit(site.id, { options: { exclude: [pattern] } });
    expect(await api.scan(site.id)).toMatchObject({ grades: { links: 100 }, findings: { mended: 0 } });
    expect([
      await api.items(`/${site.id}/findings?kind=broken`),
      (await api.json(`/${site.id}`)).broken,
    ]).toEqual([[], 0]);
  });

  test("once the profile ignores its rule, and it is not new when the rule counts again", async () => {
    const site = await scanned(blog());
    await api.json("/profiles/no-links", { method: "PUT", json: { ignore: ["broken"] } });
    await api.edit(site.id, { profile: "no-links" });
    expect((await api.scan(site.id)).findings.mended).toBe(0);
    expect([
      await api.items(`/${site.id}/findings?kind=broken`),
      (await api.json(`/${site.id}`)).broken,
    ]).toEqual([[], 0]);
    await api.edit(site.id, { profile: "default" });
    expect([(await api.scan(site.id)).findings.new, (await site.open("kind=broken")).length]).toEqual([0, 9]);
  });
});
