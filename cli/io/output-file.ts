import type { Stats } from "node:fs";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { Refusal } from "../../worker/model/problem.ts";

/** Such a name stands for a descriptor that is already open, even if that leads to a plain file. */
const DESCRIPTOR = /^\/(dev|proc\/[^/]+)\/fd\//;

/** A file that a command is to write. Until the new content is whole, the old stays as it is. */
export class OutputFile {
  readonly name: string;
  /** Where the name's symlinks lead. */
  readonly #place: string;
  readonly #earlier: Stats | undefined;
  /** Devices, pipes and files in a read-only folder cannot be replaced, only written to. */
  readonly #isReplaceable: boolean;
  #partialName: string | undefined;

  /** Refuses at once a file that cannot be written, so that no crawl is lost to a typo. It leaves nothing behind. */
  constructor(name: string) {
    this.name = name;
    try {
      this.#earlier = fs.statSync(name, { throwIfNoEntry: false });
      this.#place = followLinks(name);
      if (this.#earlier?.isDirectory()) throw new Error("it is a folder");
      // A pipe is not opened to try it, since closing it would send its reader away.
      if (this.#earlier) fs.accessSync(name, fs.constants.W_OK);
      else createAndRemove(this.#place);
    } catch (error) {
      throw new Refusal(400, `Cannot write ${name}: ${(error as Error).message}`);
    }
    const isPlain = (this.#earlier?.isFile() ?? true) && !DESCRIPTOR.test(this.#place);
    this.#isReplaceable = isPlain && isWritable(dirname(this.#place));
  }

  /** Where a partial result goes, if it would otherwise replace an earlier one. No file has that name yet. */
  get partialName(): string | undefined {
    if (this.#isReplaceable && this.#earlier?.size)
      this.#partialName ??= unusedName(`${this.#place}.partial`);
    return this.#partialName;
  }

  async write(content: Iterable<string | Uint8Array>): Promise<void> {
    const draft = join(dirname(this.#place), `.sitelume-${Math.random().toString(36).slice(2)}.tmp`);
    try {
      if (!this.#isReplaceable) return await pipeline(content, fs.createWriteStream(this.name));
      // A stream would create the file later, perhaps after a failure has been cleared up.
      const fd = fs.openSync(draft, "wx", this.mode);
      await pipeline(content, fs.createWriteStream(draft, { fd, flush: true }));
      this.replaceWith(draft);
    } catch (error) {
      if (this.#isReplaceable) fs.rmSync(draft, { force: true });
      if (!isReaderGone(error)) throw writeFailure(this.name, error);
    }
  }

  /** The earlier file's permissions, for a draft to be created with. */
  get mode(): number | undefined {
    return this.#earlier?.mode;
  }

  /** Removes what a run has begun to write, if that is a file of its own. */
  discard(): void {
    if (this.#isReplaceable) fs.rmSync(this.partialName ?? this.#place, { force: true });
  }

  /** Moves a finished draft from the same folder into place. */
  replaceWith(draft: string): void {
    try {
      if (this.#earlier) copyAccess(this.#earlier, draft);
      fs.renameSync(draft, this.#place);
    } catch (error) {
      // The file is another user's, or is mounted by itself, as into a container.
      if (!["EPERM", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      fs.writeFileSync(this.#place, fs.readFileSync(draft));
      fs.rmSync(draft);
    }
  }
}

/** A reader such as `head` has seen enough. */
export function isReaderGone(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EPIPE";
}

/** Names the file if the system refused a write. Any other error is returned as it is. */
export function writeFailure(name: string, error: unknown): unknown {
  const { syscall, message } = error as NodeJS.ErrnoException;
  return syscall ? new Refusal(500, `Cannot write ${name}: ${message}`) : error;
}

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  if (DESCRIPTOR.test(path) || !fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

function unusedName(wanted: string): string {
  let name = wanted;
  for (let n = 2; fs.lstatSync(name, { throwIfNoEntry: false }); n++) name = `${wanted}-${n}`;
  return name;
}

function createAndRemove(path: string): void {
  fs.closeSync(fs.openSync(path, "wx"));
  fs.rmSync(path);
}

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function copyAccess({ uid, gid, mode }: Stats, to: string): void {
  fs.chownSync(to, uid, gid);
  fs.chmodSync(to, mode);
}
