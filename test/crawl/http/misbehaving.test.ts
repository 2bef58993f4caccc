import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { retryAfterMs } from "../../../worker/crawl/http/pace/retry.ts";
import { certificate } from "../../support/certificate.ts";
import { fastClock, skippingClock } from "../../support/clocks.ts";
import { at, findingsOf, graphOf, paths, setupFor } from "../../support/crawl.ts";
import { delayed, file, NO_SUCH_HOST, page, serveSite } from "../../support/site.ts";

const drop = (request) => void request.socket.destroy();
const failsAtFirst = (times, failure) => (request, _, nth) =>
  nth > times ? page("Fine") : typeof failure === "function" ? failure(request) : failure;
const many = (length, origin = "") => Array.from({ length }, (_, n) => `${origin}/p${n}`);
const HURRIED = { timeout: 300, verify: "all" };

describe("a link's verdict", () => {
  it.each([
    ["a 502 that passes", failsAtFirst(2, { status: 502 }), "ok", 3],
    ["a lost connection that passes", failsAtFirst(1, drop), "ok", 2],
    ["a 429 that passes", failsAtFirst(4, { status: 429 }), "ok", 5],
    ["a lasting 500", { status: 500 }, "broken", 3],
    ["a 410", { status: 410 }, "broken", 1],
    ["a 404, confirmed as a browser", { status: 404 }, "broken", 2],
    [
      "a 404 for robots only",
      ({ headers }) => (headers["user-agent"].includes("sitelume") ? { status: 404 } : "hi"),
      "ok",
      2,
    ],
    ["a HEAD that would say 200", ({ method }) => ({ status: method === "HEAD" ? 200 : 410 }), "broken", 1],
    ["an unknown 2xx", { status: 299 }, "ok", 1],
    ["a 401", { status: 401 }, "unverified", 1],
    ["a 426", { status: 426 }, "unverified", 1],
    ["a 400, confirmed as a browser", { status: 400 }, "broken", 2],
    [
      "a 406 for robots only",
      ({ headers }) => (headers["user-agent"].includes("sitelume") ? { status: 406 } : "hi"),
      "ok",
      2,
    ],
    ["a 999", { status: 999 }, "unverified", 1],
    ["a 429 for a whole day", { status: 429, headers: { "retry-after": "86400" } }, "unverified", 1],
    ["a 503 for a whole day", { status: 503, headers: { "retry-after": "86400" } }, "unverified", 1],
    ["a challenge sent as 503", { status: 503, body: "<title>Just a moment...</title>" }, "unverified", 1],
    [
      "a challenge sent as 202",
      { status: 202, headers: { "x-amzn-waf-action": "challenge" } },
      "unverified",
      1,
    ],
    ["headers of 100 kB", { headers: { "content-security-policy": "x".repeat(100_000) } }, "ok", 1],
    [
      "a body that is not the gzip it claims",
      { headers: { "content-encoding": "gzip" }, body: "plain" },
      "ok",
      1,
    ],
  ])("for %s", async (_, route, verdict, requests) => {
    const other = await serveSite({ "/x": route });
    const site = await serveSite({ "/": page("Home", `${other.origin}/x`) });
    const { graph } = await graphOf(site.url, HURRIED, { clock: fastClock(20) });
    expect([graph.resources[0].verdict, other.requests.length]).toEqual([verdict, requests]);
  });

  it("is ok for a status that the user accepts", async () => {
    const site = await serveSite({ "/": page("Home", "/a"), "/a": { status: 403 } });
    expect((await graphOf(site.url, { accept: "403" })).graph.findings).toEqual([]);
  });

  it("names a host that does not exist, a closed port, a silence and a certificate", async () => {
    const [closed, silent, expired] = await Promise.all([
      serveSite(),
      serveSite({ "*": () => {} }),
      serveSite({}, { tls: await certificate({ expired: true }) }),
    ]);
    closed.close();
    const site = await serveSite({ "/": page("Home", NO_SUCH_HOST, closed.url, silent.url, expired.url) });
    const { graph } = await graphOf(site.url, { verify: "all", timeout: 2, retries: 0 });
    expect(graph.findings.map(({ kind, message }) => [kind, message])).toEqual([
      ["broken", "The host name does not exist"],
      ["broken", "No connection"],
      ["unverified", "No answer in time"],
      ["unverified", "The TLS certificate was not accepted, since it has expired"],
    ]);
  });
});

it.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
])("reads a page sent as %s, and gives its decoded size", async (encoding, pack) => {
  const html = page("Packed").padEnd(5000);
  const site = await serveSite({ "/": { headers: { "content-encoding": encoding }, body: pack(html) } });
  expect((await graphOf(site.url)).nodes[0]).toMatchObject({ title: "Packed", bytes: 5000 });
});

it("reports a page that cannot be decompressed, but reads one whose encoding is only mislabelled", async () => {
  const sent = (encoding, body) => ({ headers: { "content-encoding": encoding }, body });
  const html = page("Packed", "/hidden");
  const unread = {
    "/gzip": sent("gzip", html),
    "/br": sent("br", html),
    "/twice": sent("gzip", gzipSync(gzipSync(html))),
    "/unannounced": sent(null, gzipSync(html)),
    "/unknown": sent("compress", Buffer.from([0x1f, 0x9d, 0x90, 0x03, 0x11])),
  };
  const paged = { ...unread, "/charset": sent("utf-8", page("Plain")) };
  const site = await serveSite({ "/": page("Home", ...Object.keys(paged)), ...paged });
  const { graph } = await graphOf(site.url);
  expect(paths(graph.findings).sort()).toEqual(Object.keys(unread).sort());
  for (const { message } of graph.findings) expect(message).toMatch(/could not be decompressed/);
});

