import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { type CauseGroup, groupByCause, headlineOf } from "../../../worker/model/reports/cause-groups.ts";
import { oncePerGraph } from "../../layout/source.ts";
import { lookupOf } from "./lookup.ts";

export const causesOf = oncePerGraph(({ graph, nodes }) =>
  groupByCause(graph.findings, graph.url, graph.editions && nodes),
);

/** The cause that the address names, and what its chip says. */
export function causeNamed(
  graph: AnyGraph,
  key: string,
): { cause: CauseGroup; headline: string } | undefined {
  const cause = causesOf(graph).find((each) => lookupOf(graph).keyOf(each) === key);
  return cause && { cause, headline: headlineOf(cause) };
}
