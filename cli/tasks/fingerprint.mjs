import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Holds the fingerprint of the sources that the last whole build was made from. */
export const STAMP = "dist/fingerprint.txt";

const SOURCES = [
  "worker",
  "cli",
  "web",
  "wrangler.toml",
  "tsconfig.json",
  "package.json",
  "package-lock.json",
];

/** A hash of the name and the content of every file that a build reads. */
export function fingerprintOfSources() {
  const hash = createHash("sha256");
  for (const file of SOURCES.flatMap(filesAt)) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

/** What a bundler replaces, so that each build has its own keys in a cache. */
export function buildDefinitions() {
  return { BUILD_ID: JSON.stringify(fingerprintOfSources().slice(0, 16)) };
}

export function isBuiltFrom(fingerprint, parts) {
  const isWhole = existsSync(STAMP) && parts.every((part) => existsSync(`dist/${part}`));
  return isWhole && readFileSync(STAMP, "utf8") === fingerprint;
}

/** A path that leads nowhere, such as an editor's lock file, has none. */
function filesAt(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => filesAt(join(path, name)))
    : [path];
}
