import { having } from "../../../worker/model/rules/finding.ts";
import { errorCountsOf, holdersOf } from "../../layout/holders.ts";
import { oncePerGraph } from "../../layout/once-per-graph.ts";

/** An error that more of the pages hold than this is the template's, and would make every section look alike. */
const TEMPLATE_SHARE = 0.3;

/** The pages that are broken, or hold an error that is not the template's. */
export const faultyPagesOf = oncePerGraph((graph): ReadonlySet<number> => {
  const faulty = new Set(graph.nodes.filter(({ verdict }) => verdict === "broken").map(({ id }) => id));
  for (const error of having(graph.graph.findings, "error")) {
    const holders = holdersOf(graph, error);
    if (holders.size > TEMPLATE_SHARE * graph.nodes.length) continue;
    for (const id of holders) if (errorCountsOf(graph).has(id)) faulty.add(id);
  }
  return faulty;
});
