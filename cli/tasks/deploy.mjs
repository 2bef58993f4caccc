// `npm run deploy [-- --dry-run]`: deploys the build to Cloudflare, and gives the Worker a token and a key if it has none.
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "smol-toml";

const WRANGLER = "node_modules/wrangler/bin/wrangler.js";
const TOKEN = "SITELUME_TOKEN";
const KEY = "SITELUME_SECRETS_KEY";

const { values } = parseArgs({
  options: { "dry-run": { type: "boolean" }, name: { type: "string" }, "token-file": { type: "string" } },
});
const config = parse(readFileSync("wrangler.toml", "utf8"));
const name = values.name ?? config.name;

const run = (args, options) =>
  spawnSync(process.execPath, [WRANGLER, ...args], { encoding: "utf8", ...options });

function wrangler(args, options, advice) {
  const { status, stdout } = run(args, options);
  if (status === 0) return stdout;
  console.error(advice);
  process.exit(1);
}

/** wrangler's own notices may come before a list. */
const listIn = (output) => JSON.parse(output.slice(output.search(/^\[/m)));

function listNamespaces() {
  const args = ["kv", "namespace", "list"];
  const advice = "The account's KV namespaces could not be listed, so nothing was deployed.";
  const { status, stdout } = run(args);
  if (status === 0) return listIn(stdout);
  // wrangler signs in, or asks which account is meant, only if it has the terminal.
  wrangler(args, { stdio: "inherit" }, advice);
  return listIn(wrangler(args, { stdio: ["inherit", "pipe", "inherit"] }, advice));
}

/**
 * wrangler creates a namespace that has no id before it uploads the Worker, and looks for it only in a Worker
 * that was uploaded. So after a refused upload it would create the namespace again, and fail with code 10014.
 */
function withKnownIds(bindings) {
  const namespaces = listNamespaces();
  return bindings.map((entry) => {
    const wanted = `${name}-${entry.binding.toLowerCase()}`;
    return { id: namespaces.find(({ title }) => title === wanted)?.id, ...entry };
  });
}

/** wrangler.toml with what only this deploy knows, in a file that goes when the script ends. */
function writeConfig() {
  const folder = mkdtempSync(join(tmpdir(), "sitelume-deploy-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const completed = {
    ...config,
    name,
    // wrangler's own bundle would take more than twice the memory.
    main: resolve("dist/worker/index.js"),
    no_bundle: true,
    define: undefined,
    rules: undefined,
    assets: { ...config.assets, directory: resolve(config.assets.directory) },
    kv_namespaces: values["dry-run"] ? config.kv_namespaces : withKnownIds(config.kv_namespaces),
  };
  const file = join(folder, "wrangler.json");
  writeFileSync(file, JSON.stringify(completed));
  return file;
}

const newSecret = () => randomBytes(24).toString("base64url");

/** The token goes to a file and is never printed, since CI keeps what is printed for others to read. */
function tokenIn(file) {
  const kept = existsSync(file) && readFileSync(file, "utf8").trim();
  if (kept) return kept;
  const token = newSecret();
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, `${token}\n`, { mode: 0o600 });
  return token;
}

function ensureSecrets() {
  const advice = "The Worker is deployed, but may have no token yet. Run `npm run deploy` again.";
  const list = ["secret", "list", "--format", "json", "--name", name];
  const secrets = listIn(wrangler(list, { stdio: ["inherit", "pipe", "inherit"] }, advice));
  const has = (wanted) => secrets.some((secret) => secret.name === wanted);
  const put = (secret, input) =>
    wrangler(
      ["secret", "put", secret, "--name", name],
      { input, stdio: ["pipe", "inherit", "inherit"] },
      advice,
    );
  if (!has(KEY)) put(KEY, newSecret());
  if (has(TOKEN)) return console.log(`${TOKEN} is unchanged.`);

  const file = resolve(values["token-file"] ?? `.sitelume/${name}.token`);
  put(TOKEN, tokenIn(file));
  console.log(`\nThe owner's token is in ${file}`);
  console.log(`If that file is lost, set another: npx wrangler secret put ${TOKEN} --name ${name}`);
}

wrangler(
  ["deploy", "--config", writeConfig(), ...(values["dry-run"] ? ["--dry-run"] : [])],
  { stdio: "inherit" },
  "The deploy failed. If CPU limits were refused (code 100328), the account needs the Workers Paid plan.",
);
if (!values["dry-run"]) ensureSecrets();
