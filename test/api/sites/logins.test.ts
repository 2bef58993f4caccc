import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FORMATS } from "../../../worker/model/exports/formats.ts";
import { folder } from "../../support/cli.ts";
import { dashboard, refusal } from "../../support/dashboard.ts";
import {
  filesHolding,
  KEY,
  LOGINS,
  MARK,
  MEMBERS_PAGES,
  PASSWORD,
  SHUT,
  serveMembers,
  USER,
} from "../../support/members-site.ts";
import { startServer } from "../../support/server.ts";
import { page, redirect, serveSite } from "../../support/site.ts";
import { LOGIN } from "../../support/stand-ins.ts";

const PATIENT = { timeout: 30_000, interval: 50 };
const { "a form": FORM, "a cookie": COOKIE } = LOGINS;

let server: Awaited<ReturnType<typeof startServer>>;
let api: ReturnType<typeof dashboard>;
beforeAll(async () => {
  server = await startServer({ env: { SITELUME_SCANS: "20" } });
  api = dashboard(server);
});
afterAll(() => server.stop());

async function ownServer(env, data = folder()) {
  const own = await startServer({ env, data });
  onTestFinished(own.kill);
  return { ...own, api: dashboard(own) };
}

const broken = async (id, from = api) => (await from.items(`/${id}/findings?kind=broken`)).at(0);
const alertsOf = async (id) => (await api.items("/alerts")).filter(({ site }) => site.id === id);
const idle = (id, from = api) => from.until(`/${id}`, ({ scanning }) => scanning === null);
const sentSecrets = ({ requests }) => requests.filter((request) => /Zq7|Basic/.test(JSON.stringify(request)));

test.each(Object.keys(LOGINS))("a scan logs in with %s, and leaves alone what acts", async (way) => {
  const [site, other] = [await serveMembers(), await serveSite({ "*": page("Other") })];
  site.pages["/members/budget"] = page("Budget", other.url, "/members/away");
  site.pages["/members/away"] = redirect(`${other.url}moved`, 307);
  const { id, login } = await api.add({ url: site.url, login: LOGINS[way], options: { verify: "all" } });
  expect(login).toEqual({ options: Object.keys(LOGINS[way]), state: "stored", error: null });

  const scan = await api.scan(id);
  expect(scan).toMatchObject({ state: "done", notes: [] });
  expect(await broken(id)).toMatchObject({ url: `${site.origin}/members/dead` });
  expect(await api.scan(id)).toMatchObject({ score: scan.score, findings: { new: 0, mended: 0 } });
  expect([site.acted(), other.count("/moved") > 0, sentSecrets(other)]).toEqual([0, true, []]);
});

describe.each([true, false])("with a public start: %s", (isPublic) => {
  test.each(Object.keys(SHUT))(
    "an expired cookie that gets %s changes nothing, and says so",
    async (name) => {
      const site = await serveMembers({ shut: SHUT[name], isPublic });
      const { id } = await api.add({ url: site.url, login: COOKIE });
      const { score, id: graded } = await api.scan(id);
      const findings = (await api.items(`/${id}/findings`)).map(({ url, change }) => [url, change]);

      site.lock();
      expect(await api.scan(id)).toMatchObject({
        state: "failed",
        error: expect.stringContaining("give it a login that works"),
      });
      expect(await api.json(`/${id}`)).toMatchObject({
        score,
        scan: graded,
        broken: 1,
        login: { state: "failed" },
      });
      expect((await api.items(`/${id}/findings`)).map(({ url, change }) => [url, change])).toEqual(findings);
      expect(await alertsOf(id)).toEqual([]);

      site.unlock();
      await api.edit(id, { login: COOKIE });
      expect(await idle(id)).toMatchObject({
        status: "graded",
        score,
        change: 0,
        login: { state: "stored" },
      });
    },
  );
});

