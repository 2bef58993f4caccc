import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { startServer } from "../server.ts";
import { freeAddress, inspectHeap } from "./heap.ts";

const MOST_MEGABYTES = 128;
const inProject = (path) => resolve(path);

/** A server under Cloudflare's limits: see limited-worker.ts. It is killed if it needs more than an isolate's memory. */
export async function startLimitedServer({ subrequests = 10_000 } = {}) {
  const root = mkdtempSync(join(tmpdir(), "sitelume-limited-"));
  for (const part of ["cli", "worker"])
    cpSync(inProject(`dist/${part}`), join(root, part), { recursive: true });
  for (const path of ["dist/web", "node_modules", "package.json"])
    symlinkSync(inProject(path), join(root, path.replace("dist/", "")));
  await build({
    entryPoints: [inProject("test/support/platform/limited-worker.ts")],
    outfile: join(root, "worker/index.js"),
    bundle: true,
    format: "esm",
    external: ["cloudflare:*"],
  });
  const address = await freeAddress();
  const server = await startServer({
    binary: join(root, "cli/sitelume.js"),
    env: { SITELUME_CONNECTIONS: "6", SITELUME_SUBREQUESTS: String(subrequests), SITELUME_INSPECT: address },
  });

  const heap = await inspectHeap(address);
  let isStopped = false;
  void (async () => {
    for (; !isStopped; await sleep(100))
      if ((await heap.used()) > MOST_MEGABYTES && (await heap.live()) > MOST_MEGABYTES) return server.kill();
  })();
  return {
    ...server,
    async stop() {
      isStopped = true;
      heap.close();
      await server.stop();
      rmSync(root, { recursive: true });
    },
  };
}
