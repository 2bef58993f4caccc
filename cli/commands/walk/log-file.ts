import { closeSync, openSync, writeFileSync } from "node:fs";
import { logLine } from "../../../worker/model/walk/hit.ts";
import type { Hit } from "../../../worker/model/walk/schema.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { outputFileOf, warnOfPartialFile } from "../../io/output.ts";
import { isReaderGone, type OutputFile, writeFailure } from "../../io/output-file.ts";
import { warnOfInterruption, wasInterrupted } from "../../io/terminal.ts";

/**
 * A walk's log in a file or on stdout. Each line is written whole and at once, so even `kill -9` loses
 * none. If there is an earlier log, the new one grows beside it until the walk has ended.
 */
export class LogFile {
  readonly #file: OutputFile | undefined;
  #descriptor: number | undefined;
  #isEmpty = true;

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
      this.#isEmpty = false;
      return;
    }
    const { name, partialName, mode } = this.#file;
    try {
      this.#descriptor ??= openSync(partialName ?? name, "w", mode);
      writeFileSync(this.#descriptor, logLine(hit));
      this.#isEmpty = false;
    } catch (error) {
      if (isReaderGone(error)) process.exit(EXIT.ok);
      throw writeFailure(name, error);
    }
  }

  /** Closes the log of a walk that ran to its end. */
  finish(): void {
    if (this.#descriptor === undefined) return;
    closeSync(this.#descriptor);
    if (this.#file?.partialName) this.#file.replaceWith(this.#file.partialName);
  }

  /** Closes the log of a walk that was interrupted or failed, and says what is left of it. */
  abandon(): void {
    if (this.#descriptor !== undefined) {
      closeSync(this.#descriptor);
      if (this.#isEmpty) this.#file?.discard();
    }
    if (this.#isEmpty) {
      if (wasInterrupted()) warnOfInterruption("no log was written.");
    } else if (this.#file?.partialName) warnOfPartialFile(this.#file);
    else warnOfInterruption(`${this.#file?.name ?? "this log"} is partial.`);
  }
}
