import { type LayoutRunner, sameThreadRunner, workerRunner } from "../layout/runner.ts";

/** Whether this is the build that goes into an exported HTML file, which has no server behind it. */
export const OFFLINE = import.meta.env.MODE === "viewer";

/** Such a file cannot load a worker's script. */
export function layoutRunner(onerror: () => void): LayoutRunner {
  return OFFLINE ? sameThreadRunner() : workerRunner(onerror);
}
