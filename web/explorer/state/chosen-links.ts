import type { Graph, GraphNode } from "../../../worker/model/graph/graph.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { linksOf } from "../../layout/links.ts";
import { lookupOf } from "../graph/lookup.ts";

/** What the user has chosen in a graph. `resource` is an index into its resources, or -1. */
export interface Chosen {
  readonly graph: Graph;
  readonly selected: GraphNode | undefined;
  readonly resource: number;
}

/** The links of what is chosen. Each is undefined while it is being fetched. */
export interface ChosenLinks {
  /** The selected page's: ids of pages, and indexes of resources. */
  readonly page: { from: Int32Array; into: Int32Array; resources: number[] } | undefined;
  /** The pages that name the chosen resource. */
  readonly users: number[] | undefined;
  /** Why they have not come. */
  readonly problem?: Problem;
}

/** For a graph that has its links. */
export function linksInGraph(chosen: Chosen): ChosenLinks {
  return {
    get page() {
      const { graph, selected } = chosen;
      if (!selected) return undefined;
      const { from, into } = linksOf(graph);
      return { from: from(selected.id), into: into(selected.id), resources: selected.resources };
    },
    get users() {
      return lookupOf(chosen.graph).usersOf(chosen.resource);
    },
  };
}
