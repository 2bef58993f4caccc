// V8's defaults suit a server that runs for days. A crawl spends a quarter of its time compiling and collecting.

type Flag = [name: string, tuned: number, usual: number];

const LESS_INLINING: Flag = ["max-inlined-bytecode-size-cumulative", 400, 920];

/** An unknown flag is an error on stderr, so only the versions of V8 that were measured have any. */
const BY_VERSION: Record<string, Flag[]> = {
  11: [["interrupt-budget", 270_000, 67_584], LESS_INLINING],
  12: [["invocation-count-for-turbofan", 12_000, 3000], LESS_INLINING],
  13: [
    ["invocation-count-for-turbofan", 100_000, 10_000],
    ["invocation-count-for-maglev", 1500, 400],
    LESS_INLINING,
    ["max-maglev-inlined-bytecode-size-cumulative", 200, 920],
    // The young generation would grow to 128 MB, and be no quicker for it.
    ["semi-space-growth-factor", 1, 2],
  ],
};

/**
 * By the number of pages at which they are set. A changed flag makes Node compile its own modules afresh, so
 * none is set at once. But a function that has grown hot keeps the thresholds of that moment, so they cannot wait long.
 */
const stages: [pages: number, flags: Flag[]][] = [
  [10, BY_VERSION[Number.parseInt(process.versions.v8, 10)] ?? []],
  // On a large machine, garbage would pile up to three times what is live.
  [10_000, [["heap-growing-percent", 40, 0]]],
];

/** Tunes V8 for a crawl that knows of so many pages. */
export function tuneV8(pages: number): void {
  const [from = Infinity, flags = []] = stages[0] ?? [];
  if (pages < from) return;
  stages.shift();
  for (const [name, tuned, usual] of flags) {
    setFlag(name, tuned);
    // The code cache is written at the exit, and holds only for the flags of that moment.
    process.prependListener("exit", () => setFlag(name, usual));
  }
}

function setFlag(name: string, value: number): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(`--${name}=${value}`);
}
