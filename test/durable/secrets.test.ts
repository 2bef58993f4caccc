import { execFileSync } from "node:child_process";
import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../support/cli.ts";
import { filesHolding, MARK } from "../support/members-site.ts";
import { startServer } from "../support/server.ts";
import { page, redirect, serveSite } from "../support/site.ts";

const PATIENT = { timeout: 60_000, interval: 100 };

async function serverOn(data: string, env = {}) {
  const server = await startServer({ data, env });
  onTestFinished(server.kill);
  return server;
}

/** A site with a login, whose last page does not answer until `open` is called. */
async function serveMembers() {
  const site = await serveSite({
    "/login": ({ method }) =>
      method === "POST"
        ? redirect("/", 303, { "set-cookie": `session=${MARK}-jar` })
        : '<form method="post"><input name="user"><input type="password" name="pw"></form>',
    "/": page("Home", "/last"),
    "/last": () => undefined,
  });
  return { ...site, open: () => Object.assign(site.routes, { "/last": page("Last") }) };
}

async function pausedJob(server, site, options): Promise<string> {
  const job = `/api/crawls/${(await server.json("/api/crawls", { json: { url: site.url, ...options } })).id}`;
  await expect.poll(() => site.count("/last"), PATIENT).toBeGreaterThan(0);
  await server.json(`${job}/pause`, { method: "POST" });
  return job;
}

async function resumed(server, job: string, headers = {}) {
  await server.json(`${job}/resume`, { method: "POST", headers });
  await expect.poll(async () => (await server.json(job, { headers })).state, PATIENT).toMatch(/done|failed/);
  return server.json(job, { headers });
}

test("no file holds a job's secrets, and it resumes with them after a restart with another token", async () => {
  const [site, data] = [await serveMembers(), folder()];
  const first = await serverOn(data);
  const job = await pausedJob(first, site, {
    url: `http://ann:${MARK}-address@${site.host}/`,
    header: [`X-Key: ${MARK}-header`],
    cookie: [`given=${MARK}-cookie`],
    remap: [`https://old.test=http://bob:${MARK}-remap@127.0.0.1:1`],
    loginForm: "/login",
    loginUser: `${MARK}-user`,
    loginPassword: `${MARK}-password`,
  });
  await first.kill();
  expect(filesHolding(data, MARK)).toEqual([]);

  site.open();
  const second = await serverOn(data, { SITELUME_TOKEN: "another" });
  expect(await resumed(second, job, { authorization: "Bearer another" })).toMatchObject({ state: "done" });
  expect(site.requests.findLast(({ path }) => path === "/last").headers).toMatchObject({
    authorization: `Basic ${btoa(`ann:${MARK}-address`)}`,
    "x-key": `${MARK}-header`,
    cookie: `given=${MARK}-cookie; session=${MARK}-jar`,
  });
  expect(filesHolding(data, MARK)).toEqual([]);
  expect(first.output() + second.output()).not.toContain(MARK);
});

test("under another key a job fails and sends nothing, and goes on once its own key is back", async () => {
  const [site, data] = [await serveMembers(), folder()];
  const first = await serverOn(data, { SITELUME_SECRETS_KEY: "the-first-key" });
  const job = await pausedJob(first, site, { header: [`X-Key: ${MARK}`] });
  await first.kill();
  expect(filesHolding(data, "the-first-key")).toEqual([]);

  site.open();
  const asked = site.requests.length;
  const second = await serverOn(data, { SITELUME_SECRETS_KEY: "the-second-key" });
  expect(await resumed(second, job)).toMatchObject({
    state: "failed",
    error: expect.stringContaining("the server's key has changed"),
  });
  expect(site.requests).toHaveLength(asked);
  await second.kill();

  const third = await serverOn(data, { SITELUME_SECRETS_KEY: "the-first-key" });
  expect(await resumed(third, job)).toMatchObject({ state: "done", pages: 2 });
});

test("other users cannot read the data, even in a folder that is open to them", async () => {
  const data = folder();
  chmodSync(data, 0o755);
  await serverOn(data);
  const modes = ["state", "secrets.key", "workerd.capnp"].map(
    (name) => statSync(join(data, name)).mode & 0o077,
  );
  expect(modes).toEqual([0, 0, 0]);
});

/** Version 0.1.0 wrote the fixture: a paused, a done and a failed job, each with a password, a header and a cookie. */
test("jobs that an earlier version stored in plain lose their secrets unasked, and resume with them", async () => {
  const data = folder();
  execFileSync("tar", [
    "xzf",
    fileURLToPath(new URL("fixtures/plain-secrets.tar.gz", import.meta.url)),
    "-C",
    data,
  ]);
  expect(filesHolding(data, MARK)).toHaveLength(3);
  const site = await serveSite(
    { "/": page("Home"), "/last": page("Last"), "/failing": page("Up") },
    { port: 23_941 },
  );
  const server = await serverOn(data);
  await expect.poll(() => filesHolding(data, MARK), PATIENT).toEqual([]);

  const { items } = await server.json("/api/crawls");
  expect(items.map(({ state }) => state)).toEqual(["failed", "done", "paused"]);
  for (const { id } of [items[0], items[2]])
    expect(await resumed(server, `/api/crawls/${id}`)).toMatchObject({ state: "done" });
  const sentTo = (page: string) => site.requests.find(({ path }) => path === page).headers;
  const given = { authorization: `Basic ${btoa(`ann:${MARK}-address`)}`, "x-key": `${MARK}-header` };
  expect([sentTo("/failing"), sentTo("/last")]).toMatchObject([
    given,
    { ...given, cookie: `session=${MARK}-jar` },
  ]);
});
