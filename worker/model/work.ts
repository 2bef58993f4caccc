/** A long computation that yields wherever it could be paused. A Worker pauses, so that other requests are served. */
export type Work<Result> = Generator<void, Result>;

export function atOnce<Result>(work: Work<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}
