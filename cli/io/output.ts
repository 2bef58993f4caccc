import { closeSync, createWriteStream, openSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { chunks } from "../../worker/model/exports/chunks.ts";
import { Refusal } from "../../worker/model/problem.ts";

export type Write = (pieces: Iterable<string>) => Promise<void>;

/** A file or stdout. A file is tried at once, so that no crawl is lost to a typo, but emptied only on writing. */
export function outputTo(file: string | undefined): Write {
  if (file === undefined || file === "-") return (pieces) => writeAll(pieces, process.stdout);
  writing(file, () => closeSync(openSync(file, "a")));
  return (pieces) => writeAll(pieces, createWriteStream(file));
}

async function writeAll(pieces: Iterable<string>, to: NodeJS.WritableStream): Promise<void> {
  try {
    await pipeline(Readable.from(chunks(pieces)), to, { end: to !== process.stdout });
  } catch (error) {
    // A reader such as `head` has seen enough.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

/** Does something to a file that is to be written, and names the file if that fails. */
export function writing<Result>(file: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    throw new Refusal(400, `Cannot write ${file}: ${(error as Error).message}`);
  }
}
