import fc from "fast-check";
import { expect, test } from "vitest";
import { compareWithBaseline } from "../../../worker/model/changes/baseline.ts";
import { diff } from "../../../worker/model/changes/diff.ts";
import { toGraph } from "../../../worker/model/graph/graph.ts";
import { projectCrawl } from "../../../worker/model/graph/project.ts";
import { checkReportOf } from "../../../worker/model/reports/check/report.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { crawlInto, graphOf, paths } from "../../support/crawl.ts";
import { ORIGIN, randomSite, transportOver } from "../../support/random-site.ts";
import { file, page, redirect, serveSite } from "../../support/site.ts";
import { LOGIN } from "../../support/stand-ins.ts";

const FAILURES = [403, 429, 500, 503, "timeout", "connection"];
const answer = (status) => ({
  kind: "incoming",
  status,
  header: () => undefined,
  setCookies: [],
  body: () => [],
});

const html = (body) => ({
  ...answer(200),
  header: (name) => (name === "content-type" ? "text/html" : undefined),
  body: () => [new TextEncoder().encode(body)],
});
const STAND_INS = [
  (path) => html(`<title>メンテナンス中</title><p>しばらくお待ちください。${path}`),
  () => html(""),
  () => html(LOGIN),
  (path) =>
    path === "/login"
      ? html(LOGIN)
      : { ...answer(302), header: (name) => (name === "location" ? "/login" : undefined) },
];

/**
 * Crawls a random site while some of its URLs, never the start, fail in ways that may pass.
 * A `standIn` answers every request after a number of them.
 */
async function crawled(site, failing = [], options = {}, standIn = undefined) {
  const served = transportOver(site);
  const failures = new Map(failing.map(([n, how]) => [n === 0 ? "/sitemap.xml" : `/${n}`, how]));
  let left = standIn?.after ?? Infinity;
  function transport(request) {
    if (left-- <= 0) return standIn.answer(new URL(request.url).pathname);
    const how = failures.get(new URL(request.url).pathname);
    if (!how) return served(request);
    return typeof how === "number" ? answer(how) : { kind: "failure", cause: how };
  }
  const store = new MemoryStore();
  const clock = { now: () => 0, random: () => 0, after: () => () => {} };
  await crawlInto(
    store,
    `${ORIGIN}/0`,
    { retries: 0, scope: "host", rules: "links,orphan,depth,language", ...options },
    { transport, limits: { longestWaitMs: 0 }, clock, outageMs: standIn && 0 },
  );
  const view = projectCrawl(store);
  return { graph: toGraph(view), report: checkReportOf(view, { strict: false, failOn: "warning" }) };
}

// A finding is mended when none of the pages that it names has the fault. A page that was not seen may have a new one.
const keysOf = (findings) =>
  findings.flatMap(({ kind, url, from }) =>
    (from.length > 0 ? from : [{ url }]).map((source) => `${kind} ${url} on ${source.url}`),
  );
const fixedSince = (before, after) => {
  const { next } = compareWithBaseline({ prefix: "", faults: [] }, before.report, () => true);
  return compareWithBaseline(next, after.report, () => false).baseline.fixed.map((fault) =>
    JSON.stringify(fault),
  );
};

test("whichever pages fail or have a stand-in, and wherever a crawl is cut short, nothing is called mended or removed that is not", async () => {
  const failing = fc.array(fc.tuple(fc.nat(23), fc.constantFrom(...FAILURES)), { maxLength: 4 });
  const edits = fc.array(fc.nat(22), { maxLength: 3 });
  const maxPages = fc.oneof(fc.constant(100), fc.constant(100), fc.integer({ min: 1, max: 12 }));
  const standIn = fc.option(
    fc.record({ after: fc.integer({ min: 2, max: 25 }), answer: fc.constantFrom(...STAND_INS) }),
    { nil: undefined, freq: 2 },
  );
  let claims = 0;
  await fc.assert(
    fc.asyncProperty(
      randomSite,
      randomSite,
      edits,
      failing,
      maxPages,
      standIn,
      async (site, donor, edited, failures, maxPages, standIn) => {
        const changed = {
          ...site,
          others: site.others.map((own, n) => (edited.includes(n) ? donor.others[n] : own)),
        };
        const [before, truth, seen] = await Promise.all([
          crawled(site),
          crawled(changed),
          crawled(changed, failures, { maxPages }, standIn),
        ]);
        const claimed = diff(before.graph, seen.graph);
        const working = truth.graph.nodes.filter(({ verdict }) => verdict === "ok");
        const pages = new Set(working.flatMap(({ url, aliases }) => [url, ...aliases]));
        const standing = new Set(keysOf(truth.graph.graph.findings));

        expect(claimed.removed.filter(({ url }) => pages.has(url))).toEqual([]);
        expect(keysOf(claimed.mendedFindings).filter((key) => standing.has(key))).toEqual([]);
        const stillThere = new Set(
          compareWithBaseline({ prefix: "", faults: [] }, truth.report, () => true).next.faults.map((fault) =>
            JSON.stringify(fault),
          ),
        );
        expect(fixedSince(before, seen).filter((fault) => stillThere.has(fault))).toEqual([]);
        // The other way round, nothing is called added that was there.
        expect(diff(seen.graph, truth.graph).added).toEqual([]);
        claims += claimed.removed.length + claimed.mendedFindings.length;
      },
    ),
    { numRuns: 500 },
  );
  expect(claims).toBeGreaterThan(50);
});

