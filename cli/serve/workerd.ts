import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";
import project from "../../package.json" with { type: "json" };
import { Refusal } from "../../worker/model/problem.ts";
import wranglerToml from "../../wrangler.toml";
import { type BrowserService, KEY_HEADER } from "./browser-service.ts";
import { inDataFolder } from "./data-folder.ts";

interface Launch {
  binary: string;
  data: string;
  /** What crawls may connect to: workerd's `public`, `private` and `local`, or CIDR ranges. */
  networks: string[];
  /** The authorities to trust besides the system's, in PEM. */
  certificates: string[];
  /** They are passed on in the environment, so their values stay out of the config file. */
  variables: Record<string, string>;
  browser: BrowserService;
}

interface Workerd {
  pid: number;
  port: number;
  /** Settles when the process ends, with whether it was asked to. */
  ended: Promise<boolean>;
  stop(): void;
}

const built = (folder: string): string => fileURLToPath(new URL(`../${folder}`, import.meta.url));

/** workerd is large, and only `serve` needs it, so it may have been left out. */
export function findWorkerd(): string {
  try {
    return createRequire(import.meta.url)("workerd").default;
  } catch {
    const install = `npm install --include=optional workerd@${project.optionalDependencies.workerd}`;
    const advice = `Run "${install}" where sitelume is installed, with -g if that is global.`;
    throw new Refusal(500, `serve needs workerd, which is not installed. ${advice}`);
  }
}

/**
 * Runs the Worker in plain workerd, on a loopback port that only the edge is told of, and resolves
 * once it listens.
 */
export async function launchWorkerd(launch: Launch): Promise<Workerd> {
  const { binary, data, variables } = launch;
  const state = join(data, "state");
  const config = join(data, "workerd.capnp");
  inDataFolder(data, () => {
    mkdirSync(state, { recursive: true });
    writeFileSync(config, workerdConfig(launch));
    keepPrivate(state, 0o700);
    keepPrivate(config, 0o600);
  });

  const flags = [`--import-path=${built("worker")}`, `--directory-path=state=${state}`];
  const inspector = process.env.SITELUME_INSPECT ? [`--inspector-addr=${process.env.SITELUME_INSPECT}`] : [];
  const child = spawn(binary, ["serve", config, "--experimental", "--control-fd=3", ...flags, ...inspector], {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  endWithThisProcess(child);

  let asked = false;
  // SIGKILL loses nothing, since workerd has every write on disk before it answers. SIGTERM would wait
  // for every open stream.
  const stop = (): void => {
    asked = true;
    child.kill("SIGKILL");
  };
  process.once("exit", stop);
  const ended = once(child, "exit").then(() => asked);
  const listening = await Promise.race([portOf(child.stdio[3] as Readable), ended]);
  if (typeof listening !== "number")
    throw new Refusal(500, "workerd did not start. Its own message is above.");
  return { pid: child.pid ?? 0, port: listening, ended, stop };
}

/** The state holds crawled pages and the config a key, and a data folder that the user made may be open to all. */
function keepPrivate(path: string, mode: number): void {
  try {
    chmodSync(path, mode);
  } catch {
    // Some file systems have no modes, and a path of another user's is theirs to close.
  }
}

/**
 * A process that is killed cannot stop its child, but its pipes close. So a shell waits on one, and
 * then kills the child. On Windows, Node's children end with it anyway.
 */
function endWithThisProcess(child: ChildProcess): void {
  if (process.platform === "win32" || child.pid === undefined) return;
  const watchdog = spawn("/bin/sh", ["-c", `read line; kill -9 ${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Where there is no shell, the next server to claim the data folder ends the child.
  watchdog.on("error", () => {});
  child.once("exit", () => watchdog.kill("SIGKILL"));
}

function portOf(control: Readable): Promise<number> {
  return new Promise((resolve) => {
    control.on("data", (lines: Buffer) => {
      const port = /"socket":"http","port":(\d+)/.exec(String(lines))?.[1];
      if (port) resolve(Number(port));
    });
  });
}

interface Wrangler {
  compatibility_date: string;
  compatibility_flags: string[];
  assets: { binding: string; run_worker_first: string[] };
  browser: { binding: string };
  kv_namespaces: { binding: string }[];
  durable_objects: { bindings: { name: string; class_name: string }[] };
}

const text = (value: unknown): string =>
  JSON.stringify(typeof value === "string" ? value : JSON.stringify(value));

/** Translates wrangler.toml into workerd's own format. workerd finds the script on its import path. */
function workerdConfig({ variables, networks, certificates, browser }: Launch): string {
  const wrangler = parse(wranglerToml) as unknown as Wrangler;
  const date = `compatibilityDate = ${text(wrangler.compatibility_date)}`;
  const flags = wrangler.compatibility_flags.map(text);
  const routing = { run_worker_first: wrangler.assets.run_worker_first };
  const objects = wrangler.durable_objects.bindings;
  // The key names a class's folder in the data, so it must never change.
  const namespaces = objects.map(
    ({ class_name: name }) => `(className = "${name}", uniqueKey = "${name}", enableSql = true)`,
  );
  const bindings = [
    `(name = "${wrangler.assets.binding}", service = (name = "assets", entrypoint = "AssetWorker"))`,
    `(name = "${wrangler.browser.binding}", service = "browser")`,
    ...objects.map(({ name, class_name }) => `(name = "${name}", durableObjectNamespace = "${class_name}")`),
    ...wrangler.kv_namespaces.map(
      ({ binding }) =>
        `(name = "${binding}", kvNamespace = (name = "kv", props = (json = ${text({ namespace: binding })})))`,
    ),
    ...Object.keys(variables).map((name) => `(name = "${name}", fromEnvironment = "${name}")`),
  ];

  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "app", worker = (
      modules = [(name = "index.js", esModule = embed "/index.js")],
      ${date}, compatibilityFlags = [${flags.join(", ")}],
      durableObjectNamespaces = [${namespaces.join(", ")}],
      durableObjectStorage = (localDisk = "state"),
      bindings = [${bindings.join(", ")}])),
    (name = "assets", assets = (path = ${text(built("web"))}, userWorker = "app", config = ${text(routing)})),
    (name = "kv", worker = (
      modules = [(name = "kv.js", bundled = "/workerd/kv.js")],
      ${date},
      durableObjectNamespaces = [(className = "KVNamespace", uniqueKey = "kv", enableSql = true)],
      durableObjectStorage = (localDisk = "state"),
      bindings = [(name = "SHARD", durableObjectNamespace = "KVNamespace"), (name = "BLOBS", service = "state")])),
    (name = "browser", external = (
      address = "127.0.0.1:${browser.port}",
      http = (injectRequestHeaders = [(name = "${KEY_HEADER}", value = "${browser.key}")]))),
    (name = "state", disk = (writable = true)),
    (name = "internet", network = (
      allow = [${networks.map(text).join(", ")}],
      tlsOptions = (trustBrowserCas = true, trustedCertificates = [${certificates.map(text).join(", ")}]))),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (forwardedProtoHeader = "X-Forwarded-Proto"), service = "assets")]
);
`;
}
