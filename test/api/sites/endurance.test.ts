import { randomBytes } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { dashboard, refusal } from "../../support/dashboard.ts";
import { apiError, PAGESPEED_KEY, report, servePageSpeed } from "../../support/pagespeed.ts";
import { startServer } from "../../support/server.ts";
import { delayed, page, serveSite } from "../../support/site.ts";

async function serve(options) {
  const server = await startServer(options);
  onTestFinished(server.stop);
  return { server, api: dashboard(server) };
}

const smallSite = () => serveSite({ "/": page("Acme", "/a", "/gone"), "/a": page("A") });

/** Each page links to the next, and answers slowly until `hurry` is called. */
async function longSite(pages) {
  let delay = 100;
  const site = await serveSite({
    "*"({ url }) {
      const at = Number(url.slice(1));
      return at < pages
        ? delayed(delay, page(`Page ${at}`, `/${(at + 1) % pages || ""}`))()
        : { status: 404 };
    },
  });
  return { ...site, hurry: () => (delay = 0) };
}

test("twenty small sites queued behind a long one finish before it, and it loses no page", async () => {
  const { api } = await serve({ env: { SITELUME_SCANS: "1", SITELUME_TURN_SECONDS: "1" } });
  const long = await longSite(300);
  const { id } = await api.add({ url: long.url });
  for (let n = 0; n < 20; n++) await api.add({ url: (await smallSite()).url });
  await api.json("/scans", { json: {} });
  await api.until("?status=graded", ({ total }) => total === 20);
  expect(await api.json(`/${id}`)).toMatchObject({ status: "unscanned", score: null });
  long.hurry();
  expect(await api.until(`/${id}`, ({ scanning }) => !scanning)).toMatchObject({
    status: "graded",
    pages: 300,
  });
  expect(long.count("/1")).toBe(1);
});

test("a running scan, the queue, rechecks and undelivered alerts all survive kill -9", async () => {
  const hook = await serveSite({ "/": { status: 503 } });
  const env = {
    ...{ SITELUME_SCANS: "1", SITELUME_RECHECKS: "4", SITELUME_RECHECK_SECONDS: "4" },
    ...{ SITELUME_WEBHOOK_URL: hook.url, SITELUME_WEBHOOK_SECRET: "secret" },
  };
  const first = await serve({ env });
  const [watched, long, queued] = [await smallSite(), await longSite(100), await smallSite()];
  await first.api.scan((await first.api.add({ url: watched.url })).id);
  for (const { url } of [long, queued]) await first.api.add({ url, every: "7d" });
  await first.api.send("/alerts/test");
  await first.api.until("/queue", ({ running, waiting }) => running[0]?.pages > 2 && waiting.length === 1);
  await first.server.kill();

  long.hurry();
  hook.routes["/"] = { status: 204 };
  const { api } = await serve({ env, data: first.server.data });
  // No request reaches the server until its own alarms have done the work.
  await expect.poll(() => queued.count("/a"), { timeout: 40_000 }).toBe(1);
  const { items } = await api.until("?status=graded&sort=pages", ({ total }) => total === 3);
  expect(items.map(({ pages, trend }) => [pages, trend.length])).toEqual([
    [2, 1],
    [2, 1],
    [100, 1],
  ]);
  await api.until("/1/findings?state=confirmed", ({ total }) => total === 1);
  await api.until("/alerts", (alerts) => alerts.items.at(-1).delivery === "delivered");
});

test("a backup brings back on another server all that the dashboard showed, or nothing", async () => {
  const [old, fresh] = await Promise.all([serve(), serve()]);
  const site = await smallSite();
  await old.api.json("/profiles/mine", { method: "PUT", json: { ignore: ["language"] } });
  await old.api.json("/audits", { json: { kind: "text", query: "Acme", saved: true } });
  await old.api.scan((await old.api.add({ url: site.url, profile: "mine", owner: "Zoë", every: "7d" })).id);
  await old.api.add({
    url: `${site.origin}/list`,
    urls: Array.from({ length: 2500 }, (_, n) => `${site.origin}/${n}`),
  });
  const backup = Buffer.from(await (await old.api.call("/backup")).arrayBuffer());

  const lines = gunzipSync(backup).toString().trim().split("\n");
  for (const broken of [
    backup.subarray(0, -50),
    gzipSync(`${lines.slice(0, -1).join("\n")}\n`),
    "url\na.test",
    undefined,
  ])
    expect(await refusal(fresh.api.send("/restore", broken))).toEqual([
      400,
      expect.stringMatching(/not a whole backup/),
    ]);
  expect(
    (await refusal(fresh.api.send("/restore", gzipSync(`${lines[0].replace(/\d+}/, "99}")}\n`))))[1],
  ).toMatch(/newer sitelume/);
  const misshapen = [lines[0], '{"table":"sites","columns":["id"],"rows":[["one"]]}', '{"end":true}\n'];
  expect(await refusal(fresh.api.send("/restore", gzipSync(misshapen.join("\n"))))).toEqual([
    400,
    expect.stringMatching(/sites are damaged/),
  ]);
  expect(await fresh.api.items("")).toEqual([]);

  expect((await fresh.api.send("/restore", backup)).status).toBe(200);
  const routes = [
    "",
    "/portfolio",
    "/fixes",
    "/findings",
    "/profiles",
    "/audits",
    "/audits/1/matches",
    "/2/urls",
    "/1/scans/latest",
  ];
  for (const route of routes)
    expect(await fresh.api.text(route)).toBe(
      (await old.api.text(route)).replace('"hasCrawl":true', '"hasCrawl":false'),
    );
  expect(await fresh.api.scan(1)).toMatchObject({ state: "done", findings: { new: 0, mended: 0 } });

  expect((await fresh.api.send("/restore", backup)).status).toBe(409);
  expect((await fresh.api.send("/restore?replace=true", backup)).status).toBe(200);
  expect(await fresh.api.items("/1/scans")).toHaveLength(1);
});

test("the sender of a large backup that is refused sees why", async () => {
  const { server } = await serve();
  const body = randomBytes(5_000_000);
  for (let round = 0; round < 5; round++)
    expect((await server.call("/api/sites/restore", { method: "POST", body })).status).toBe(400);
});

test("PageSpeed scores join the grade within the quota, and a missing one lowers nothing", async () => {
  const [slow, unscored] = [await smallSite(), await smallSite()];
  const service = await servePageSpeed((url) =>
    url.startsWith(slow.url) ? report(0.2) : apiError(500, "Lighthouse returned error"),
  );
  const env = {
    SITELUME_PAGESPEED_KEY: PAGESPEED_KEY,
    SITELUME_PAGESPEED_URL: service.origin,
    SITELUME_PAGESPEED_QUOTA: "3",
  };
  const { api } = await serve({ env });
  const scored = await api.scan((await api.add({ url: slow.url })).id);
  const missing = await api.scan((await api.add({ url: unscored.url })).id);
  expect(scored.grades.performance).toBeLessThan(90);
  expect(missing).toMatchObject({
    grades: { performance: 100 },
    notes: [expect.stringMatching(/scored 0 of 2.*quota.*Lighthouse/)],
  });
  expect((await api.scan(scored.site)).grades).toEqual(scored.grades);
  expect(service.requests).toHaveLength(3);
});
