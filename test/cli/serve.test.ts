import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { certificate } from "../support/certificate.ts";
import { cli, finished, folder, spawnCli } from "../support/cli.ts";
import { OWNER, startServer } from "../support/server.ts";
import { page, serveSite } from "../support/site.ts";

async function serving(options) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

it("makes a token, keeps it, and prints a curl line and a map that work", async () => {
  const options = { flags: ["--demo", "--allow-private"], env: { SITELUME_TOKEN: "" } };
  const first = await serving(options);
  const token = readFileSync(`${first.data}/token`, "utf8").trim();
  await first.kill();

  const server = await serving({ ...options, data: first.data });
  const [, authorization, url] = /curl -H 'Authorization: (.*?)' '(.*?)'/.exec(server.output());
  expect([authorization, server.output()]).toEqual([
    `Bearer ${token}`,
    expect.stringContaining(`#token=${token}`),
  ]);
  const { nodes, graph } = await (await fetch(url, { headers: { authorization } })).json();
  expect([nodes.length > 120, graph.stop]).toEqual([true, "complete"]);
});

it("has a demo whose pages each keep their own text in Markdown", async () => {
  const server = await serving({ flags: ["--demo", "--allow-private"] });
  const { demo } = await server.json("/api/health");
  const { nodes } = await server.json(`/json/${demo}?content=markdown&maxPages=20&verify=none`);
  const pages = nodes.filter(({ words }) => words > 500);
  expect(pages.length).toBeGreaterThan(15);
  for (const { markdown, words } of pages) expect(markdown.split(/\s+/).length).toBeGreaterThan(0.9 * words);
});

it("says so if its port or its folder is in use", async () => {
  const { origin, data } = await serving();
  expect(await cli(["serve", "--port", new URL(origin).port, "--data", folder()])).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/in use.*--port/),
  });
  expect(await cli(["serve", "--port", "0", "--data", data])).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/another --data/),
  });
});

it("gives a folder to one of two servers that start together", async () => {
  const data = folder();
  const children = [0, 1].map(() => spawnCli(["serve", "--port", "0", "--data", data]));
  const results = children.map(finished);
  const ends = children.map((child) => Promise.race([once(child.stdout, "data"), once(child, "close")]));
  await Promise.all(ends);
  for (const child of children) child.kill();
  const outputs = (await Promise.all(results)).map(({ stdout, stderr }) => stdout + stderr);
  expect(outputs.map((output) => output.includes("another --data")).sort()).toEqual([false, true]);
});

it("knows a folder that is in use by any of its paths", async () => {
  const link = `${folder()}/link`;
  symlinkSync((await serving()).data, link);
  expect(await cli(["serve", "--port", "0", "--data", link])).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/another --data/),
  });
});

it("takes workerd with it when it is killed", async () => {
  const child = spawnCli(["serve", "--port", "0", "--data", folder()]);
  await once(child.stdout, "readable");
  child.kill("SIGKILL");
  // workerd shares the server's stdout, which therefore closes only when both have ended.
  expect(await finished(child)).toMatchObject({ code: null, stderr: "" });
});

it("says that the disk is full, and exits", async () => {
  const data = folder();
  symlinkSync("/dev/full", `${data}/workerd.capnp`);
  expect(await cli(["serve", "--port", "0", "--data", data])).toEqual({
    code: 3,
    stdout: "",
    stderr: `sitelume: Cannot use ${data} for data: the disk is full.\n`,
  });
});

it("names a setting that is wrong", async () => {
  const result = await cli(["serve", "--port", "0", "--data", folder()], {
    env: { SITELUME_MAX_PAGES: "lots" },
  });
  expect(result).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/SITELUME_MAX_PAGES must be a whole number/),
  });
});

it("trusts the authority that the environment names, says why it refuses others, and uses no proxy", async () => {
  const [own, expired, other] = await Promise.all([
    certificate(),
    certificate({ expired: true }),
    certificate({ name: "other.test" }),
  ]);
  const damaged = "\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
  const ca = `${folder({ "ca.pem": own.cert + other.cert + damaged })}/ca.pem`;
  const proxy = await serveSite();
  const refused = await Promise.all([expired, other].map((tls) => serveSite({}, { tls })));
  const broken = { headers: { "content-encoding": "gzip" }, body: page("Not gzip") };
  const site = await serveSite(
    { "/": page("Home", "/a", ...refused.map(({ url }) => url)), "/a": broken },
    { tls: own },
  );
  const server = await serving({ env: { NODE_EXTRA_CA_CERTS: ca, HTTPS_PROXY: proxy.origin } });

  const { graph } = await (await server.call(`/json/${site.url}?verify=all`, { headers: OWNER })).json();
  expect(graph.findings.map(({ message }) => message)).toEqual([
    "The body could not be decompressed, so it was not read",
    "The TLS certificate was not accepted, since it has expired",
    "The TLS certificate was not accepted, since it is for another host name",
  ]);
  expect(server.output()).toContain("cannot use HTTP_PROXY or HTTPS_PROXY");
});
