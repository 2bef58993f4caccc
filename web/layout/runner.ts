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
