import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { graphOf, paths, timeless } from "../support/crawl.ts";
import { startServer } from "../support/server.ts";
import { file, page, redirect, serveSite } from "../support/site.ts";

const PATIENT = { timeout: 50_000, interval: 50 };

/** Numbered pages, each linking to three more, with redirects, a file and a dead link among them. */
function numbered(pages, delayMs = 0) {
  return {
    "/robots.txt": { status: 404 },
    "/": page("Home", "/1", "/2", "/3", "/gone", "/a.pdf"),
    "/a.pdf": file("application/pdf"),
    "*": ({ url }) => {
      const n = Number(/^\/(?:old\/)?(\d+)$/.exec(url)?.[1]);
      if (!n) return { status: 404 };
      if (url.startsWith("/old")) return redirect(`/${n}`);
      const children = [1, 2, 3].map((step) => 3 * n + step).filter((child) => child < pages);
      return sleep(
        delayMs,
        page(`Page ${n}`, ...children.map((child) => (child % 10 ? `/${child}` : `/old/${child}`)), "/gone"),
      );
    },
  };
}

function jobsOf(server) {
  return {
    start: async (site, options) =>
      `/api/crawls/${(await server.json("/api/crawls", { json: { url: site.url, ...options } })).id}`,
    act: (job, action) => server.json(`${job}/${action}`, { method: "POST" }),
    reaches: (job, shape) => expect.poll(() => server.json(job), PATIENT).toMatchObject(shape),
    passes: (job, pages) =>
      expect.poll(async () => (await server.json(job)).pages, PATIENT).toBeGreaterThan(pages),
  };
}

describe("a job", () => {
  const server = {};
  const { start, act, reaches, passes } = jobsOf(server);
  beforeAll(async () => Object.assign(server, await startServer()));
  afterAll(() => server.stop());

  it("gives the command line's graph, in slices that fit an invocation", async () => {
    const site = await serveSite(numbered(2500));
    const response = await server.call("/api/crawls", { json: { url: site.url } });
    const { id, state } = await response.json();
    expect([response.status, state]).toEqual([202, "queued"]);
    const events = (await (await server.call(`/api/crawls/${id}/events`)).text())
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([events[0], events.at(-1)]).toMatchObject([
      { type: "start", version: 1 },
      { type: "end", state: "done", pages: 2501, pending: 0 },
    ]);
    expect(site.requests.filter(({ path }) => site.count(path) > 1 && /\d$/.test(path))).toEqual([]);
    expect(timeless(await server.json(`/api/crawls/${id}/graph`))).toEqual(timeless(await graphOf(site.url)));

    const slices = [...server.output().matchAll(new RegExp(`"job":"${id}","requests":(\\d+)`, "g"))].map(
      ([, requests]) => Number(requests),
    );
    expect(slices.length).toBeGreaterThan(1);
    expect(Math.max(...slices)).toBeLessThan(2500);
  });

  it("lists its pages and findings, paged, filtered and sorted", async () => {
    const job = await start(await serveSite(numbered(150)));
    await reaches(job, { state: "done" });
    const first = await server.json(`${job}/pages?limit=100`);
    const second = await server.json(`${job}/pages?cursor=${first.next}`);
    const { nodes } = await server.json(`${job}/graph`);
    expect([second.next, nodes]).toMatchObject([null, [...first.items, ...second.items]]);
    const links = await (await server.call(`${job}/graph?format=links`)).text();
    expect(links).toMatch(/^source,target,.*\/gone,[^\n]*,page,404,broken\r\n/s);
    const found = async (query) => paths((await server.json(`${job}/pages?${query}`)).items);
    expect(await found("verdict=broken")).toEqual(["/gone"]);
    expect(await found("q=PAGE+14&depth=3")).toEqual(["/14"]);
    expect(await found("sort=title&order=desc&limit=2")).toEqual(["/99", "/98"]);
    expect(await found("q=%25'--")).toEqual([]);

    const { items } = await server.json(`${job}/findings?severity=error`);
    expect([items.length, items[0].referrers, items[0].from.length]).toEqual([1, 150, 100]);
    expect((await server.json(`${job}/findings?kind=moved&limit=3`)).total).toBe(14);
    expect((await server.call(`${job}/pages?sort=secret`)).status).toBe(400);
  });

  it("searches addresses and titles as they are shown, in any case", async () => {
    const site = await serveSite({
      "/": page("Home", "/café/1", "/Мир", "/café/2", "/My File"),
      "/caf%C3%A9/1": page("École 100%"),
      "/caf%C3%A9/2": page("ΚΟΣΜΟΣ"),
    });
    const job = await start(site);
    await reaches(job, { state: "done" });
    const found = async (list, q) =>
      (await server.json(`${job}/${list}?${new URLSearchParams({ q })}`)).total;
    const typed = ["CAFÉ", "cafe\u0301", "caf%C3%A9", "мир", "my file", "école", "κος", "thé"];
    expect(await Promise.all(typed.map((q) => found("pages", q)))).toEqual([2, 2, 2, 1, 1, 1, 1, 0]);
    expect([await found("findings", "мир"), await found("findings", "my file")]).toEqual([1, 1]);
    expect(await server.json(`${job}/pages?q=café&order=desc&limit=1&cursor=1`)).toMatchObject({
      items: [{ title: "École 100%" }],
      next: null,
      total: 2,
    });
  });

  it("pauses, shows what it has, and resumes with the site's cookies", async () => {
    const site = await serveSite({
      ...numbered(200, 100),
      "/robots.txt": (_, __, nth) => ({ status: 404, headers: nth === 1 ? { "set-cookie": "a=1" } : {} }),
    });
    const job = await start(site);
    await passes(job, 10);
    const { pages } = await act(job, "pause");
    await sleep(500);
    const asked = site.requests.length;
    expect((await server.json(`${job}/graph`)).nodes).toHaveLength(pages);
    await sleep(500);
    expect([site.requests.length, await server.json(job)]).toMatchObject([asked, { state: "paused", pages }]);
    await act(job, "resume");
    await reaches(job, { state: "done", pages: 201 });
    expect(site.requests.at(-1).headers.cookie).toBe("a=1");
  });

  it("is cancelled for good, listed newest first, and deleted while it runs", async () => {
    const site = await serveSite(numbered(2000, 100));
    const [older, newer] = [await start(site), await start(site)];
    await passes(older, 5);
    const { pages } = await act(older, "cancel");
    expect((await server.call(`${older}/resume`, { method: "POST" })).status).toBe(409);
    expect((await server.json("/api/crawls?limit=2")).items.map(({ id }) => `/api/crawls/${id}`)).toEqual([
      newer,
      older,
    ]);

    expect((await server.call(newer, { method: "DELETE" })).status).toBe(204);
    await sleep(500);
    const { nodes, graph } = await server.json(`${older}/graph`);
    expect([nodes.length, graph.stop, (await server.call(newer)).status]).toEqual([pages, "cancelled", 404]);
    expect((await server.json("/api/crawls?limit=1")).items[0].state).toBe("cancelled");
  });

  it("fails with the reason if its start does", async () => {
    const job = await start(await serveSite());
    await reaches(job, { state: "failed", error: expect.stringMatching(/404 Not Found/) });
    expect((await server.call(`${job}/graph`)).status).toBe(409);
  });

  it.each([
    ["the whole site", () => ({ "*": { status: 502 } })],
    ["all but its cached start", (routes) => ({ ...routes, "*": { status: 502 } })],
  ])("waits while %s fails, and records none of it", async (_, outage) => {
    const routes = numbered(200, 50);
    const site = await serveSite({ ...routes });
    const job = await start(site);
    await passes(job, 20);
    for (const path of Object.keys(routes)) delete site.routes[path];
    Object.assign(site.routes, outage(routes));
    await reaches(job, { state: "running", waiting: { reason: expect.stringMatching(/502/) } });
    expect((await server.json(`${job}/graph`)).graph.stop).toBe("running");
    // The site stays down until the job has tried it again.
    const nextTry = async () => (await server.json(job)).waiting.until;
    await expect.poll(nextTry, PATIENT).not.toBe(await nextTry());
    Object.assign(site.routes, routes);
    await reaches(job, { state: "done" });
    expect(timeless(await server.json(`${job}/graph`))).toEqual(timeless(await graphOf(site.url)));
  });

  it("records a page that fails alone", async () => {
    const job = await start(await serveSite({ ...numbered(20), "/5": { status: 500 } }));
    await reaches(job, { state: "done" });
    expect(paths((await server.json(`${job}/pages?status=500`)).items)).toEqual(["/5"]);
  });
});

