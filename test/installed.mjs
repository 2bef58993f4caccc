// Installs the package in an empty folder, with no install scripts, and uses it as a stranger would.
// `node test/installed.mjs [git+file:///path]`: the packed checkout by default.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const cwd = mkdtempSync(join(tmpdir(), "sitelume-installed-"));
process.on("exit", () => rmSync(cwd, { recursive: true, force: true }));
const run = (file, ...args) => execFileSync(file, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
const node = (...args) => run(process.execPath, ...args);
const BINARY = join(cwd, "node_modules/.bin/sitelume");

writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
const [gitUrl] = process.argv.slice(2);
const source = gitUrl ? [gitUrl] : [run("npm", "pack", "--silent", resolve()).trim(), "--ignore-scripts"];
const install = (...args) => run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args);
const list = (folder) => readdirSync(join(cwd, folder)).filter((name) => !name.startsWith("."));

install("--omit=optional", ...source);
assert.equal(existsSync(join(cwd, "node_modules/workerd")), false);
writeFileSync(join(cwd, "page.html"), '<title>Page</title><a href="gone.html">Gone</a>');
assert.throws(() => node(BINARY, "check", "page.html"), { status: 1, stdout: /gone\.html/ });
for (const command of ["map", "audit"]) assert.match(node(BINARY, command, "page.html"), /page\.html/);
assert.throws(() => node(BINARY, "serve"), { status: 3, stderr: /npm install .*workerd@\d/ });

install("--ignore-scripts");
assert.deepEqual(list("node_modules"), ["@cloudflare", "sitelume", "workerd"]);
assert.deepEqual(list("node_modules/sitelume/dist"), ["NOTICES.txt", "cli", "types", "web", "worker"]);
const notices = readFileSync(join(cwd, "node_modules/sitelume/dist/NOTICES.txt"), "utf8");
for (const name of ["hono", "commander", "svelte"]) assert.match(notices, new RegExp(`^${name} \\d`, "m"));

const server = spawn(process.execPath, [BINARY, "serve", "--demo", "--allow-private", "--port", "0"], {
  cwd,
  env: { ...process.env, SITELUME_NETWORKS: "local" },
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const lines = on(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(60_000) });
  let origin;
  while (!origin) origin = /serving (http:\S+)/.exec((await lines.next()).value)?.[1];
  const { demo } = await (await fetch(`${origin}/api/health`)).json();
  assert.match(await (await fetch(origin)).text(), /<script/);
  assert.equal((await (await fetch(`${origin}/json/${demo}?maxPages=5&verify=none`)).json()).nodes.length, 5);

  const map = (format) => node(BINARY, "map", demo, "--max-pages", "5", "--format", format);
  assert.equal(JSON.parse(map("json")).nodes.length, 5);
  assert.match(map("svg"), /<svg/);
  assert.match(map("html"), /<script/);
  assert.throws(() => node(BINARY, "check", demo), { status: 1, stdout: /404/ });
  assert.match(node(BINARY, "walk", demo, "--validate", "--hits", "3"), /\b200\b/);

  copyFileSync("docs/examples/broken-links.mjs", join(cwd, "example.mjs"));
  assert.match(node("example.mjs", demo), /^\d+ pages\n\S+ is linked from http/);
} finally {
  server.kill();
  await once(server, "close");
}

assert.equal(node("-e", 'import("sitelume").then((all) => console.log(...Object.keys(all)))'), "crawl\n");
writeFileSync(
  join(cwd, "typed.ts"),
  `import { crawl } from "sitelume";
  const { nodes } = await crawl("", { scope: "host", onEvent: (event) => event.type === "progress" && event.pages });
  // @ts-expect-error A title is text.
  nodes[0].title satisfies number;`,
);
node(resolve("node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts");
console.log(`The installed package works on Node ${process.version}.`);
