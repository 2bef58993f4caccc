import { layOut, type Placement, type Plan } from "./layout.ts";

/** Where layouts are computed. */
export interface LayoutRunner {
  run(plan: Plan): Promise<Placement>;
  close(): void;
}

/** For the offline HTML file, which cannot load a worker's script. */
export function sameThreadRunner(): LayoutRunner {
  return { run: async (plan) => layOut(plan), close() {} };
}
