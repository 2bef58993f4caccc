import { digestOf } from "../../../worker/model/light/light-graph.ts";
import type { LinksOfPage, ResourceUsers } from "../../../worker/model/light/schema.ts";
import { fetchedLinksOf } from "../../layout/links.ts";
import { Load } from "../../services/load.svelte.ts";
import { type Chosen, type ChosenLinks, linksInGraph } from "./chosen-links.ts";

/** For the job or scan at `route`, whose graph may be light. Call it in a component's script. */
export function linksOnServer(route: string, chosen: Chosen): ChosenLinks {
  const inGraph = linksInGraph(chosen);
  const digest = $derived(digestOf(chosen.graph));
  const indexes = $derived(new Map(digest?.resourceIds.map((id, index) => [id, index])));
  const resourceId = $derived(digest?.resourceIds[chosen.resource]);

  const options = { retry: true, reloadOn: () => digest };
  const links = new Load<LinksOfPage>(
    () => (digest && chosen.selected ? `${route}/tree/links?page=${chosen.selected.id}` : ""),
    options,
  );
  const users = new Load<ResourceUsers>(
    () => (resourceId === undefined ? "" : `${route}/tree/users?resource=${resourceId}`),
    options,
  );
  // The server may have a later tree of a running job, with pages and resources that this graph lacks.
  const known = (ids: number[]): number[] => ids.filter((id) => id < chosen.graph.nodes.length);

  const page = $derived.by(() => {
    const { graph, selected } = chosen;
    if (!digest) return inGraph.page;
    if (!selected || !links.value || links.isOutdated) return undefined;
    const lists = {
      from: Int32Array.from(known(links.value.out)),
      into: Int32Array.from(known(links.value.in)),
    };
    // The map draws them from there.
    fetchedLinksOf(graph).set(selected.id, lists);
    return { ...lists, resources: links.value.resources.flatMap((id) => indexes.get(id) ?? []) };
  });
  return {
    get page() {
      return page;
    },
    get users() {
      if (resourceId === undefined) return inGraph.users;
      return users.value && !users.isOutdated ? known(users.value.pages) : undefined;
    },
    get problem() {
      return links.problem ?? users.problem;
    },
  };
}
