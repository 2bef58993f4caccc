import { printable } from "../../worker/model/text.ts";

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

export function warn(message: string): void {
  console.error(`sitelume: ${printable(message)}`);
}

/** Whether what is written to this file, or to stdout, will be seen in colour. */
export function wantsColour(file: string | undefined): boolean {
  return (file ?? "-") === "-" && process.stdout.isTTY === true && process.stdout.hasColors();
}
