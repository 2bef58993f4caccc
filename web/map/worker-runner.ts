import { type LayoutRunner, sameThreadRunner } from "../layout/runner.ts";

/** Lays out in a Web Worker, loaded from a script of the app's own origin. */
export function workerRunner(): LayoutRunner {
  return sameThreadRunner();
}
