import { onMount } from "svelte";
import type { Graph } from "../../worker/model/graph/graph.ts";

interface EarlierGraph {
  get(): Graph | null;
  set(graph: Graph): void;
}

/**
 * Stores the earlier graph whenever it changes, and brings it back after a reload. Call it in a component's script.
 * `address` is empty for a file, whose comparison is not kept since the file itself is not.
 */
export function keepAcrossReloads(address: () => string, earlier: EarlierGraph): void {
  /** Until there has been a comparison, nothing is written: that would drop the one that is to come back. */
  let hasCompared = false;

  $effect(() => {
    const target = address();
    const graph = target ? earlier.get() : null;
    hasCompared ||= graph !== null;
    if (hasCompared) void import("./kept-comparison.ts").then((kept) => kept.keepComparison(target, graph));
  });

  onMount(async () => {
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const target = address();
    if (navigation?.type !== "reload" || !target) return;
    const graph = await (await import("./kept-comparison.ts")).keptComparison(target);
    if (graph && target === address() && !earlier.get()) earlier.set(graph);
  });
}
