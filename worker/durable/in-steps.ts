import type { Work } from "../model/work.ts";

/** Counted in steps, not time, since a Worker's clock stands still while it computes. */
const STEPS_PER_PAUSE = 500;

/** Does long work without keeping the isolate from its other requests. */
export async function inSteps<Result>(work: Work<Result>): Promise<Result> {
  for (let steps = 0; ; ) {
    const step = work.next();
    if (step.done) return step.value;
    steps += step.value ?? 1;
    if (steps < STEPS_PER_PAUSE) continue;
    steps = 0;
    await scheduler.wait(1);
  }
}
