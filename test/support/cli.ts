import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

// Both go by way of the project's root, so that they also hold in a script that run-ts.mjs has bundled.
const BINARY = fileURLToPath(new URL("../../dist/cli/sitelume.js", import.meta.url));
const OFFLINE = new URL("../../test/support/setup/offline.mjs", import.meta.url).href;

/** The built command line, unable to reach beyond loopback. */
export const cliCommand = (args, binary = BINARY) => ({
  command: process.execPath,
  args: ["--import", OFFLINE, binary, ...args],
});

export function spawnCli(args, { env, binary, ...options } = {}) {
  const { SITELUME_TOKEN, ...inherited } = process.env;
  const line = cliCommand(args, binary);
  return spawn(line.command, line.args, {
    ...options,
    env: { ...inherited, ...env },
  });
}

export async function finished(child) {
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr };
}

export function cli(args, { input, ...options } = {}) {
  const child = spawnCli(args, options);
  child.stdin.on("error", () => {}).end(input);
  return finished(child);
}

/** A folder with these files in it, for one test. */
export function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "sitelume-test-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}
