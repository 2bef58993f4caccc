import { json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { dashboard, refusal } from "../../support/dashboard.ts";
import { startServer } from "../../support/server.ts";
import { page, startSite } from "../../support/site.ts";

const received = [];
const hook = await startSite({ "/": async (request) => received.push(await json(request)) && "Thanks" });
const web = await startSite({
  "/shop/": page("Shop", "/shop/a", "/shop/lost"),
  "/shop/a": page("Shop A"),
  "/merger/": page("Merger", "/merger/plan", "/merger/lost"),
  "/merger/plan": page("Merger plan"),
});
const server = await startServer({
  env: { SITELUME_WEBHOOK_URL: hook.url, SITELUME_WEBHOOK_SECRET: "secret", SITELUME_OUTAGE_SECONDS: "1" },
});
const api = dashboard(server);
afterAll(async () => {
  for (const site of [hook, web]) site.close();
  await server.stop();
});

const keyOf = ({ link }) => link.split("#share=")[1];
const share = (json) => api.json("/shares", { json });
const revoke = ({ id }) => api.call(`/shares/${id}`, { method: "DELETE" });
const add = (path, fields) => api.add({ url: `${web.origin}/${path}/`, ...fields });
const names = async (view) => (await view.items("")).map(({ name }) => name);

/** The dashboard as the holder of a link calls it. */
function through(link, on = server) {
  const init = { headers: { authorization: `Bearer ${keyOf(link)}` } };
  return dashboard({ call: (path) => on.call(path, init), json: (path) => on.json(path, init) });
}

let [shop, merger] = [];
beforeAll(async () => {
  const options = { scope: "prefix" };
  merger = await add("merger", { name: "Merger", owner: "Merger team", tags: ["merger"], options });
  shop = await add("shop", { name: "Shop", owner: "Détail", parent: merger.id, locale: "de", options });
  await add("merger-fr", { owner: "Merger team", parent: merger.id, locale: "fr" });
  await api.json("/audits", {
    json: { kind: "text", query: "Shop", name: "Merger words", saved: true, run: false },
  });
  for (const site of [shop, merger]) {
    site.scan = (await api.scan(site.id)).id;
    site.finding = (await api.items(`/${site.id}/findings`))[0].id;
    const reason = `${site.name} can wait`;
    await api.json(`/${site.id}/set-aside`, { json: { kind: "h1", shape: "kind", subject: "", reason } });
  }
});

/** An address for each route that OpenAPI says a link opens. */
async function sharedRoutes({ id, scan, finding }) {
  const values = { id, scan, finding, page: 0, check: "broken" };
  const queries = { links: "?page=0", users: "?resource=0", thumbnail: "?url=a" };
  return Object.entries((await server.json("/api/openapi.json")).paths)
    .filter(([, { get }]) => get?.security?.some((scheme) => scheme.share))
    .map(([path]) => path.replace("/api/sites", "").replace(/\{(\w+)\}/g, (_, name) => values[name]))
    .map((path) => path + (queries[path.split("/").at(-1)] ?? ""));
}

test.for(["owner", "site"])("a link for one %s shows its own, and nothing of another", async (kind) => {
  const view = through(await share(kind === "owner" ? { owner: "DÉTAIL" } : { site: shop.id }));
  const lists = ["/fixes", "/findings", "/set-aside", "/slices"];
  const asked = [
    ...(await sharedRoutes(shop)),
    ...lists.map((path) => `${path}?format=csv`),
    ...["tag", "locale", "profile"].map((by) => `/slices?by=${by}`),
    "?grouped=true",
  ];
  for (const path of asked) {
    const answer = await view.call(path);
    // Neither is there for the owner: this is no list site, and it has no thumbnails.
    expect([path, answer.status]).toEqual([path, /urls|thumbnail/.test(path) ? 404 : 200]);
    expect(`${path} ${await answer.text()}`).not.toMatch(/merger/i);
    expect(answer.headers.get("cache-control")).toBe("no-store");
  }
  for (const path of lists) expect((await view.json(path)).total).toBeGreaterThan(0);
  expect(await view.items("")).toMatchObject([{ name: "Shop", parent: null }]);
  const alone = `ids=${shop.id}`;
  for (const path of ["/portfolio", ...lists])
    expect(await view.json(path)).toEqual(await api.json(`${path}?${alone}`));

  for (const query of ["q=merger", "owner=Merger team", "tag=merger", `ids=${merger.id}`]) {
    for (const path of ["", ...lists]) expect((await view.json(`${path}?${query}`)).total).toBe(0);
    expect(await view.json(`/portfolio?${query}`)).toMatchObject({ sites: 0, broken: 0 });
  }
  expect((await view.call("?share=2")).status).toBe(400);
});

test("another's site is refused as one that does not exist is, and so are its scans and findings", async () => {
  const view = through(await share({ owner: "Détail" }));
  const routes = (await sharedRoutes(merger)).filter((path) => /^\/\d/.test(path));
  expect(routes.length).toBeGreaterThan(15);
  for (const path of routes)
    expect(await refusal(view.call(path))).toEqual([404, `There is no site ${merger.id}.`]);
  expect(await refusal(view.call("/999"))).toEqual([404, "There is no site 999."]);
  for (const path of (await sharedRoutes({ ...merger, id: shop.id })).filter((one) =>
    /\/\d+\/\w+\/\d/.test(one),
  ))
    expect([path, (await view.call(path)).status]).toEqual([path, 404]);
});

test("a site counts only the locale versions that the link shows", async () => {
  const versions = async (view) => (await view.json(`/${merger.id}`)).versions;
  const links = [await share({ owner: "Merger team" }), await share({ site: merger.id })];
  expect(await Promise.all([api, ...links.map((link) => through(link))].map(versions))).toEqual([2, 1, 0]);
});

test("a site that changes hands goes from one link to the other, and loses its own", async () => {
  const moving = await add("moving", { name: "Moving", owner: "East" });
  await add("staying", { name: "Staying", owner: "West" });
  const links = [{ owner: "East" }, { owner: "West" }, { site: moving.id }];
  const [east, west, own] = (await Promise.all(links.map(share))).map((link) => through(link));
  await api.edit(moving.id, { owner: "EAST" });
  expect([await names(east), await names(own)]).toEqual([["Moving"], ["Moving"]]);

  await api.send("/import", `url,owner\n${moving.url},West`);
  expect([await names(east), await names(west)]).toEqual([[], ["Moving", "Staying"]]);
  expect([(await east.call(`/${moving.id}`)).status, (await own.call("")).status]).toEqual([404, 401]);
  await api.edit(moving.id, { owner: null });
  expect(await names(west)).toEqual(["Staying"]);
});

test("a revoked link stays dead, beside a new one and after a restore, which keeps those that live", async () => {
  const site = await add("restored", { name: "Restored", owner: "North" });
  const old = await share({ owner: "North" });
  expect(await share({ owner: "north" })).toEqual(old);
  const backup = Buffer.from(await (await api.call("/backup")).arrayBuffer());
  expect(gunzipSync(backup).toString()).not.toMatch(/share/);
  await revoke(old);
  const later = await add("later", { name: "Later" });
  const live = await Promise.all([{ owner: "North" }, { site: site.id }, { site: later.id }].map(share));

  expect((await api.send("/restore?replace=true", backup)).status).toBe(200);
  const statuses = [old, ...live].map(async (link) => (await through(link).call("")).status);
  expect(await Promise.all(statuses)).toEqual([401, 200, 200, 401]);
  expect(await names(through(live[1]))).toEqual(["Restored"]);
});

test("a link that is cut short or altered is refused, and does not lock its holder out of signing in", async () => {
  const { link } = await share({ site: shop.id });
  const other = keyOf(await share({ owner: "Merger team" })).split("_")[1];
  const bad = [link.slice(0, -1), `${link}.`, link.replace(/share_\d+/, `share_${other}`)];
  for (let round = 0; round < 8; round++)
    for (const link of bad)
      expect(await (await through({ link }).call("")).json()).toMatchObject({ code: "wrong-link" });
  expect((await api.call("")).status).toBe(200);
});

test("a share needs exactly one owner or site that exists", async () => {
  const bodies = [{}, { owner: "Détail", site: shop.id }, { owner: "" }, { owner: "Nobody" }, { site: 999 }];
  const statuses = bodies.map(async (json) => (await api.call("/shares", { json })).status);
  expect(await Promise.all(statuses)).toEqual([400, 400, 404, 404, 404]);
});

test("a browser's cookie works only for the app's own pages", async () => {
  const body = JSON.stringify({ key: keyOf(await share({ site: shop.id })) });
  const headers = { "content-type": "application/json" };
  const opened = await fetch(`${server.origin}/api/session/share`, { method: "POST", headers, body });
  const [cookie, ...attributes] = opened.headers.get("set-cookie").split("; ");
  expect(attributes).toEqual(expect.arrayContaining(["HttpOnly", "SameSite=Strict"]));
  const statusFrom = async (site) =>
    (await fetch(`${server.origin}/api/sites`, { headers: { cookie, "sec-fetch-site": site } })).status;
  expect([await statusFrom("same-origin"), await statusFrom("same-site")]).toEqual([200, 401]);
});

test("an alert carries the link, and no stored alert, backup or log holds its key", async () => {
  const site = await add("down", { owner: "South", options: { retries: 0 } });
  const link = await share({ owner: "South" });
  for (const _ of [1, 2]) await api.scan(site.id);
  const alert = await vi.waitUntil(() => received.find((event) => event.site.id === site.id), 20_000);
  expect(alert.link).toBe(`${server.origin}/sites/${site.id}#share=${keyOf(link)}`);
  expect((await through(alert).json(`/${site.id}`)).status).toBe("unreachable");

  const backup = gunzipSync(await (await api.call("/backup")).arrayBuffer()).toString();
  expect(backup).toContain("site.unreachable");
  expect(server.output()).toContain("/api/sites/shares");
  for (const text of [backup, await api.text("/alerts"), server.output()])
    expect(text).not.toMatch(/share_\d/);
});

test("a link outlasts a restart and a new token", async () => {
  const first = await startServer();
  onTestFinished(() => first.stop());
  const { id } = await dashboard(first).add({ url: web.url, name: "Kept" });
  const link = await dashboard(first).json("/shares", { json: { site: id } });
  await first.kill();
  const second = await startServer({ data: first.data, env: { SITELUME_TOKEN: "another-token-0123456789" } });
  onTestFinished(() => second.stop());
  expect(await names(through(link, second))).toEqual(["Kept"]);
});
