// Installs the locked dependencies unless they are already there, so a fresh clone needs one command.
// With `--if-unusable`, it does so only if the build's tools cannot be loaded.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isStale = () => changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json");

/** npm runs `prepare` without them after `--omit=optional`, and in a global install from git, as pre-commit's is. */
const lacksTools = () => spawnSync(process.execPath, ["-e", 'import("vite")']).status !== 0;

if (process.argv.includes("--if-unusable") ? lacksTools() : isStale()) {
  // No dependency needs its install script, and our own `prepare` would build what the caller builds next.
  // The other flags undo those of an npm that is running this.
  const command = "npm ci --ignore-scripts --include=dev --include=optional --global=false --dry-run=false";
  process.exitCode = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] }).status ?? 1;
}
