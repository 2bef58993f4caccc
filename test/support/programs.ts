// Programs that tests need, and that a new machine lacks.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(name: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
}

export const mayUseApt = (): boolean => process.getuid?.() === 0 && onPath("apt-get").some(existsSync);

/** It waits for any other test that is installing. At that run level, a package starts no server. */
export const aptCommand = (packages: string): string =>
  `apt-get update; RUNLEVEL=1 apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=120 ${packages}`;

/** The path of a program. If there is none, Debian's packages are installed first. */
export function programNamed(name: string, packages = name): string {
  const find = () => [...onPath(name), `/usr/sbin/${name}`].find(existsSync);
  if (!find() && mayUseApt()) spawnSync(aptCommand(packages), { shell: true, stdio: "inherit" });
  const path = find();
  if (!path) throw new Error(`These tests need ${name}. On Debian, install ${packages}.`);
  return path;
}
