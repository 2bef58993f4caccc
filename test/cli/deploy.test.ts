import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { finished, folder } from "../support/cli.ts";
import { file, serveSite } from "../support/site.ts";

const read = (path) => readFileSync(path, "utf8");

/** As much of Cloudflare's API as a deploy uses. */
async function serveCloudflare() {
  const account = { namespaces: [], secrets: [], uploads: [] };
  const answers = {
    "POST /namespaces": (body) => {
      account.namespaces.push(JSON.parse(body).title);
      return { id: "kv1" };
    },
    "GET /namespaces": () => [],
    "PUT /sitelume": (body) => {
      account.uploads.push(body);
      return { id: "sitelume", deployment_id: "0".repeat(32) };
    },
    "GET /settings": () => ({
      bindings: account.uploads.length ? [{ type: "kv_namespace", name: "CACHE", namespace_id: "kv1" }] : [],
    }),
    "GET /sitelume": () => ({
      default_environment: { script: { tag: "1", last_deployed_from: "wrangler" } },
    }),
    "GET /scripts": () => [],
    "GET /deployments": () => ({ deployments: [] }),
    "POST /assets-upload-session": () => ({ jwt: "assets", buckets: [] }),
    "GET /subdomain": () => ({ subdomain: "test", enabled: true, previews_enabled: true }),
    "GET /secrets": () => account.secrets.map(({ name }) => ({ name })),
    "PUT /secrets": (body) => account.secrets.push(JSON.parse(body)),
  };
  const { origin } = await serveSite({
    async "*"(request) {
      const answer = answers[`${request.method} /${request.url.split("?")[0].split("/").at(-1)}`];
      const body = await text(request);
      return file(
        "application/json",
        JSON.stringify({ success: true, errors: [], result: answer?.(body) ?? {} }),
      );
    },
  });
  return { account, origin };
}

it("makes the cache and the token on the first deploy only, and shows the token once", async () => {
  const { account, origin } = await serveCloudflare();
  const env = {
    PATH: process.env.PATH,
    HOME: folder(),
    NODE_OPTIONS: `--import ${new URL("../support/setup/offline.mjs", import.meta.url)}`,
    CLOUDFLARE_API_BASE_URL: origin,
    CLOUDFLARE_API_TOKEN: "mock",
    CLOUDFLARE_ACCOUNT_ID: "mock",
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_SEND_ERROR_REPORTS: "false",
    WRANGLER_HIDE_BANNER: "true",
  };
  const deploy = () => finished(spawn(process.execPath, ["cli/tasks/deploy.mjs"], { env }));
  const configuration = read("wrangler.toml");
  const [first, second] = [await deploy(), await deploy()];

  expect([first.code, second.code], first.stderr + second.stderr).toEqual([0, 0]);
  expect(account.secrets).toMatchObject([
    { name: "SITELUME_TOKEN", text: expect.stringMatching(/^[\w-]{32}$/) },
  ]);
  expect([first, second].map(({ stdout }) => stdout.split(account.secrets[0].text).length - 1)).toEqual([
    1, 0,
  ]);
  expect([account.namespaces, account.uploads.length]).toEqual([["sitelume-cache"], 2]);
  expect(read("wrangler.toml")).toBe(configuration);
});

it("documents every setting of the Worker and of serve, and no other", () => {
  const sources = ["worker/durable/settings.ts", "cli/serve/serve.ts", "cli/serve/workerd.ts"];
  const names = (source, pattern) => [...new Set(source.match(pattern))].sort();
  expect(names(read("docs/server/deploy.md"), /(?<=^\| `)SITELUME_\w+/gm)).toEqual(
    names(sources.map(read).join(), /SITELUME_\w+/g),
  );
});
