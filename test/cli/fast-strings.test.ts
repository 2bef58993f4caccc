import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { cli, folder } from "../support/cli.ts";

const PROBE = `import { setFlagsFromString } from "node:v8";
process.on("exit", () => {
  setFlagsFromString("--allow-natives-syntax");
  console.error("fast:", eval("%HasFastProperties(String.prototype)"));
});`;

it("loads its dictionaries without making V8 slow at reading strings", async () => {
  const page =
    '<html lang="en"><title>Home</title><p>The lihgt is shown from dusk to dawn, and the light is bright.';
  const root = folder({ "probe.mjs": PROBE, "site/index.html": page });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(root, "probe.mjs"))}` };
  const { stdout, stderr } = await cli(
    ["check", join(root, "site"), "--verify", "internal", "--rules", "spelling"],
    { env },
  );
  expect([stdout, stderr]).toEqual([expect.stringContaining("lihgt"), expect.stringContaining("fast: true")]);
});
