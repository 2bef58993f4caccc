import type { Work } from "../model/work.ts";

/** Counted in steps, not time, since a Worker's clock stands still while it computes. */
const STEPS_PER_PAUSE = 500;

let addedSteps = 0;

/** For what makes the step under way longer than its work can know, such as reading a page's 10,000 links. */
export function addSteps(steps: number): void {
  addedSteps += steps;
}

/** Does long work without keeping the isolate from its other requests. */
export async function inSteps<Result>(work: Work<Result>): Promise<Result> {
  for (let steps = 0; ; ) {
    addedSteps = 0;
    const step = work.next();
    if (step.done) return step.value;
    steps += (step.value ?? 1) + addedSteps;
    if (steps < STEPS_PER_PAUSE) continue;
    steps = 0;
    await scheduler.wait(1);
  }
}
