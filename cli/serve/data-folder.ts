import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Refusal } from "../../worker/model/problem.ts";

/** Holds the process ids of the server that uses the folder, and of its workerd. */
const PID_FILE = "server.pid";

/** Refuses a folder that is in use: two servers would both run its jobs, and corrupt them. */
export function assertUnused(data: string): void {
  const file = join(data, PID_FILE);
  const [server = 0, workerd = 0] = existsSync(file)
    ? readFileSync(file, "utf8").split("\n").map(Number)
    : [];
  if (!workerd || !servesFrom(workerd, data)) return;

  if (!endIfOrphaned(workerd, server)) throw inUse(data, workerd);
}

export function inUse(data: string, pid: number): Refusal {
  return new Refusal(409, `Process ${pid} is serving from ${data}. Stop it, or give another --data.`);
}

/** Marks the folder as in use, and returns the function that removes the mark. */
export function holdFolder(data: string, workerd: number): () => void {
  writeFileSync(join(data, PID_FILE), `${process.pid}\n${workerd}\n`);
  return () => removeMark(join(data, PID_FILE));
}

export function removeMark(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // The disk may have turned read-only. A mark whose process has ended holds nobody back.
  }
}

/** The process id may since have been given to another program. On Linux, its command line tells. */
function servesFrom(pid: number, data: string): boolean {
  try {
    if (!existsSync("/proc/self")) return process.kill(pid, 0);
    const args = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
    return args.some((arg) => basename(arg) === "workerd.capnp" && isSameFolder(dirname(arg), data));
  } catch {
    return false;
  }
}

/** Symlinks and mounts give one folder many paths. */
function isSameFolder(one: string, other: string): boolean {
  const [a, b] = [statSync(one, { bigint: true }), statSync(other, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

/** Ends a workerd that has outlived its server, and says whether it is gone. Only Linux can show that it has. */
function endIfOrphaned(workerd: number, server: number): boolean {
  if (!existsSync("/proc/self")) return false;
  try {
    const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${workerd}/status`, "utf8"))?.[1];
    return Number(parent) !== server && process.kill(workerd, "SIGKILL");
  } catch (error) {
    // It may have ended by itself meanwhile.
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}

/** The token that the folder keeps, made on first use. */
export function keptToken(data: string): string {
  const file = join(data, "token");
  // A full disk may have left the file empty.
  if (!statSync(file, { throwIfNoEntry: false })?.size)
    writeFileSync(file, `${randomBytes(24).toString("base64url")}\n`, { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}