it("takes a body with no Content-Type for a page only if it starts like one", async () => {
  const untyped = (body) => ({ headers: { "content-type": null }, body });
  const site = await serveSite({
    "/": page("Home", "/a", "/b"),
    "/a": untyped(`\n${page("A")}`),
    "/b": untyped("%PDF <a href=/c>"),
  });
  expect(paths((await graphOf(site.url)).nodes)).toEqual(["/", "/a"]);
});

it.each([
  ["120", 120_000],
  ["Sun, 06 Nov 1994 08:49:37 GMT", 37_000],
  ["Sunday, 06-Nov-94 08:49:37 GMT", 37_000],
  ["Sun Nov  6 08:49:37 1994", 37_000],
  ["soon", undefined],
  ["-5", undefined],
])("reads Retry-After: %s", (value, ms) => {
  expect(retryAfterMs({ header: () => value }, Date.UTC(1994, 10, 6, 8, 49))).toBe(ms);
});

describe("pacing", () => {
  /** The crawl's own time at each request for a page. */
  async function timesOf(routes, options) {
    const clock = fastClock(20);
    const times = [];
    const site = await serveSite({ "/": page("Home", ...many(4)), ...routes });
    const { transport } = setupFor();
    const timed = (request) => {
      if (request.url.includes("/p")) times.push(clock.now());
      return transport(request);
    };
    await graphOf(site.url, { ...HURRIED, ...options }, { clock, transport: timed });
    return times.map((time) => time - times[0]);
  }

  it.each([
    ["Crawl-delay", { "/robots.txt": file("text/plain", "User-agent: *\nCrawl-delay: 2") }, {}],
    ["the rate", {}, { rate: 0.5 }],
  ])("keeps to %s", async (_, routes, options) => {
    const times = await timesOf({ ...routes, "*": page("Fine") }, options);
    expect(times).toHaveLength(4);
    expect(times[3]).toBeGreaterThan(5000);
  });

  it("pauses the whole host for a 429's Retry-After", async () => {
    const busy = failsAtFirst(1, { status: 429, headers: { "retry-after": "10" } });
    const [, ...later] = await timesOf({ "/p0": busy, "*": page("Fine") }, { concurrency: 1 });
    expect(Math.min(...later)).toBeGreaterThanOrEqual(10_000);
  });

  it("never has more requests at a host than allowed", async () => {
    let [active, most] = [0, 0];
    const counted = async () => {
      most = Math.max(most, ++active);
      return delayed(20, page("Fine"))().finally(() => active--);
    };
    const site = await serveSite({ "/": page("Home", ...many(30)), "*": counted });
    await graphOf(site.url, { concurrency: 3 });
    expect(most).toBe(3);
  });

  it("lets no slow host hold up another", async () => {
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    const slow = await serveSite({ "*": () => released });
    const quick = await serveSite({
      "*": page("Fine"),
      "/p299": () => release(page("Late")) ?? page("Last"),
    });
    const site = await serveSite({
      "/": page("Home", ...many(300, slow.origin), ...many(300, quick.origin)),
    });
    expect((await graphOf(site.url, { verify: "all" })).graph.findings).toEqual([]);
  });

  it("stops asking a host that only ever says 429", async () => {
    const other = await serveSite({ "*": { status: 429, headers: { "retry-after": "3600" } } });
    const site = await serveSite({ "/": page("Home", ...many(100, other.origin)) });
    const graph = await graphOf(site.url, { verify: "all" });
    expect(findingsOf(graph, "unverified")).toHaveLength(100);
    expect(other.requests.length).toBeLessThan(12);
  });
});

describe("the start", () => {
  it("falls back to http, and says so, only if no scheme was typed and no secret would travel", async () => {
    const site = await serveSite({ "/": page("Home") });
    const graph = await graphOf(site.host);
    expect([graph.graph.url, at(graph.graph.findings, "/").kind]).toEqual([site.url, "no-tls"]);
    await expect(graphOf(`https://${site.host}`)).rejects.toThrow(/does not speak TLS/);
    await expect(graphOf(`me:secret@${site.host}`)).rejects.toThrow(/does not speak TLS/);
  });

  it("never falls back for a bad certificate", async () => {
    const site = await serveSite({}, { tls: await certificate() });
    await expect(graphOf(site.host)).rejects.toThrow(/certificate was not accepted/);
  });

  it.each([
    ["is missing", () => ({ status: 404 }), 502],
    ["never answers", (clock) => clock.skip(30_000), 504],
  ])("refuses the crawl if it %s", async (_, answer, status) => {
    const clock = skippingClock();
    const site = await serveSite({ "/": () => answer(clock) });
    await expect(graphOf(site.url, { timeout: 30 }, { clock })).rejects.toMatchObject({
      problem: { status },
    });
  });
});
