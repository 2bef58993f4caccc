import { type LayoutInput, layOut, type Placement } from "./layout.ts";

/** Computes layouts, either in a Web Worker or on the caller's thread. */
export interface LayoutRunner {
  run(input: LayoutInput): Promise<Placement>;
  close(): void;
}

/** For where no worker's script can be loaded, as in the exported HTML file. */
export function sameThreadRunner(): LayoutRunner {
  return { run: async (input) => layOut(input), close() {} };
}

/**
 * Lays out in a Web Worker. A caller must wait for each result before it sends the next input.
 * `onerror` is called if the worker cannot be loaded, as when a deploy has removed its script.
 */
export function workerRunner(onerror?: () => void): LayoutRunner {
  const worker = new Worker(new URL("./layout-worker.ts", import.meta.url), { type: "module" });
  worker.onerror = onerror ?? null;
  return {
    run: (input) =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<Placement>) => resolve(data);
        worker.postMessage(input);
      }),
    close: () => worker.terminate(),
  };
}
