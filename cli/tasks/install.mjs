// Installs the locked dependencies unless they are already there, so a fresh clone needs one command.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  // No dependency needs its install script, and our own `prepare` would build what the caller builds next.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts", { shell: true, stdio: "inherit" });
  process.exitCode = status ?? 1;
}
