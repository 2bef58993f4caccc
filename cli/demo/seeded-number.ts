import { createHash } from "node:crypto";

/** A whole number from `least` to `most` that looks random, and is always the same for one seed. */
export function between(seed: string, least: number, most: number): number {
  return least + (createHash("sha256").update(seed).digest().readUInt32BE() % (most - least + 1));
}
