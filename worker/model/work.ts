/** What is yielded after a step that takes as long as this many others, such as grading a page. */
export const HEAVY_STEP = 8;

/** A long computation that yields wherever it could be paused. A Worker pauses, so that other requests are served. */
export type Work<Result> = Generator<number | undefined, Result>;

export function atOnce<Result>(work: Work<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}
