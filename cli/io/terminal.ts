import { styleText } from "node:util";
import type { Paint } from "../../worker/model/reports/text-report.ts";
import { printable } from "../../worker/model/text.ts";
import { EXIT } from "./exit-codes.ts";

/** One line of progress on stderr, rewritten in place. Silent unless that is a terminal. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** Aborts on the first Ctrl-C, so that what was found can be printed. A second one ends the process. */
export function onInterrupt(): AbortSignal {
  const aborter = new AbortController();
  process.once("SIGINT", () => aborter.abort());
  return aborter.signal;
}

/** By Ctrl-C, or by a site that went down. Either leaves a result that is partial. */
export function wasInterrupted(): boolean {
  return process.exitCode === EXIT.interrupted || process.exitCode === EXIT.couldNotRun;
}

let hasNamedCtrlC = false;

/** Says what follows from an interruption. The cause is named once, and an outage has been named already. */
export function warnOfInterruption(consequence: string): void {
  const namesCause = process.exitCode === EXIT.interrupted && !hasNamedCtrlC;
  hasNamedCtrlC = true;
  warn(namesCause ? `The run was interrupted, so ${consequence}` : consequence);
}

export function warn(message: string): void {
  console.error(`sitelume: ${printable(message)}`);
}

/** Colours a report only if it goes to stdout, and that is a terminal which has colours. */
export function painterFor(file: string | undefined): Paint {
  const inColour = (file ?? "-") === "-" && process.stdout.isTTY === true && process.stdout.hasColors();
  return (style, text) => (inColour && style ? styleText(style, text) : text);
}
