import { parse } from "smol-toml";
import wranglerToml from "../../wrangler.toml";
import { type BrowserService, KEY_HEADER } from "./browser-service.ts";

interface Wrangler {
  compatibility_date: string;
  compatibility_flags: string[];
  assets: { binding: string; run_worker_first: string[] };
  browser: { binding: string };
  kv_namespaces: { binding: string }[];
  durable_objects: { bindings: { name: string; class_name: string }[] };
}

interface Deployment {
  /** The names of the environment variables to pass on. Their values stay out of the file. */
  variables: string[];
  /** What crawls may connect to: workerd's `public`, `private` and `local`, or CIDR ranges. */
  networks: string[];
  /** The authorities to trust besides the system's, in PEM. */
  certificates: string[];
  webFolder: string;
  browser: BrowserService;
}

const text = (value: unknown): string =>
  JSON.stringify(typeof value === "string" ? value : JSON.stringify(value));

/** Translates wrangler.toml into workerd's own format. workerd finds the script on its import path. */
export function workerdConfig({ variables, networks, certificates, webFolder, browser }: Deployment): string {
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
    ...variables.map((name) => `(name = "${name}", fromEnvironment = "${name}")`),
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
    (name = "assets", assets = (path = ${text(webFolder)}, userWorker = "app", config = ${text(routing)})),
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
