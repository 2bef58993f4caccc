import { fstatSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal } from "../../worker/model/problem.ts";

type Use = "input" | "output";

const uses = new Map<string, Use>();

/** How the Markdown of `check` and of `audit` begins. One that was written into a repository is read with it the next time. */
const OWN_REPORT = /^(\*\*.* Checked \d.*\*\*|# Health of `.*`)\n/;

/** Refuses to let `-o` replace a file that the command reads, whichever of the two it names first. */
export function noteUse(file: string, use: Use): void {
  const identity = identityOf(file);
  if (identity === undefined) return;
  if ((uses.get(identity) ?? use) !== use)
    throw new Refusal(400, "An output is a file that this command reads, which would be lost. Name another.");
  uses.set(identity, use);
}

/** The same for a Markdown file in a folder, once the outputs are noted. An earlier report there may be replaced. */
export function noteDocument(file: string): void {
  const isOutput = uses.size > 0 && uses.get(identityOf(file) ?? "") === "output";
  if (isOutput && !OWN_REPORT.test(readFileSync(file, "utf8"))) noteUse(file, "input");
}

/** The same for every path to a file. A terminal or a pipe has none, since it may well be both read and written. */
function identityOf(file: string): string | undefined {
  try {
    const stats = file === "-" ? fstatSync(0, { bigint: true }) : statSync(file, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return resolve(file);
  }
}
