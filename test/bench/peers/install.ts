import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DOWNLOADS } from "../crawl/sites.ts";

/** Installs a program to compare with, apart from the project. Returns the folder that holds its `node_modules`. */
export function installPeer(...packages: string[]): string {
  const home = join(DOWNLOADS, packages[0].replace(/\W+/g, "-"));
  if (!existsSync(home))
    execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", home, ...packages]);
  return home;
}

/** Builds a release of this project from its commit. Returns its command line. */
export function buildRelease(commit: string): string {
  const home = join(DOWNLOADS, commit);
  const cli = join(home, "dist/cli/sitelume.js");
  const script = `mkdir -p ${home} && git archive ${commit} | tar -x -C ${home} && cd ${home} && npm ci --silent`;
  if (!existsSync(cli)) execFileSync("sh", ["-c", script]);
  return cli;
}
