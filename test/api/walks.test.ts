import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readGraph } from "../../worker/model/graph/read-graph.ts";
import { OWNER, startServer } from "../support/server.ts";
import { serveSite } from "../support/site.ts";
import { hits, logOf, memberRoutes, PASSWORD } from "../support/walk.ts";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const PARTS = Array.from({ length: 2500 }, (_, index) => ({
  path: `/${["a", "b", "c"][index % 3]}/page?n=${index}`,
  prevpath: "/a/page",
  dur: [0.1, 0.3, 0.2][index % 3],
  ...(index % 500 === 1 && { result_cd: 500, result_msg: "=oops" }),
}));

const post = (query, body) => server.call(`/api/walks?${query}`, { method: "POST", body });
const upload = (query, parts = PARTS) =>
  server.json(`/api/walks?${query}`, { method: "POST", body: logOf(parts) });

test("every route needs the token", async () => {
  const { paths } = await server.json("/api/openapi.json");
  const routes = Object.keys(paths).filter((path) => path.startsWith("/api/walks"));
  expect(routes.length).toBeGreaterThan(8);
  for (const path of routes) {
    for (const method of Object.keys(paths[path]))
      expect((await fetch(server.origin + path, { method })).status, `${method} ${path}`).toBe(401);
  }
});

test("a log is imported, listed, exported as it came, and deleted", async () => {
  const response = await post("name=Fri%22day&host=Site.test/docs&description=Before", logOf(PARTS));
  const walk = await response.json();
  expect(response.status).toBe(201);
  expect(walk).toMatchObject({
    name: 'Fri"day',
    host: "site.test",
    description: "Before",
    samples: 2500,
    errors: 5,
  });
  expect((await server.json("/api/walks?limit=1")).items).toEqual([walk]);

  const exported = await server.call(`/api/walks/${walk.id}/log`);
  expect(exported.headers.get("content-disposition")).toBe('attachment; filename="Fri-day.csv"');
  expect(await exported.text()).toBe(logOf(PARTS));

  expect((await server.call(`/api/walks/${walk.id}`, { method: "DELETE" })).status).toBe(204);
  for (const part of ["", "/summary", "/log"])
    expect((await server.call(`/api/walks/${walk.id}${part}`)).status).toBe(404);
});

test("an import with a fault names its line and leaves nothing", async () => {
  const before = await server.json("/api/walks");
  const response = await post("name=bad", `${logOf(PARTS)}2501,/x,,,/,200,OK,1,soon,2026-12-25 11:00:00\n`);
  expect([response.status, (await response.json()).detail]).toEqual([
    400,
    expect.stringMatching(/^Line 2501: dur/),
  ]);
  expect(await server.json("/api/walks")).toEqual(before);
});

test("an import needs a name and a log, and takes one that Excel saved as Unicode text", async () => {
  expect((await (await post("name=+", logOf(PARTS))).json()).detail).toBe("name must be given.");
  expect((await post("name=empty", "")).status).toBe(400);
  const excel = Buffer.from("\ufeff1\t/é\t\t\t\t200\tOK\t1\t0,5\t01/02/2026 10:00\r\n", "utf16le");
  expect((await (await post("name=excel", excel)).json()).detail).toContain("Set dateOrder");
  expect(await (await post("name=excel&dateOrder=dmy", excel)).json()).toMatchObject({
    from: "2026-02-01 10:00:00",
  });
});

test("the summary is by page unless told otherwise, and comes in pages", async () => {
  const { id } = await upload("name=summary");
  const { items, next } = await server.json(`/api/walks/${id}/summary?limit=2`);
  expect(items[0]).toEqual({
    group: "/b/page",
    hits: 833,
    errors: 2,
    mean: 0.3,
    p50: 0.3,
    p95: 0.3,
    max: 0.3,
  });
  expect(await server.json(`/api/walks/${id}/summary?cursor=${next}`)).toMatchObject({
    items: [{ group: "/a/page" }],
    next: null,
    total: 3,
  });

  const query = new URLSearchParams([
    ["where", "failed=1"],
    ["where", "path!~/a/"],
    ["groupBy", "result_cd"],
  ]);
  expect((await server.json(`/api/walks/${id}/summary?${query}`)).items).toMatchObject([
    { group: "500", hits: 3 },
  ]);
  for (const wrong of ["groupBy=path;DROP TABLE chunks", "where=1=1 OR 1", "sort=x", "cursor=x", "group=day"])
    expect((await server.call(`/api/walks/${id}/summary?${wrong}`)).status, wrong).toBe(400);
});

test("hits, the overview, the graph and a comparison all take filters", async () => {
  const { id } = await upload("name=one&host=http://localhost:3000");
  const other = await upload("name=two", [{ path: "/b/page", dur: 1 }]);
  const get = (part) => server.json(`/api/walks/${id}/${part}where=path^=/b`);
  expect((await get("hits?sort=-seq&limit=2&")).items).toEqual([hits(PARTS)[2497], hits(PARTS)[2494]]);
  expect((await get("overview?")).histogram).toEqual([{ from: 0.3, to: 0.5, hits: 833, errors: 2 }]);
  expect((await get(`comparison?with=${other.id}&`)).items).toMatchObject([
    { group: "/b/page", change: 0.7 },
  ]);
  expect(readGraph(JSON.stringify(await get("graph?"))).nodes).toMatchObject([
    { url: "http://localhost:3000/b/page", ms: 300 },
  ]);
});

