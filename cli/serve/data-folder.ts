import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../worker/model/problem.ts";

/** Two servers on one folder would each run its jobs, and corrupt them. */
export function claimFolder(data: string): void {
  const file = join(data, "server.pid");
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal(400, `Cannot use ${data} for data: ${(error as Error).message}`);
  }
  const holder = existsSync(file) ? Number(readFileSync(file, "utf8")) : 0;
  if (holder && holder !== process.pid && isRunning(holder)) {
    throw new Refusal(
      409,
      `Process ${holder} is serving from ${data}. Stop it, give another --data, or delete ${file} if it is not sitelume.`,
    );
  }
}

export function recordHolder(data: string, pid: number): void {
  writeFileSync(join(data, "server.pid"), String(pid));
}

function isRunning(pid: number): boolean {
  try {
    // A process that has died and not been reaped still takes signals.
    const stat = `/proc/${pid}/stat`;
    return existsSync("/proc/self")
      ? /\(workerd\) [^Z]/.test(readFileSync(stat, "utf8"))
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The token that the folder keeps, made on first use. */
export function keptToken(data: string): string {
  const file = join(data, "token");
  if (!existsSync(file)) writeFileSync(file, `${randomBytes(24).toString("base64url")}\n`, { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}
