import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { startServer, TOKEN } from "../support/server.ts";
import { page, redirect, serveSite } from "../support/site.ts";

describe("a public server", () => {
  const server = {};
  beforeAll(async () => Object.assign(server, await startServer({ flags: [] })));
  afterAll(() => server.stop());

  it("refuses a private address in any spelling, without a request", async () => {
    const site = await serveSite({ "/": page("Home") });
    const { port } = new URL(site.url);
    for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
      const responses = [
        await server.call(`/json/http://${host}:${port}`),
        await server.call("/api/crawls", { json: { url: `${host}:${port}` } }),
      ];
      expect(
        responses.map(({ status }) => status),
        host,
      ).toEqual([403, 403]);
    }
    expect(site.requests).toEqual([]);
  });

  it("lets any origin read the public routes, errors included, and no others", async () => {
    const allowed = async (path) =>
      (await server.call(path, { headers: { origin: "http://other.test" } })).headers.get(
        "access-control-allow-origin",
      );
    expect(await Promise.all(["/json", "/events", "/api/health", "/api/crawls"].map(allowed))).toEqual([
      "*",
      "*",
      "*",
      null,
    ]);
  });
});

describe("a server that may reach one address only", () => {
  const server = {};
  beforeAll(async () =>
    Object.assign(
      server,
      await startServer({
        flags: ["--allow-private"],
        env: { SITELUME_NETWORKS: "127.0.0.1/32", SITELUME_DEADLINE: "2" },
      }),
    ),
  );
  afterAll(() => server.stop());

  it("refuses another at a redirect's hop, when it connects", async () => {
    const inner = await serveSite({ "*": page("Inner") }, { address: "127.0.0.2" });
    const site = await serveSite({ "/": page("Home", "/go"), "/go": redirect(inner.url) });
    const { graph } = await server.json(`/json/${site.url}?verify=all`);
    expect([
      graph.resources[0].why,
      (await server.call(`/json/${site.origin}/go`)).status,
      inner.requests,
    ]).toEqual(["private", 403, []]);
  });

  it("is not fooled by a forged client address", async () => {
    const site = await serveSite({ "/": page("Home") });
    const statuses = [];
    for (const forged of ["192.0.2.1", "192.0.2.2"]) {
      const headers = { "cf-connecting-ip": forged, "x-forwarded-for": forged, "x-real-ip": forged };
      statuses.push((await fetch(`${server.origin}/json/${site.url}?refresh`, { headers })).status);
    }
    expect(statuses).toEqual([200, 429]);
  });

  it("ends a crawl at the deadline that it was given", async () => {
    const site = await serveSite({ "/": page("Home", "/hang"), "/hang": () => {} });
    expect((await server.json(`/json/${site.url}?timeout=30`)).graph).toMatchObject({
      stop: "deadline",
      pending: 1,
    });
  });
});

describe("the token", () => {
  const server = {};
  beforeAll(async () => Object.assign(server, await startServer()));
  afterAll(() => server.stop());
  const statusWith = async (headers) => (await fetch(`${server.origin}/api/crawls`, { headers })).status;
  const signIn = (token, headers) =>
    fetch(`${server.origin}/api/session`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ token }),
    });

  it("is exchanged for a cookie that holds no token and works from this origin only", async () => {
    const [setCookie] = (await signIn(TOKEN)).headers.getSetCookie();
    expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
    expect(setCookie).not.toContain(TOKEN);
    const [cookie] = setCookie.split(";");
    const uses = [
      {},
      { "sec-fetch-site": "same-origin" },
      { "sec-fetch-site": "same-site" },
      { "sec-fetch-site": "cross-site" },
      { origin: "http://127.0.0.1:1" },
    ];
    expect(await Promise.all(uses.map((headers) => statusWith({ cookie, ...headers })))).toEqual([
      200, 200, 401, 401, 401,
    ]);
    expect([await statusWith({ cookie: cookie.replace("=", "=9") }), await statusWith({})]).toEqual([
      401, 401,
    ]);
  });

  const cookieOf = (response) => response.headers.getSetCookie()[0].split(";")[0];

  it("ends a session at sign-out, for every copy of its cookie, and no other session", async () => {
    const [cookie, other] = [cookieOf(await signIn(TOKEN)), cookieOf(await signIn(TOKEN))];
    const renewed = cookieOf(await signIn(TOKEN, { cookie }));
    await fetch(`${server.origin}/api/session`, { method: "DELETE", headers: { cookie: renewed } });
    const later = cookieOf(await signIn(TOKEN, { cookie }));
    const statuses = [cookie, renewed, other, later].map((each) => statusWith({ cookie: each }));
    expect(await Promise.all(statuses)).toEqual([401, 401, 200, 200]);
  });

  it("leaves alone the cookie of another server on the same host", async () => {
    const second = await startServer();
    onTestFinished(() => second.stop());
    const cookie = cookieOf(await signIn(TOKEN));
    const [name] = cookie.split("=");
    const address = `${second.origin}/api/session`;
    const headers = { cookie, "content-type": "application/json" };
    const answers = [
      await fetch(address, { method: "POST", headers, body: JSON.stringify({ token: TOKEN }) }),
      await fetch(address, { method: "DELETE", headers }),
    ];
    for (const answer of answers) expect(cookieOf(answer).split("=")[0]).not.toBe(name);
    expect(await (await fetch(address, { headers })).json()).toMatchObject({ owner: false });
    expect(await statusWith({ cookie })).toBe(200);
  });

  it("can be guessed at ten times, after which even the right one waits", async () => {
    const guesser = { "x-client": "192.0.2.1" };
    const guesses = Array.from({ length: 15 }, (_, n) =>
      n % 2
        ? signIn(`wrong${n}`, guesser).then(({ status }) => status)
        : statusWith({ ...guesser, authorization: `Bearer wrong${n}` }),
    );
    expect((await Promise.all(guesses)).sort()).toEqual([...Array(10).fill(401), ...Array(5).fill(429)]);
    expect([
      (await signIn(TOKEN, guesser)).status,
      (await signIn(TOKEN, { "x-client": "192.0.2.2" })).status,
    ]).toEqual([429, 200]);
  });

  it("reaches no log, nor does any other secret, though each request has its line", async () => {
    const site = await serveSite({ "/": page("Home") });
    await server.json(`/json/http://me:hunter2@${site.host}/?header=X-Key:hunter2`);
    await expect
      .poll(() => server.output())
      .toMatch(/^\{"time":"[^"]+","method":"GET","route":"\/json\/\*","status":200,"ms":\d+,"owner":true/m);
    expect(server.output()).not.toMatch(new RegExp(`hunter2|${TOKEN}`));
  });

  it("does not lift the limit on a JSON body", async () => {
    const statusFor = async (length) =>
      (await server.call("/api/crawls", { json: { url: "x".repeat(length) } })).status;
    expect([await statusFor(999_990), await statusFor(999_991)]).toEqual([400, 413]);
  });
});

it("keeps 200 health profiles, and refuses one more", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const put = async (n) =>
    (await server.call(`/api/sites/profiles/own-${n}`, { method: "PUT", json: {} })).status;
  const statuses = await Promise.all(Array.from({ length: 200 }, (_, n) => put(n)));
  expect([new Set(statuses), await put(200)]).toEqual([new Set([200]), 409]);
});