test("a wrong password is sent once a scan, and one alert says what to do", async () => {
  const site = await serveMembers();
  const { id } = await api.add({ url: site.url, login: { ...FORM, loginPassword: "wrong" } });
  for (const _ of [1, 2, 3]) expect((await api.scan(id)).error).toContain("The login failed");
  expect(site.passwordsSent()).toBe(3);
  expect(await alertsOf(id)).toMatchObject([
    { type: "login.failed", text: expect.stringContaining("give it a login that works") },
  ]);
});

test("a site that is down is not blamed on its login", async () => {
  const site = await serveMembers();
  site.routes["/login"] = ({ method }) => (method === "GET" ? LOGIN : { status: 503 });
  const { id } = await api.add({ url: site.url, login: FORM, options: { retries: 0 } });
  expect(await api.scan(id)).toMatchObject({ state: "unreachable" });
  expect((await api.json(`/${id}`)).login.state).toBe("stored");
});

test.each(Object.keys(SHUT))(
  "a cookie that expires during a scan, to get %s, mends nothing",
  async (name) => {
    const site = await serveMembers({ shut: SHUT[name], isPublic: true });
    const { id } = await api.add({ url: site.url, login: COOKIE, options: { concurrency: 1 } });
    const { score } = await api.scan(id);
    site.routes["/members/minutes"] = (request) => {
      site.lock();
      return SHUT[name](request);
    };
    expect(await api.scan(id)).toMatchObject({ state: "failed" });
    expect(await api.json(`/${id}`)).toMatchObject({ score, broken: 1, login: { state: "failed" } });
  },
);

test("a scan whose session ends unnoticed at its last page begins again", async () => {
  const site = await serveMembers({ shut: SHUT["a notice without a form"], isPublic: true });
  const { id } = await api.add({ url: site.url, login: FORM, options: { verify: "none", sitemap: false } });
  await api.scan(id);
  const { "*": usual } = site.routes;
  let hasLapsed = false;
  site.routes["/members/dead"] = (request) => {
    delete site.routes["/members/dead"];
    hasLapsed = true;
    return site.routes["*"](request);
  };
  site.routes["*"] = (request) => {
    hasLapsed &&= request.url !== "/login";
    return usual(hasLapsed ? Object.assign(request, { headers: {} }) : request);
  };
  expect(await api.scan(id)).toMatchObject({ state: "done", findings: { new: 0, mended: 0 } });
  expect(await broken(id)).toMatchObject({ change: "standing" });
  expect(await broken(id)).not.toHaveProperty("unknown");
  expect((await api.json(`/${id}`)).login.state).toBe("stored");
});

test("a member's page that is deleted is a fault of the site, and not of its login", async () => {
  const site = await serveMembers({ shut: SHUT["a 404"], isPublic: true });
  const { id } = await api.add({ url: site.url, login: COOKIE });
  await api.scan(id);
  delete site.pages["/members/minutes"];
  expect(await api.scan(id)).toMatchObject({ state: "done" });
  expect(await api.json(`/${id}`)).toMatchObject({ broken: 2, login: { state: "stored" } });
});

test("a login that opens nothing is doubted, and one that is added or taken off is no mend and no fall", async () => {
  const site = await serveMembers({ isPublic: true });
  const { id } = await api.add({ url: site.url, login: { cookie: ["session=wrong"] } });
  expect((await api.scan(id)).notes).toEqual([expect.stringContaining("opens without the login too")]);
  for (const login of [COOKIE, null]) {
    await api.edit(id, { login });
    expect(await api.scan(id)).toMatchObject({ state: "done", findings: { new: 0, mended: 0 } });
    expect((await api.json(`/${id}`)).broken).toBe(login ? 1 : 0);
  }
  expect(await alertsOf(id)).toEqual([]);
});

