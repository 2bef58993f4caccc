import { closeSync, openSync, writeFileSync } from "node:fs";
import { logLine } from "../../../worker/model/walk/hit.ts";
import type { Hit } from "../../../worker/model/walk/schema.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { outputFileOf, warnOfPartialFile } from "../../io/output.ts";
import { isReaderGone, type OutputFile, writeFailure } from "../../io/output-file.ts";
import { wasInterrupted } from "../../io/terminal.ts";

/**
 * A walk's log in a file or on stdout. Each line is written whole and at once, so even `kill -9` loses
 * none. If there is an earlier log, the new one grows beside it until the walk has ended.
 */
export class LogFile {
  readonly #file: OutputFile | undefined;
  #descriptor: number | undefined;

  constructor(name: string | undefined) {
    this.#file = outputFileOf(name);
    // A reader such as `head` has seen enough.
    if (!this.#file) process.stdout.once("error", () => process.exit(EXIT.ok));
  }

  get isOnTerminal(): boolean {
    return !this.#file && process.stdout.isTTY;
  }

  write(hit: Hit): void {
    if (!this.#file) {
      process.stdout.write(logLine(hit));
      return;
    }
    const { name, partialName, mode } = this.#file;
    try {
      this.#descriptor ??= openSync(partialName ?? name, "w", mode);
      writeFileSync(this.#descriptor, logLine(hit));
    } catch (error) {
      if (isReaderGone(error)) process.exit(EXIT.ok);
      throw writeFailure(name, error);
    }
  }

  /** Closes the log of a walk that did not fail. */
  finish(): void {
    if (this.#descriptor === undefined) return;
    closeSync(this.#descriptor);
    if (!this.#file?.partialName) return;
    if (wasInterrupted()) warnOfPartialFile(this.#file);
    else this.#file.replaceWith(this.#file.partialName);
  }
}
