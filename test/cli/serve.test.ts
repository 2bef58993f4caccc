import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { cli, folder } from "../support/cli.ts";
import { startServer } from "../support/server.ts";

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

it("names a setting that is wrong", async () => {
  const result = await cli(["serve", "--port", "0", "--data", folder()], {
    env: { SITELUME_MAX_PAGES: "lots" },
  });
  expect(result).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/SITELUME_MAX_PAGES must be a whole number/),
  });
});