test("a view is saved, replaced by its namesake, and deleted", async () => {
  const { id } = await server.json("/api/walks/views", { json: { name: "Slow", where: ["dur>1"] } });
  const view = { name: "slow", where: ["dur>2"], groupBy: "prefix", sort: "p95" };
  await server.json("/api/walks/views", { json: view });
  expect((await server.call("/api/walks/views", { json: { name: "x", where: ["dur>x"] } })).status).toBe(400);
  expect(await server.json("/api/walks/views")).toEqual({ items: [{ id, ...view }], next: null, total: 1 });
  const remove = async () => (await server.call(`/api/walks/views/${id}`, { method: "DELETE" })).status;
  expect([await remove(), await remove()]).toEqual([204, 404]);
});

test("a view keeps its place unless the request may replace it", async () => {
  const save = (query, name) => server.call(`/api/walks/views?${query}`, { json: { name } });
  const names = async () => (await server.json("/api/walks/views")).items.map(({ name }) => name);
  await save("", "One");
  const { id } = await (await save("", "Two")).json();
  for (const query of ["replace=false", `replace=false&renames=${id}`])
    expect((await save(query, "one")).status).toBe(409);
  expect(await names()).toEqual(["One", "Two"]);
  await save(`replace=false&renames=${id}`, "TWO");
  expect(await names()).toEqual(["One", "TWO"]);
  await save(`renames=${id}`, "one");
  expect(await names()).toEqual(["one"]);
});

test("a comparison is sorted before it is cut into pages, and what a walk lacks comes last", async () => {
  const a = await upload("name=a", [
    { path: "/p10", dur: 1 },
    { path: "/p9", dur: 5 },
    { path: "/gone", dur: 3 },
  ]);
  const b = await upload("name=b", [
    { path: "/p10", dur: 2 },
    { path: "/p9", dur: 1 },
    { path: "/new", dur: 9 },
  ]);
  const route = `/api/walks/${a.id}/comparison?with=${b.id}&limit=3`;
  for (const [sort, groups] of Object.entries({
    "a.p50": ["/p10", "/gone", "/p9"],
    "-b.max": ["/new", "/p10", "/p9"],
    "-change": ["/p10", "/p9", "/gone"],
    "-group": ["/p10", "/p9", "/new"],
  })) {
    const { items } = await server.json(`${route}&sort=${sort}`);
    expect(
      items.map(({ group }) => group),
      sort,
    ).toEqual(groups);
  }
  expect((await server.call(`${route}&sort=p50`)).status).toBe(400);
});

test("an upload that chose its id is cancelled by deleting it, even while its log arrives", async () => {
  const id = "0123456789abcdef".repeat(2);
  const log = Buffer.from(logOf(PARTS));
  const headers = { ...OWNER, "content-length": log.length };
  const sending = request(`${server.origin}/api/walks?name=late&id=${id}`, { method: "POST", headers });
  sending.write(log.subarray(0, 1000));
  const remove = async () => (await server.call(`/api/walks/${id}`, { method: "DELETE" })).status;
  await expect.poll(remove, { timeout: 20_000 }).toBe(204);
  const [response] = await once(sending.end(log.subarray(1000)), "response");
  expect(await json(response)).toMatchObject({ status: 409 });
  expect(await remove()).toBe(404);

  expect(await upload(`name=again&id=${id}`)).toMatchObject({ id });
  for (let round = 0; round < 10; round++)
    expect((await post(`name=twice&id=${id}`, logOf(PARTS).repeat(20))).status).toBe(409);
  expect((await post("name=odd&id=views", logOf(PARTS))).status).toBe(400);
});

test("a login needs the token, and a job that has one never shows it", async () => {
  const site = await serveSite(memberRoutes());
  const login = { loginForm: "/login", loginUser: "ann@site.test", loginPassword: PASSWORD };
  const anonymous = await fetch(`${server.origin}/json?${new URLSearchParams({ url: site.url, ...login })}`);
  expect([anonymous.status, site.requests]).toEqual([401, []]);

  const { id } = await server.json("/api/crawls", { json: { url: site.url, ...login } });
  await expect
    .poll(async () => (await server.json(`/api/crawls/${id}`)).state, { timeout: 30_000 })
    .toBe("done");
  const shown = JSON.stringify(
    await Promise.all(["", "/graph"].map((part) => server.json(`/api/crawls/${id}${part}`))),
  );
  expect(shown).toContain("/blog/logout-explained");
  expect(shown + server.output()).not.toContain("s3cret");
});

test("a log over the limit is refused before it is sent", async () => {
  const headers = { ...OWNER, "content-length": 32_000_001 };
  const sending = request(`${server.origin}/api/walks?name=huge`, { method: "POST", headers });
  sending.flushHeaders();
  const [response] = await once(sending, "response");
  expect(await json(response)).toMatchObject({ status: 413, detail: "The body is larger than 32 MB." });
  sending.destroy();
});

// Made beforehand. Inside the test it could take so long that the server closes the idle connection unnoticed.
const WIDE_LOG = logOf(Array.from({ length: 100_001 }, (_, n) => ({ path: `/${n}` })));

test("a summary of over 100,000 groups is refused", async () => {
  const { id } = await server.json("/api/walks?name=wide", { method: "POST", body: WIDE_LOG });
  const response = await server.call(`/api/walks/${id}/summary`);
  expect([response.status, (await response.json()).detail]).toEqual([400, expect.stringContaining("groups")]);
});
