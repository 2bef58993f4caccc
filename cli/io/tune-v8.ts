// V8's defaults suit a server that runs for days. A crawl spends a quarter of its time compiling and collecting.

/** A flag, the value that V8 gives it, and ours. */
type Setting = [flag: string, usual: number, tuned: number];

const LESS_INLINING: Setting = ["max-inlined-bytecode-size-cumulative", 920, 400];

/** An unknown flag is an error on stderr, so each version of V8 that was measured has its own. */
const BY_VERSION: Record<string, Setting[]> = {
  11: [["interrupt-budget", 67_584, 270_000], LESS_INLINING],
  12: [["invocation-count-for-turbofan", 3000, 12_000], LESS_INLINING],
  13: [
    ["invocation-count-for-turbofan", 3000, 100_000],
    ["invocation-count-for-maglev", 400, 1500],
    LESS_INLINING,
    // The young generation would grow to 128 MB, and be no quicker for it.
    ["semi-space-growth-factor", 2, 1],
  ],
};
const [VERSION = ""] = process.versions.v8.split(".");

/** By the number of pages at which they are set. A changed flag makes Node compile its own modules afresh, so none is at once. */
const STAGES: [pages: number, Setting[]][] = [
  [20, BY_VERSION[VERSION] ?? []],
  // On a large machine, garbage would pile up to three times what is live.
  [10_000, [["heap-growing-percent", 0, 40]]],
];

/** Tunes V8 for a crawl that has come to so many pages. */
export function tuneV8(pages: number): void {
  const [from = Infinity, settings = []] = STAGES[0] ?? [];
  if (pages < from) return;
  STAGES.shift();
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const [flag, usual, tuned] of settings) {
    setFlagsFromString(`--${flag}=${tuned}`);
    // A code cache is good only for the flags that it was written under.
    process.prependListener("exit", () => setFlagsFromString(`--${flag}=${usual}`));
  }
}
