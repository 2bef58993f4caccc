import type { Placement } from "./layout.ts";
import { type LayoutRunner, sameThreadRunner } from "./runner.ts";

/** Lays out in a Web Worker. A caller must wait for each result before it sends the next input. */
export function workerRunner(): LayoutRunner {
  const worker = new Worker(new URL("./layout-worker.ts", import.meta.url), { type: "module" });
  // A deploy may have removed the worker's script. The layout then runs on this thread instead.
  let failed = false;
  worker.addEventListener("error", () => {
    failed = true;
  });
  return {
    run(input) {
      if (failed) return sameThreadRunner().run(input);
      return new Promise((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<Placement>) => resolve(data);
        worker.onerror = () => resolve(sameThreadRunner().run(input));
        worker.postMessage(input);
      });
    },
    close: () => worker.terminate(),
  };
}
