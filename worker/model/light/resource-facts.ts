import type { Resource } from "../graph/graph.ts";
import { isUnvisited, leadsOn, loadedBytes } from "../graph/resources.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import type { Work } from "../work.ts";

/** What the rows of pages need to know of resources, by their index. The resources themselves may not fit in memory. */
export interface ResourceFacts {
  /** Its entry. */
  ids: Int32Array;
  loadedBytes: Float64Array;
  leadsOn: Uint8Array;
  isUnvisited: Uint8Array;
  holdsPlaces: Uint8Array;
  /** Counted up as the pages are written. */
  users: Int32Array;
}

/** `holders` are the URLs at which findings have places. */
export function* resourceFacts(
  { resourceOf }: CrawlIndex,
  resources: Iterable<Resource>,
  holders: Set<string>,
): Work<ResourceFacts> {
  const ids = resourceOf.map((resource, id) => (resource === NONE ? NONE : id)).filter((id) => id !== NONE);
  const facts: ResourceFacts = {
    ids,
    loadedBytes: new Float64Array(ids.length),
    leadsOn: new Uint8Array(ids.length),
    isUnvisited: new Uint8Array(ids.length),
    holdsPlaces: new Uint8Array(ids.length),
    users: new Int32Array(ids.length),
  };
  let at = 0;
  for (const resource of resources) {
    facts.loadedBytes[at] = loadedBytes(resource);
    facts.leadsOn[at] = Number(leadsOn(resource));
    facts.holdsPlaces[at] = Number(holders.has(resource.redirectsTo ?? resource.url));
    facts.isUnvisited[at++] = Number(isUnvisited(resource));
    yield;
  }
  return facts;
}
