// `npm run deploy [-- --dry-run]`: deploys the build to Cloudflare, and gives the Worker a token if it has none.
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";

const WRANGLER = "node_modules/wrangler/bin/wrangler.js";
const SECRET = "SITELUME_TOKEN";

const { values } = parseArgs({ options: { "dry-run": { type: "boolean" }, name: { type: "string" } } });
const name = values.name ? ["--name", values.name] : [];

function wrangler(args, options, advice) {
  const { status, stdout } = spawnSync(process.execPath, [WRANGLER, ...args, ...name], options);
  if (status === 0) return String(stdout);
  console.error(advice);
  process.exit(1);
}

function ensureToken() {
  const advice = "The Worker is deployed, but may have no token yet. Run `npm run deploy` again.";
  const listed = wrangler(
    ["secret", "list", "--format", "json"],
    { stdio: ["inherit", "pipe", "inherit"] },
    advice,
  );
  if (listed.includes(`"${SECRET}"`)) return console.log(`${SECRET} is unchanged.`);

  const token = randomBytes(24).toString("base64url");
  wrangler(["secret", "put", SECRET], { input: token, stdio: ["pipe", "inherit", "inherit"] }, advice);
  console.log(`\nThe owner's token, which is shown only this once:\n\n  ${token}\n`);
}

wrangler(
  ["deploy", ...(values["dry-run"] ? ["--dry-run"] : [])],
  { stdio: "inherit" },
  "The deploy failed. If CPU limits were refused (code 100328), the account needs the Workers Paid plan.",
);
if (!values["dry-run"]) ensureToken();