test("a list logs in too, and only at its own address", async () => {
  const [site, other] = [await serveMembers(), await serveSite({ "*": page("Other") })];
  const urls = [
    `${site.origin}/members/rota`,
    `${site.origin}/members/dead`,
    `${site.origin}/logout`,
    other.url,
  ];
  const { id } = await api.add({ url: site.url, urls, login: { ...FORM, ...LOGINS["a header"] } });
  expect(await api.scan(id)).toMatchObject({ state: "done" });
  expect(await broken(id)).toMatchObject({ url: urls[1] });
  expect([site.passwordsSent(), site.count("/logout"), sentSecrets(other)]).toEqual([1, 0, []]);
});

test("a login is refused if it is not whole, or would send the password to another origin", async () => {
  const [site, other] = [await serveMembers(), await serveSite({ "*": LOGIN })];
  const why = async (login) => (await refusal(api.call("", { json: { url: site.url, login } }))).join(" ");
  expect(await why({})).toMatch(/^400 login must hold a login/);
  expect(await why({ loginPassword: PASSWORD })).toMatch(/^400 Say how to log in/);
  expect(await why({ cookie: MARK })).toBe("400 login.cookie must look like name=value.");
  expect(await why({ ...COOKIE, maxPages: 5 })).toMatch(/^400 There is no option maxPages/);
  expect(await why({ ...FORM, loginForm: other.url })).toContain(
    `400 The login page must be on ${site.origin}`,
  );

  site.routes["/login"] = LOGIN.replace("/login", other.url);
  const { id } = await api.add({ url: site.url, login: FORM });
  expect((await api.scan(id)).error).toContain(`would send the password to ${other.origin}`);
  expect(other.requests).toEqual([]);
});

test("another host drops a site's login, and other edits keep it", async () => {
  const [site, other] = [await serveMembers(), await serveSite({ "*": page("Other") })];
  const { id } = await api.add({ url: site.url, login: LOGINS["a header"] });
  await api.edit(id, { name: "Club", url: `${site.url}members/rota`, options: { maxPages: 9 } });
  expect(await api.scan(id)).toMatchObject({ state: "done" });

  expect(await api.edit(id, { url: other.url })).toMatchObject({ login: null });
  expect(await api.scan(id)).toMatchObject({ state: "done" });
  expect(await api.edit(id, { url: site.url })).toMatchObject({ login: null });
  expect(sentSecrets(other)).toEqual([]);
});

test.each(["a form", "a cookie"])("rechecks log in with %s, and wait while it does not work", async (way) => {
  const { api } = await ownServer({ SITELUME_RECHECKS: "50", SITELUME_RECHECK_SECONDS: "10" });
  const site = await serveMembers({ shut: SHUT["a 404"], isPublic: true });
  const { id } = await api.add({ url: site.url, login: LOGINS[way] });
  await api.scan(id);
  await expect.poll(async () => (await broken(id, api)).history.length, PATIENT).toBeGreaterThan(1);

  site.lock();
  await api.until(`/${id}`, ({ login }) => login.state === "failed");
  expect(await broken(id, api)).toMatchObject({ state: "suspect", nextCheckAt: null });

  // robots.txt now keeps scans out, so only a recheck can clear the link.
  site.pages["/members/dead"] = page("Back");
  site.unlock();
  site.routes["/robots.txt"] = {
    headers: { "content-type": "text/plain" },
    body: "User-agent: *\nDisallow: /$",
  };
  await api.edit(id, { login: LOGINS[way] });
  await api.until(`/${id}`, (shown) => shown.broken === 0 && shown.scanning === null);
  expect([(await api.items(`/${id}/scans`))[0].state, site.acted()]).toEqual(["failed", 0]);
});

