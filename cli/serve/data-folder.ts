import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../worker/model/problem.ts";

/** Holds the process ids of the server that uses the folder, and of its workerd. */
const PID_FILE = "server.pid";

/** Creates the folder, and refuses it if it is in use: two servers would both run its jobs, and corrupt them. */
export function claimFolder(data: string): void {
  const file = join(data, PID_FILE);
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal(400, `Cannot use ${data} for data: ${(error as Error).message}`);
  }
  const [server = 0, workerd = 0] = existsSync(file)
    ? readFileSync(file, "utf8").split("\n").map(Number)
    : [];
  if (!workerd || !servesFrom(workerd, data)) return;

  // If the server was killed, its workerd runs on under another parent. Only Linux can show that, so
  // only there is it ended.
  if (existsSync("/proc/self") && parentOf(workerd) !== server) process.kill(workerd, "SIGKILL");
  else throw new Refusal(409, `Process ${workerd} is serving from ${data}. Stop it, or give another --data.`);
}

/** Marks the folder as in use, and returns the function that removes the mark. */
export function holdFolder(data: string, workerd: number): () => void {
  writeFileSync(join(data, PID_FILE), `${process.pid}\n${workerd}\n`);
  return () => rmSync(join(data, PID_FILE), { force: true });
}

/** The process id may since have been given to another program. On Linux, its command line tells. */
function servesFrom(pid: number, data: string): boolean {
  try {
    if (!existsSync("/proc/self")) return process.kill(pid, 0);
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(join(data, "workerd.capnp"));
  } catch {
    return false;
  }
}

function parentOf(pid: number): number {
  return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
}

/** The token that the folder keeps, made on first use. */
export function keptToken(data: string): string {
  const file = join(data, "token");
  if (!existsSync(file)) writeFileSync(file, `${randomBytes(24).toString("base64url")}\n`, { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}
