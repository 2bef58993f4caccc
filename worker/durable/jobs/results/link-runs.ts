// What each page links to, as 32-bit numbers: how many follow for this page, and then the first and the last of
// each run of consecutive targets. A menu's pages have such ids, so a menu of any length costs a page two numbers.

/** Adds a page to `numbers`. Its targets must be in order. */
export function appendRuns(numbers: number[], targets: number[]): void {
  const head = numbers.push(0) - 1;
  targets.forEach((target, at) => {
    if (targets[at - 1] === target - 1) numbers[numbers.length - 1] = target;
    else numbers.push(target, target);
  });
  numbers[head] = numbers.length - head - 1;
}

/** The runs of each page in turn. */
export function* runsIn(numbers: Int32Array): Generator<Int32Array> {
  for (let at = 0; at < numbers.length; ) {
    const end = at + 1 + (numbers[at] ?? 0);
    yield numbers.subarray(at + 1, end);
    at = end;
  }
}

export function runsHave(runs: Int32Array, target: number): boolean {
  for (let at = 0; at < runs.length; at += 2) {
    if (target <= (runs[at + 1] ?? 0)) return target >= (runs[at] ?? 0);
  }
  return false;
}

export function targetsIn(runs: Int32Array): number[] {
  const targets: number[] = [];
  for (let at = 0; at < runs.length; at += 2) {
    for (let target = runs[at] ?? 0; target <= (runs[at + 1] ?? 0); target++) targets.push(target);
  }
  return targets;
}
