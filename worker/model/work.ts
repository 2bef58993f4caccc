/** What a computation yields after a step that went through a whole site. */
export const LONG_STEP = "long";

/** A long computation that yields wherever it could be paused. A Worker pauses, so that other requests are served. */
export type Work<Result> = Generator<undefined | typeof LONG_STEP, Result>;

export function atOnce<Result>(work: Work<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}
