import { afterAll, expect, test } from "vitest";
import { graphOf, timeless } from "../support/crawl.ts";
import { dashboard, refusal } from "../support/dashboard.ts";
import { startLimitedServer } from "../support/platform/limited-server.ts";
import { delayed, file, page, serveSite } from "../support/site.ts";

/** As few as the free plan has, so that a small site runs out of them. */
const SUBREQUESTS = 50;

const server = await startLimitedServer({ subrequests: SUBREQUESTS });
afterAll(() => server.stop());

/** A site that is reached by a name, since Cloudflare fetches no IP address. */
async function named(routes) {
  const site = await serveSite(routes);
  return { ...site, byName: site.url.replace("127.0.0.1", "localhost") };
}

function flat(pages, reply = (html) => html) {
  const paths = Array.from({ length: pages - 1 }, (_, n) => `/p${n}`);
  return {
    "/": page("Home", ...paths),
    ...Object.fromEntries(paths.map((path) => [path, reply(page(path))])),
  };
}

test("a job that runs out of subrequests goes on, and gives the command line's graph", async () => {
  const site = await named(flat(160));
  const { id } = await server.json("/api/crawls", { json: { url: site.byName } });
  await (await server.call(`/api/crawls/${id}/events`)).text();
  expect(timeless(await server.json(`/api/crawls/${id}/graph`))).toEqual(
    timeless(await graphOf(site.byName)),
  );
});

test("a scan that runs out of subrequests finds nothing broken", async () => {
  const api = dashboard(server);
  const { id } = await api.add({ url: (await named(flat(160))).byName });
  expect(await api.scan(id)).toMatchObject({ state: "done", pages: 160, grades: { links: 100 } });
});

test("an instant crawl that runs out of subrequests says so, and finds nothing broken", async () => {
  const { graph, nodes } = await server.json(`/json/${(await named(flat(90))).byName}`);
  expect(graph).toMatchObject({ stop: "requests", findings: [] });
  expect(nodes.filter(({ status }) => status === 200).length).toBeGreaterThan(SUBREQUESTS / 2);
});

test("a wait for the connections that another crawl holds is no timeout", async () => {
  const slow = await named({ ...flat(7, (html) => delayed(3500, html)), "/quick": page("Quick") });
  const holding = server.json(`/json/${slow.byName}`);
  await expect.poll(() => slow.count("/p5")).toBe(1);
  const { nodes } = await server.json(`/json/${slow.byName}quick?timeout=2&maxPages=1`);
  expect(nodes.map(({ status }) => status)).toEqual([200]);
  await holding;
});

test("a deleted image is not read from the cache, and a link to an IP address is not broken", async () => {
  const site = await named({ "/logo.png": file("image/png") });
  site.routes["/"] = `${page("Home")}<img src="/logo.png"><img src="${site.url}other.png">`;
  const verdicts = async () =>
    (await server.json(`/json/${site.byName}?refresh=true`)).graph.resources.map(({ verdict }) => verdict);
  expect(await verdicts()).toEqual(["ok", "unverified"]);
  delete site.routes["/logo.png"];
  expect(await verdicts()).toEqual(["broken", "unverified"]);
  expect(await refusal(server.call(`/json/${site.url}`))).toEqual([
    502,
    expect.stringContaining("no IP addresses"),
  ]);
});
