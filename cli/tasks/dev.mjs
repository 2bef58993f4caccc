// `npm run dev`: the web app from vite, which updates as you edit, in front of `sitelume serve`, which is
// rebuilt and restarted when the Worker or the command line changes. PORT moves the server off 8787.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createServer } from "vite";

const port = process.env.PORT ?? "8787";
const backend = `http://127.0.0.1:${port}`;
const SERVER_SOURCES = ["worker", "cli", "wrangler.toml"].map((path) => resolve(path));
/** Saving several files at once costs one restart. */
const QUIET_MS = 200;

async function build(...parts) {
  const [code] = await once(
    spawn(process.execPath, ["cli/tasks/build.mjs", ...parts], { stdio: "inherit" }),
    "close",
  );
  return code === 0;
}

function startServer() {
  const args = ["dist/cli/sitelume.js", "serve", "--demo", "--allow-private", "--port", port];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  child.stdout.on("data", (chunk) => {
    const text = String(chunk);
    process.stdout.write(text.replaceAll(backend, new URL(vite.resolvedUrls.local[0]).origin));
    if (text.includes(`serving ${backend}`)) vite.ws.send({ type: "full-reload" });
  });
  return () => {
    child.kill();
    return closed;
  };
}

async function restart() {
  if (!(await build("worker", "cli"))) return;
  await stopServer();
  stopServer = startServer();
}

if (!(await build())) process.exit(1);
const vite = await createServer({
  configFile: "web/vite.config.ts",
  server: { host: "127.0.0.1", proxy: { "^/(api/|json\\b|events\\b|viewer\\.)": { target: backend } } },
});
await vite.listen();
let stopServer = startServer();
let restarts = Promise.resolve();
let timer;

vite.watcher.add(SERVER_SOURCES).on("change", (file) => {
  if (!SERVER_SOURCES.some((source) => file.startsWith(source))) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    restarts = restarts.then(restart);
  }, QUIET_MS);
});
process.on("exit", () => stopServer());
