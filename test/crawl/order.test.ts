import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, it } from "vitest";
import { graphOf, paths, timeless } from "../support/crawl.ts";
import { randomSite, replyOf, urlAt } from "../support/random-site.ts";
import { serveSite } from "../support/site.ts";

const delays = fc.array(fc.nat(8), { minLength: 25, maxLength: 25 });

async function randomServer() {
  const state = {};
  const server = await serveSite({
    "*": ({ url }) => sleep(state.delays[Number(url.slice(1)) || 0], replyOf(state.site, url, server.origin)),
  });
  return async (site, delays, options) => {
    Object.assign(state, { site, delays });
    server.requests.length = 0;
    const graph = await graphOf(`${server.origin}/0`, { scope: "host", ...options });
    return { graph, asked: server.requests.map(({ path }) => path) };
  };
}

/** The fewest clicks to each page, worked out from the site's description alone. */
function shortestPaths(site) {
  function landing(n, seen = []) {
    const { redirect, refresh } = urlAt(site, n);
    const next = redirect ?? (refresh === n ? undefined : refresh);
    if (next === undefined) return n;
    return seen.includes(n) ? undefined : landing(next, [...seen, n]);
  }
  const depths = new Map([[0, 0]]);
  for (const [n, depth] of depths) {
    for (const target of (urlAt(site, n).links ?? []).map((link) => landing(link))) {
      const isPage = target !== undefined && !urlAt(site, target).file && !urlAt(site, target).status;
      if (isPage && !depths.has(target)) depths.set(target, depth + 1);
    }
  }
  return Object.fromEntries([...depths].map(([n, depth]) => [`/${n}`, depth]));
}

it("gives the same graph however response times are shuffled, with or without a cap", async () => {
  const crawl = await randomServer();
  await fc.assert(
    fc.asyncProperty(
      randomSite,
      delays,
      delays,
      fc.constantFrom(5, 100),
      async (site, some, others, maxPages) => {
        const { graph: serial } = await crawl(
          site,
          some.map(() => 0),
          { maxPages, concurrency: 1 },
        );
        for (const times of [some, others]) {
          const { graph } = await crawl(site, times, { maxPages });
          graph.graph.options.concurrency = 1;
          expect(timeless(graph)).toEqual(timeless(serial));
        }
      },
    ),
    { numRuns: 40 },
  );
});

it("gives each page its shortest click path, and asks for each URL once", async () => {
  const crawl = await randomServer();
  await fc.assert(
    fc.asyncProperty(randomSite, delays, async (site, times) => {
      const { graph, asked } = await crawl(site, times);
      const reached = graph.nodes.filter(({ verdict, depth }) => verdict === "ok" && depth !== null);
      expect(Object.fromEntries(paths(reached).map((path, n) => [path, reached[n].depth]))).toEqual(
        shortestPaths(site),
      );
      for (const { id, depth, parent } of reached.slice(1)) {
        expect(graph.nodes[parent].depth).toBe(depth - 1);
        expect(graph.edges).toContainEqual({ source: parent, target: id });
      }
      expect(asked.toSorted()).toEqual([...new Set(asked)].sort());
    }),
    { numRuns: 60 },
  );
});
