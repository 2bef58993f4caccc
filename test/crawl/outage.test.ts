import { expect, it } from "vitest";
import { crawl } from "../../cli/library/library.ts";
import { fastClock } from "../support/clocks.ts";
import { findingsOf, graphOf, paths } from "../support/crawl.ts";
import { page, serveDyingSite, serveSite } from "../support/site.ts";

const unavailable = () => ({ status: 503 });

it.each([
  ["answers 503", unavailable],
  ["drops connections", (request) => void request.socket.destroy()],
  ["hangs", () => {}],
])("a site that %s for good is one outage, and none of its pages is at fault", async (_, failure) => {
  const site = await serveDyingSite(failure);
  const { nodes, graph } = await graphOf(
    site.url,
    { timeout: 60 },
    { clock: fastClock(20), outageMs: 20_000 },
  );
  expect([graph.stop, graph.findings, nodes.length + graph.pending]).toEqual(["outage", [], 60]);
});

it("goes on to the whole graph when the site returns", async () => {
  let robotsRequests = 0;
  // Only a new try asks for robots.txt again, so the site is back for the second one.
  const site = await serveDyingSite(
    ({ url }) => {
      if (url === "/robots.txt") robotsRequests++;
      return unavailable();
    },
    () => robotsRequests > 0,
  );
  const { nodes, graph } = await graphOf(
    site.url,
    { retries: 0, timeout: 300 },
    { clock: fastClock(20), outageMs: 600_000 },
  );
  expect([graph.stop, graph.findings, nodes.length, robotsRequests]).toEqual(["complete", [], 60, 1]);
});

it("can be cancelled while it waits", async () => {
  const aborter = new AbortController();
  const site = await serveDyingSite(({ url }) => (url === "/robots.txt" ? aborter.abort() : unavailable()));
  const setup = { clock: fastClock(20), outageMs: 600_000, signal: aborter.signal };
  const { graph } = await graphOf(site.url, { retries: 0, timeout: 300 }, setup);
  expect([graph.stop, graph.findings]).toEqual(["cancelled", []]);
});

it("the library reports a page that fails alone, and ends at an outage", async () => {
  const options = { retries: 0, outageSeconds: 0.01 };
  const site = await serveSite({ "/": page("Home", "/a"), "/a": { status: 500 } });
  const graph = await crawl(site.url, options);
  expect([graph.graph.stop, paths(findingsOf(graph, "broken"))]).toEqual(["complete", ["/a"]]);
  expect((await crawl((await serveDyingSite(unavailable)).url, options)).graph.stop).toBe("outage");
});
