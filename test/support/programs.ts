// Programs that tests need, and that a new machine lacks.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(name: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
}

export const mayUseApt = (): boolean => process.getuid?.() === 0 && onPath("apt-get").some(existsSync);

/** It waits for any other test that is installing. At that run level, a package starts no server. */
export const aptCommand = (packages: string): string =>
  `apt-get update; RUNLEVEL=1 apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=120 ${packages}`;