const blog = () => ({
  "/": page("Home", "/blog/", "/about"),
  "/about": page("About", "/lost"),
  "/blog/": page("Blog", "/blog/one", "/blog/two"),
  "/blog/one": page("One", "/typo"),
  "/blog/two": page("Two"),
});

async function changesAfter(routes, edits) {
  const site = await serveSite(routes);
  const before = await graphOf(site.url, { retries: 0 });
  Object.assign(site.routes, edits);
  return diff(before, await graphOf(site.url, { retries: 0 }));
}

test.each([
  ["answered 403 Forbidden", { status: 403 }],
  ["answered 500 Internal Server Error", { status: 500 }],
  ["is empty until its scripts run", "<script>draw()</script>"],
])("if a page %s, what lies behind it is unknown, and a mend elsewhere still counts", async (why, route) => {
  const changes = await changesAfter(blog(), { "/blog/": route, "/about": page("About") });
  expect([changes.removed, paths(changes.mendedFindings)]).toEqual([[], ["/lost"]]);
  expect(paths(changes.unknown.map(({ page }) => page))).toEqual(["/blog/one", "/blog/two"]);
  expect(changes.unknownFindings).toMatchObject([
    { finding: { kind: "broken" }, why: expect.stringContaining(`/blog/ ${why}`) },
  ]);
});

test("a page that robots.txt now forbids hides what lies behind it", async () => {
  const changes = await changesAfter(blog(), {
    "/robots.txt": file("text/plain", "User-agent: *\nDisallow: /blog/"),
  });
  expect([changes.removed, changes.mendedFindings, changes.unknown.length]).toEqual([[], [], 3]);
});

test("a page that could never be read hides nothing", async () => {
  const routes = { ...blog(), "/about": page("About", "/members"), "/members": { status: 403 } };
  const changes = await changesAfter(routes, { "/blog/": page("Blog", "/blog/two") });
  expect([paths(changes.removed), paths(changes.mendedFindings)]).toEqual([["/blog/one"], ["/typo"]]);
});

test("a new link to a URL that was already dead is a new finding, with that link alone", async () => {
  const { newFindings } = await changesAfter(blog(), {
    "/blog/two": page("Two", "/lost"),
    "/about": `\n${page("About", "/lost")}`,
  });
  expect(newFindings.map(({ url, from }) => paths([{ url }, ...from]))).toEqual([["/lost", "/blog/two"]]);
});

test("a page that now redirects to another site has moved away, and hides nothing", async () => {
  const other = await serveSite({ "/": page("Elsewhere") });
  const { movedAway, removed, unknown } = await changesAfter(blog(), { "/blog/two": redirect(other.url) });
  expect([movedAway.map(({ before, to }) => [paths([before])[0], to]), removed, unknown]).toEqual([
    [["/blog/two", other.url]],
    [],
    [],
  ]);
});

test.each([
  ["another page", "/b"],
  ["a file", "/b.pdf"],
  ["a page that fails", "/down"],
])("a page that is restored where a redirect to %s was is added, and its faults are new", async (_, to) => {
  const site = await serveSite({
    "/": page("Home", "/a", to),
    "/a": redirect(to),
    "/b": page("Beans"),
    "/b.pdf": file("application/pdf"),
    "/down": { status: 500 },
  });
  const earlier = await graphOf(site.url);
  site.routes["/a"] = page("Apples", "/gone");
  const { added, newFindings, unknown, unknownFindings } = diff(earlier, await graphOf(site.url));
  expect([paths(added), paths(newFindings), unknown, unknownFindings]).toEqual([["/a"], ["/gone"], [], []]);
});

test("a page that a redirect to a login hid is not added", async () => {
  const site = await serveSite({ "/": page("Home", "/a"), "/a": redirect("/in"), "/in": { status: 401 } });
  const earlier = await graphOf(site.url);
  site.routes["/a"] = page("Apples");
  const { added, unknown } = diff(earlier, await graphOf(site.url));
  expect([added, paths(unknown.map(({ page }) => page))]).toEqual([[], ["/a"]]);
});
