import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import type { LinksOfPage, ResourceUsers } from "../../../worker/model/light/schema.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { type GraphSource, LightSource, type PageLinks } from "../../layout/source.ts";
import { Load } from "../../services/load.svelte.ts";

/** What the user has chosen in a graph. `resource` is an index into its resources, or -1. */
interface Chosen {
  readonly source: GraphSource;
  readonly selected: GraphNode | undefined;
  readonly resource: number;
}

/** The links of what is chosen. What a light source lacks is fetched from `route` and added to it, where the map finds it too. */
export class ChosenLinks {
  /** These are undefined while they are being fetched. */
  readonly page: PageLinks | undefined;
  /** The pages that name the chosen resource. */
  readonly users: number[] | undefined;
  /** Why they have not come. */
  readonly problem: Problem | undefined;

  constructor(chosen: Chosen, route = "") {
    const light = $derived(chosen.source instanceof LightSource ? chosen.source : undefined);
    const resourceId = $derived(light?.idOf(chosen.resource));
    const options = { retry: true, reloadOn: () => light };
    const sentLinks = new Load<LinksOfPage>(
      () => (light && chosen.selected ? `${route}/tree/links?page=${chosen.selected.id}` : ""),
      options,
    );
    const sentUsers = new Load<ResourceUsers>(
      () => (resourceId === undefined ? "" : `${route}/tree/users?resource=${resourceId}`),
      options,
    );

    this.page = $derived.by(() => {
      const { source, selected } = chosen;
      if (!selected) return undefined;
      if (sentLinks.value && !sentLinks.isOutdated) light?.addLinks(selected.id, sentLinks.value);
      return source.linksOf(selected.id);
    });
    this.users = $derived.by(() => {
      const { source, resource } = chosen;
      if (resource === -1) return [];
      if (sentUsers.value && !sentUsers.isOutdated) light?.addUsers(resource, sentUsers.value.pages);
      return source.usersOf(resource);
    });
    this.problem = $derived(sentLinks.problem ?? sentUsers.problem);
  }
}
