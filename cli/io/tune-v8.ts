// V8's defaults suit a server that runs for days. A crawl spends a quarter of its time compiling and collecting.
import type { EventEmitter } from "node:events";

const LESS_INLINING = "--max-inlined-bytecode-size-cumulative=400";

/** An unknown flag is an error on stderr, so only the versions of V8 that were measured have any. */
const BY_VERSION: Record<string, string[]> = {
  11: ["--interrupt-budget=270000", LESS_INLINING],
  12: ["--invocation-count-for-turbofan=12000", LESS_INLINING],
  13: [
    "--invocation-count-for-turbofan=100000",
    "--invocation-count-for-maglev=1500",
    LESS_INLINING,
    // The young generation would grow to 128 MB, and be no quicker for it.
    "--semi-space-growth-factor=1",
  ],
};

/** By the number of pages at which they are set. A changed flag makes Node compile its own modules afresh, so none is at once. */
const stages: [pages: number, flags: string[]][] = [
  [20, BY_VERSION[Number.parseInt(process.versions.v8, 10)] ?? []],
  // On a large machine, garbage would pile up to three times what is live.
  [10_000, ["--heap-growing-percent=40"]],
];

/** Tunes V8 for a crawl that has come to so many pages. */
export function tuneV8(pages: number): void {
  const [from = Infinity, flags = []] = stages[0] ?? [];
  if (pages < from) return;
  stages.shift();
  (process as EventEmitter).emit("beforeTuning");
  for (const flag of flags) process.getBuiltinModule("node:v8").setFlagsFromString(flag);
}
