import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawnCli } from "./cli.ts";
import { assertDocumented } from "./openapi.ts";

export const TOKEN = "test-token-0123456789abcdef";
export const OWNER = { authorization: `Bearer ${TOKEN}` };

/**
 * Runs the built Worker in workerd, as `sitelume serve` does. `env` holds SITELUME_ settings.
 * Clients are told apart by an `x-client` header, as behind a proxy.
 */
export async function startServer({
  flags = ["--allow-private", "--trust-header", "x-client"],
  env = {},
  data,
  port = 0,
  binary,
  checksAnswers = true,
} = {}) {
  const folder = data ?? mkdtempSync(join(tmpdir(), "sitelume-data-"));
  const args = ["serve", "--port", String(port), "--data", folder, ...flags];
  const child = spawnCli(args, {
    binary,
    detached: true,
    env: { SITELUME_TOKEN: TOKEN, SITELUME_NETWORKS: "local", ...env },
  });
  const closed = once(child, "close");
  let output = "";
  const origin = await new Promise((resolve, reject) => {
    const listen = (chunk) => {
      output += chunk;
      const announced = output.length < 10_000 && /serving (http:\S+)\n/.exec(output);
      if (announced) resolve(announced[1]);
    };
    child.stdout.on("data", listen);
    child.stderr.on("data", listen);
    closed.then(() => reject(new Error(`The server did not start:\n${output}`)), reject);
  });

  /** `kill -9`, of workerd too. The data stays, for a new server to open. */
  async function kill() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    await closed;
  }

  /** Calls as the owner. `json` is a body to send, by POST unless a method is given. */
  async function call(path, { json, headers, ...init } = {}) {
    const body = json === undefined ? {} : { method: "POST", body: JSON.stringify(json) };
    const type = json === undefined ? {} : { "content-type": "application/json" };
    const request = { ...body, ...init, headers: { ...OWNER, ...type, ...headers } };
    const response = await fetch(origin + path, request);
    if (checksAnswers) await assertDocumented(origin, request.method ?? "GET", path, response);
    return response;
  }

  return {
    origin,
    data: folder,
    output: () => output,
    call,
    /** The JSON of a call that must succeed. */
    async json(path, init) {
      const response = await call(path, init);
      if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
      return response.json();
    },
    kill,
    async stop() {
      await kill();
      rmSync(folder, { recursive: true, force: true });
      if (!env.SITELUME_NETWORKS && output.includes("address refused"))
        throw new Error("A crawl aimed beyond loopback");
    },
  };
}