test("no answer, export, alert, backup, log or file holds a secret, and a restored site asks for it", async () => {
  const [site, hook] = [await serveMembers(), await serveSite()];
  const posted: string[] = [];
  hook.routes["/"] = async (request) => {
    posted.push(Buffer.concat(await request.toArray()).toString());
    return "";
  };
  site.pages["/members/budget"] = page("Budget", `/members/feed?key=${KEY}`, `/members/me?pw=${PASSWORD}`);
  const own = await ownServer({
    ...{ SITELUME_WEBHOOK_URL: hook.url, SITELUME_WEBHOOK_SECRET: "s" },
    ...{ SITELUME_PAGESPEED_URL: `${hook.url}pagespeed`, SITELUME_PAGESPEED_KEY: "k" },
    ...{ SITELUME_RECHECKS: "1", SITELUME_RECHECK_SECONDS: "0.1" },
  });
  const { api } = own;
  const login = Object.assign({}, ...Object.values(LOGINS));
  const added = await api.add({ url: site.url, login });
  const { id } = added;
  const job = await own.json("/api/crawls", { json: { url: site.url, ...login } });
  const { score } = await api.scan(id);
  await expect.poll(async () => (await own.json(`/api/crawls/${job.id}`)).state, PATIENT).toBe("done");
  await expect.poll(() => posted.join(), PATIENT).toContain("links.confirmed");
  site.lock();
  for (const _ of [1, 2]) await api.scan(id);
  await expect.poll(() => posted.join(), PATIENT).toContain("login.failed");
  site.unlock();

  expect(hook.requests.filter(({ path }) => path !== "/")).toEqual([]);

  const { paths } = await own.json("/api/openapi.json");
  const values = { scan: "latest", finding: (await broken(id, api)).id, check: "broken", page: 0, audit: 1 };
  const routes = Object.keys(paths)
    .filter((path) => paths[path].get && /^\/api\/(sites|crawls)/.test(path))
    .map((path) => path.replace("{id}", path.includes("crawls") ? job.id : id))
    .map((path) => path.replace(/\{(\w+)\}/g, (_, name) => values[name]))
    .flatMap((path) =>
      path.endsWith("/graph") ? Object.keys(FORMATS).map((as) => `${path}?format=${as}`) : path,
    );
  const backup = Buffer.from(await (await api.call("/backup")).arrayBuffer());
  const answers = await Promise.all(routes.map(async (path) => (await own.call(path)).text()));
  expect(answers.filter((answer) => answer.includes("/members/rota")).length).toBeGreaterThan(15);
  const all = [
    JSON.stringify([added, job]),
    ...answers,
    ...posted,
    gunzipSync(backup).toString(),
    own.output(),
  ];
  for (const secret of [MARK, btoa(`${USER}:${PASSWORD}`)]) {
    expect(all.filter((text) => text.includes(secret))).toEqual([]);
    expect(filesHolding(own.data, secret)).toEqual([]);
  }

  await api.send("/restore?replace=true", backup);
  expect((await api.json(`/${id}`)).login).toMatchObject({ state: "missing" });
  const asked = site.requests.length;
  expect((await api.scan(id)).error).toMatch(/not on this server.*give it a login/);
  expect(site.requests).toHaveLength(asked);
  await api.edit(id, { login });
  expect(await idle(id, api)).toMatchObject({ status: "graded", score, pages: MEMBERS_PAGES });
});

test("a login outlasts a restart, and under another key the site asks for it", async () => {
  const [site, data] = [await serveMembers(), folder()];
  const first = await ownServer({ SITELUME_SECRETS_KEY: "the-first-key" }, data);
  const { id } = await first.api.add({ url: site.url, login: FORM });
  await first.kill();

  const second = await ownServer({ SITELUME_SECRETS_KEY: "the-second-key" }, data);
  expect((await second.api.scan(id)).error).toContain("the server's key has changed");
  expect(site.requests).toEqual([]);
  await second.kill();

  const third = await ownServer({ SITELUME_SECRETS_KEY: "the-first-key" }, data);
  expect(await third.api.scan(id)).toMatchObject({ state: "done" });
  expect((await third.api.json(`/${id}`)).login.state).toBe("stored");
});
