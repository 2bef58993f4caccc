import { closeSync, openSync, writeFileSync } from "node:fs";
import { logLine } from "../../../worker/model/walk/hit.ts";
import type { Hit } from "../../../worker/model/walk/schema.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { writing } from "../../io/output.ts";

/** A walk's log in a file or on stdout. Each line is written whole and at once, so even `kill -9` loses none. */
export class LogFile {
  readonly #path: string | undefined;
  #descriptor: number | undefined;

  /** The file is tried at once, but emptied only by the first hit, so a failed login leaves the last log. */
  constructor(path: string | undefined) {
    this.#path = path === "-" ? undefined : path;
    if (this.#path !== undefined) closeSync(open(this.#path, "a"));
    // A reader such as `head` has seen enough.
    else process.stdout.once("error", () => process.exit(EXIT.ok));
  }

  get isOnTerminal(): boolean {
    return this.#path === undefined && process.stdout.isTTY;
  }

  write(hit: Hit): void {
    if (this.#path === undefined) {
      process.stdout.write(logLine(hit));
      return;
    }
    this.#descriptor ??= open(this.#path, "w");
    writeFileSync(this.#descriptor, logLine(hit));
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
  }
}

const open = (path: string, mode: "a" | "w"): number => writing(path, () => openSync(path, mode));
