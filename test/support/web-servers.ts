// Real nginx and Apache on loopback, each with a config of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { folder } from "./cli.ts";
import { programNamed } from "./programs.ts";
import { startSite } from "./site.ts";

const PACKAGES = "nginx apache2-bin";
const APACHE_MODULES = ["mpm_event", "authz_core", "dir", "rewrite"];

/** Sends the path exactly as it is written. */
function ask(port: number, path: string): Promise<{ status?: number; to?: string }> {
  return new Promise((resolve, reject) => {
    get({ host: "127.0.0.1", port, path, agent: false }, (response) => {
      const to = response.headers.location?.replace(/^http:\/\/[^/]+/, "");
      resolve({ status: response.resume().statusCode, to });
    }).on("error", reject);
  });
}

async function start(name: string, files, configOf, argumentsOf) {
  const program = programNamed(name, PACKAGES);
  const root = folder(files);
  // Both give up root's rights before they read a file.
  chmodSync(root, 0o755);
  const free = await startSite();
  free.close();
  const port = Number(new URL(free.url).port);
  const config = join(root, "server.conf");
  writeFileSync(config, configOf(root, `127.0.0.1:${port}`));

  const child = spawn(program, argumentsOf(config), { stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");
  let errors = "";
  child.stderr.on("data", (data) => (errors += data));
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  while (!(await ask(port, "/").catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`${name} did not start: ${errors}`);
    await sleep(20);
  }
  return { url: `http://127.0.0.1:${port}/`, ask: (path: string) => ask(port, path) };
}

const inSite = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`site/${name}`, text]));

export function serveWithNginx(rules: string, files = {}) {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const configOf = (root, address) => `daemon off; master_process off; pid ${root}/pid; events {}
    http {
      access_log off;
      ${temporary.map((kind) => `${kind}_temp_path ${root}/${kind};`).join(" ")}
      server { listen ${address}; root ${root}/site; include ${root}/rules.conf; }
    }`;
  const all = { ...inSite(files), "rules.conf": rules };
  return start("nginx", all, configOf, (config) => ["-e", "stderr", "-c", config]);
}

/** `place` is `rules.conf` for the server's own config, or `site/.htaccess`. */
export function serveWithApache(rules: string, files = {}, place = "rules.conf") {
  const configOf = (root, address) => `ServerRoot ${root}
    ${APACHE_MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join("\n")}
    Listen ${address}
    ServerName localhost
    User nobody
    Group nogroup
    PidFile pid
    ErrorLog errors
    DocumentRoot ${root}/site
    <Directory ${root}/site>
      AllowOverride FileInfo
    </Directory>
    IncludeOptional rules.conf`;
  const all = { ...inSite(files), [place]: rules };
  // Without a group of its own, Apache would pass the signal that ends it on to the tests.
  return start("apache2", all, configOf, (config) => ["-D", "NO_DETACH", "-f", config]);
}
