import { randomBytes } from "node:crypto";
import { accessSync, constants, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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