it("fails a job whose site stays down, which can be resumed when the site is back", async () => {
  const server = await startServer({ env: { SITELUME_OUTAGE_SECONDS: "1" } });
  onTestFinished(() => server.stop());
  const { start, act, reaches, passes } = jobsOf(server);
  const routes = numbered(200, 50);
  const site = await serveSite({ ...routes });
  const job = await start(site, { retries: 0 });
  await passes(job, 20);
  for (const path of Object.keys(routes)) site.routes[path] = { status: 503 };
  await reaches(job, { state: "failed", error: expect.stringMatching(/stayed down/) });
  expect((await server.json(`${job}/graph`)).graph.stop).toBe("outage");
  Object.assign(site.routes, routes);
  await act(job, "resume");
  await reaches(job, { state: "done", pages: 201 });
});

it("goes on unasked after each kill -9, to the graph of an unbroken run", async () => {
  const site = await serveSite(numbered(600, 30));
  const server = await startServer();
  onTestFinished(() => server.stop());
  const job = await jobsOf(server).start(site);
  for (const requests of [1, 90, 300, 640]) {
    await expect
      .poll(() => site.requests.length, { ...PATIENT, interval: 5 })
      .toBeGreaterThanOrEqual(requests);
    await server.kill();
    Object.assign(server, await startServer({ data: server.data }));
  }
  await expect.poll(() => site.count("/sitelume-soft-404-probe"), PATIENT).toBeGreaterThan(0);
  await jobsOf(server).reaches(job, { state: "done" });
  expect(timeless(await server.json(`${job}/graph`))).toEqual(timeless(await graphOf(site.url)));
});

it("fails a job that a page kills every time, and keeps what it had", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const site = await serveSite({ "/": page("Home", "/fatal"), "/fatal": () => {} });
  const job = await jobsOf(server).start(site);
  for (let kills = 1; kills <= 6; kills++) {
    await expect.poll(() => site.count("/fatal"), PATIENT).toBe(kills);
    await server.kill();
    Object.assign(server, await startServer({ data: server.data }));
  }
  await jobsOf(server).reaches(job, {
    state: "failed",
    pages: 1,
    error: expect.stringMatching(/interrupted/),
  });
});

it("deletes a job when it expires", async () => {
  const server = await startServer({ env: { SITELUME_JOB_DAYS: String(2 / 86_400) } });
  onTestFinished(() => server.stop());
  const job = await jobsOf(server).start(await serveSite({ "/": page("Home") }));
  await expect.poll(async () => (await server.json("/api/crawls")).total, PATIENT).toBe(0);
  expect((await server.call(job)).status).toBe(404);
});
