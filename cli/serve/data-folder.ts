// The folder in which a server keeps its data: that it can be written, and that one server has it alone.

import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../worker/model/problem.ts";

const LEAST_FREE_BYTES = 1_000_000;
const CHECK_EVERY_MS = 2000;

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the disk is read-only",
};

/** Does something in the data folder, and names the cause if the system refuses. */
export function inDataFolder<Result>(data: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    const { syscall, code = "", message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const cause = CAUSES[code];
    throw new Refusal(cause ? 500 : 400, `Cannot use ${data} for data: ${cause ?? message}.`);
  }
}

export function assertRoomIn(data: string): void {
  inDataFolder(data, () => {
    accessSync(data, constants.W_OK);
    const { bavail, bsize } = statfsSync(data);
    if (bavail * bsize >= LEAST_FREE_BYTES) return;
    // Some file systems report no free space however much they have, so only a write can tell.
    const probe = join(data, "probe.tmp");
    try {
      writeFileSync(probe, randomBytes(LEAST_FREE_BYTES));
    } finally {
      rmSync(probe, { force: true });
    }
  });
}

/** Rejects once the folder cannot be written. workerd would run on, and fail every job and scan. */
export async function watchDisk(data: string): Promise<never> {
  for (;;) {
    await sleep(CHECK_EVERY_MS, undefined, { ref: false });
    assertRoomIn(data);
  }
}

const CLAIM = /^starting-(\d+)\.pid$/;
/** No start takes this long. An older claim is a killed server's, whose process id may have been reused. */
const LONGEST_START_MS = 60_000;
const POLL_MS = 50;

/**
 * Keeps other servers out of the folder while this one starts, and returns the function that ends the claim.
 * Each server writes its claim before it looks for others, so of any two at least one sees the other.
 * The higher process id then gives up, and the lower waits to see whether it has.
 */
export async function claimFolder(data: string): Promise<() => void> {
  const file = join(data, `starting-${process.pid}.pid`);
  const release = (): void => removeMark(file);
  const rivals = (): number[] => inDataFolder(data, () => othersStartingIn(data));
  inDataFolder(data, () => {
    mkdirSync(data, { recursive: true, mode: 0o700 });
    writeFileSync(file, "");
  });
  try {
    for (let pids = rivals(); pids.length > 0; pids = rivals()) {
      const lowest = Math.min(...pids);
      if (lowest < process.pid) throw inUse(data, lowest);
      await sleep(POLL_MS);
    }
    inDataFolder(data, () => assertUnused(data));
    return release;
  } catch (error) {
    release();
    throw error;
  }
}

function othersStartingIn(data: string): number[] {
  return readdirSync(data).flatMap((name) => {
    const pid = Number(CLAIM.exec(name)?.[1]);
    if (!pid || pid === process.pid) return [];
    const madeAt = statSync(join(data, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Date.now() - madeAt < LONGEST_START_MS && isRunning(pid) ? [pid] : [];
  });
}

/** Holds the process ids of the server that uses the folder, and of its workerd. */
const PID_FILE = "server.pid";

/** Refuses a folder that is in use: two servers would both run its jobs, and corrupt them. */
function assertUnused(data: string): void {
  const file = join(data, PID_FILE);
  const [server = 0, workerd = 0] = existsSync(file)
    ? readFileSync(file, "utf8").split("\n").map(Number)
    : [];
  if (!(workerd > 0)) return;

  // The ids may since have been given to other programs.
  const isUsed = existsSync("/proc/self")
    ? servesFrom(workerd, data) && !endIfOrphaned(workerd, server)
    : isListedAsWorkerd(workerd, server, data);
  if (isUsed) throw inUse(data, workerd);
}

function inUse(data: string, pid: number): Refusal {
  return new Refusal(409, `Process ${pid} is serving from ${data}. Stop it, or give another --data.`);
}

/** Marks the folder as in use, and returns the function that removes the mark. */
export function holdFolder(data: string, workerd: number): () => void {
  writeFileSync(join(data, PID_FILE), `${process.pid}\n${workerd}\n`);
  return () => removeMark(join(data, PID_FILE));
}

function removeMark(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // The disk may have turned read-only. A mark whose process has ended holds nobody back.
  }
}

/** Asks a system without /proc what a process is. If it cannot say, one that runs is taken for workerd. */
function isListedAsWorkerd(workerd: number, server: number, data: string): boolean {
  if (!isRunning(workerd)) return false;
  if (process.platform === "win32") {
    const tasks = outputOf("tasklist", "/NH", "/FI", `PID eq ${workerd}`);
    // There workerd never outlives its server.
    return isRunning(server) && (tasks?.includes("workerd") ?? true);
  }
  const line = outputOf("ps", "-ww", "-o", "ppid=", "-o", "command=", "-p", String(workerd));
  if (line === undefined) return true;
  return line.includes("workerd.capnp") && (Number.parseInt(line, 10) === server || line.includes(data));
}

function outputOf(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8", windowsHide: true });
  return status === 0 ? stdout : undefined;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Linux shows a process's arguments exactly. */
function servesFrom(pid: number, data: string): boolean {
  try {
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

/** Ends a workerd that has outlived its server, and says whether it is gone. */
function endIfOrphaned(workerd: number, server: number): boolean {
  try {
    const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${workerd}/status`, "utf8"))?.[1];
    return Number(parent) !== server && process.kill(workerd, "SIGKILL");
  } catch (error) {
    // It may have ended by itself meanwhile.
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}

/** A secret that the folder keeps in a file of its own, made on first use. */
export function keptSecret(file: string): string {
  // A full disk may have left the file empty.
  if (!statSync(file, { throwIfNoEntry: false })?.size)
    writeFileSync(file, `${randomBytes(24).toString("base64url")}\n`, { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}
