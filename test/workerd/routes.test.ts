import { env } from "cloudflare:workers";
import { OpenAPIHono } from "@hono/zod-openapi";
import { expect, it, onTestFinished } from "vitest";
import { app } from "../../worker/api/app.ts";
import { mount } from "../../worker/api/http/mount.ts";
import { route } from "../../worker/api/http/route.ts";

const OPEN = [
  "GET /json/*",
  "GET /events/*",
  "POST /mcp",
  "GET /mcp",
  "DELETE /mcp",
  "GET /api/health",
  "GET /api/session",
  "POST /api/session/share",
  "POST /api/session",
  "DELETE /api/session",
  "GET /api/openapi.json",
  "GET /api/docs",
  "GET /api/docs.css",
];

const TOKEN = "test-token";
const withToken = { ...env, SITELUME_TOKEN: TOKEN };
const pathsOf = (hono) =>
  hono.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "", version: "" } }).paths;
const paths = pathsOf(app);
const spelled = (path) => path.replace("*", "{target}").replace(/:(\w+)/g, "{$1}");
const nameOf = ({ method, path }) => `${method} ${path}`;
// Hono lists a route once for each of its middleware. "/*" is the web app.
const served = app.routes.filter(({ method, path }) => method !== "ALL" && path !== "/*");
const routes = [...new Map(served.map((one) => [nameOf(one), one])).values()];

it("describes every route of the app in OpenAPI", () => {
  expect(routes.length).toBeGreaterThan(50);
  expect(routes.filter(({ method, path }) => !paths[spelled(path)]?.[method.toLowerCase()])).toEqual([]);
});

it("refuses an anonymous caller on all but the open routes, before it looks at the query or the body", async () => {
  const answered = [];
  for (const { method, path } of routes) {
    const address = `${path.replace("*", "").replace(/:\w+/g, "1")}?limit=wrong`;
    const body = method === "GET" ? undefined : "{";
    const headers = { "content-type": "application/json", "content-length": "90000000" };
    const response = await app.request(address, { method, body, headers }, withToken);
    if (response.status !== 401) answered.push(nameOf({ method, path }));
  }
  expect(answered).toEqual(OPEN);
});

const SCAN = "/:id/scans/:scan";
const SHARED = [
  ...["", "/export", "/portfolio", "/slices", "/fixes", "/findings", "/set-aside"],
  ...["/:id", "/:id/urls", "/:id/findings", "/:id/findings/:finding/ticket", "/:id/set-aside", "/:id/scans"],
  ...["", "/graph", "/tree", "/tree/links", "/tree/users", "/thumbnail", "/health"].map(
    (part) => SCAN + part,
  ),
  ...["/grades", "/faults", "/pages", "/pages/:page", "/checks/:check/ticket"].map((part) => SCAN + part),
].map((path) => `GET /api/sites${path}`);

it("opens these routes to a read-only link, and refuses it on every other", async () => {
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  const post = async (path, json) =>
    (await app.request(path, { method: "POST", headers, body: JSON.stringify(json) }, withToken)).json();
  const { id } = await post("/api/sites", { url: "shared.test" });
  // Later tests send writes to the id 1, which must scan nothing.
  onTestFinished(() => app.request(`/api/sites/${id}`, { method: "DELETE", headers }, withToken));
  const key = (await post("/api/sites/shares", { site: id })).link.split("#share=")[1];
  async function answering(headers) {
    const answered = [];
    for (const { method, path } of routes) {
      const address = `${path.replace("*", "").replace(/:\w+/g, String(id))}?limit=wrong`;
      const body = method === "GET" ? undefined : "{";
      const response = await app.request(address, { method, body, headers }, withToken);
      if (response.status !== 401) answered.push(nameOf({ method, path }));
    }
    return answered.sort();
  }
  expect(await answering({ authorization: `Bearer ${key}` })).toEqual(SHARED.toSorted());
  // On the routes that anyone may call, its cookie counts for nothing.
  expect(await answering({ cookie: `sitelume_share=${key}` })).toEqual([...OPEN, ...SHARED].sort());
  const described = routes.filter(
    ({ method, path }) => paths[spelled(path)][method.toLowerCase()].security?.[1],
  );
  expect(described.map(nameOf).sort()).toEqual(SHARED.toSorted());
});

it("asks for the token in OpenAPI on all but the open routes", () => {
  const open = routes.filter(({ method, path }) => !paths[spelled(path)][method.toLowerCase()].security);
  expect(open.map(nameOf)).toEqual(OPEN);
});

it("does not tell an anonymous caller which of the owner's routes exist", async () => {
  const statusOf = async (path) => (await app.request(path, {}, withToken)).status;
  const unknown = ["/api/sites/1/nope", "/api/crawls/1/nope", "/api/walks/1/nope", "/api/nope"];
  expect(await Promise.all(unknown.map(statusOf))).toEqual([401, 401, 401, 404]);
});

it("closes a route that declares nothing", async () => {
  const bare = new OpenAPIHono().onError(({ problem }, c) => c.json(problem, problem.status));
  mount(bare, "Test", route("GET /new", "A new route", { handle() {} }));
  const statusWith = async (headers) => (await bare.request("/new", { headers }, withToken)).status;
  expect([await statusWith({}), await statusWith({ authorization: `Bearer ${TOKEN}` })]).toEqual([401, 204]);
  expect(pathsOf(bare)["/new"].get.security).toEqual([{ token: [] }]);
});

it("lets every route under /api/sites take a body of 20 MB, and only a restore a larger one", async () => {
  const writes = routes.filter(({ method, path }) => method !== "GET" && path.startsWith("/api/sites"));
  const acceptedAt = async (length) => {
    const accepted = [];
    for (const { method, path } of writes) {
      const headers = { authorization: `Bearer ${TOKEN}`, "content-length": String(length) };
      const address = `${path.replace(/:\w+/g, "1")}?limit=wrong`;
      const response = await app.request(address, { method, body: "{", headers }, withToken);
      if (response.status !== 413) accepted.push(nameOf({ method, path }));
    }
    return accepted;
  };
  expect(await acceptedAt(20_000_000)).toEqual(writes.map(nameOf));
  expect(await acceptedAt(20_000_001)).toEqual(["POST /api/sites/restore"]);
});
