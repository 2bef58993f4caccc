import type { Placement } from "./layout.ts";
import { type LayoutRunner, sameThreadRunner } from "./runner.ts";

/** Lays out in a Web Worker, loaded from a script of the app's own origin. One plan at a time. */
export function workerRunner(): LayoutRunner {
  const worker = new Worker(new URL("./layout-worker.ts", import.meta.url), { type: "module" });
  // The script may be gone after a deploy; the map should still appear.
  let failed = false;
  worker.addEventListener("error", () => {
    failed = true;
  });
  return {
    run(plan) {
      if (failed) return sameThreadRunner().run(plan);
      return new Promise((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<Placement>) => resolve(data);
        worker.onerror = () => resolve(sameThreadRunner().run(plan));
        worker.postMessage(plan);
      });
    },
    close: () => worker.terminate(),
  };
}
