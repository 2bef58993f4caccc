import type { Graph } from "../graph/graph.ts";
import { PageLinks } from "../store/pages/page-links.ts";
import { atOnce } from "../work.ts";
import { chooseSections } from "./choose.ts";
import type { Sections } from "./sections.ts";

/** The same sections as the graph's crawl had, if it had any. */
export function sectionsOfGraph({ nodes, edges }: Graph): Sections {
  const targets = nodes.map((): number[] => []);
  for (const { source, target } of edges) targets[source]?.push(target);
  const links = new PageLinks(nodes.length);
  for (const list of targets) links.add(list);
  return atOnce(chooseSections(nodes, links));
}
