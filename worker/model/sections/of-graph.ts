import type { Edition } from "../editions/edition.ts";
import { PageLinks } from "../store/pages/page-links.ts";
import { atOnce } from "../work.ts";
import { chooseSections } from "./branches.ts";
import type { SectionPage, Sections } from "./sections.ts";

interface LinkedPages {
  graph?: { editions?: Edition[] };
  nodes: SectionPage[];
  edges: { source: number; target: number }[];
}

/** The same sections as the graph's crawl had, if it had any. */
export function sectionsOfGraph({ graph, nodes, edges }: LinkedPages): Sections {
  const targets = nodes.map((): number[] => []);
  for (const { source, target } of edges) targets[source]?.push(target);
  const links = new PageLinks(nodes.length);
  for (const list of targets) links.add(list);
  return atOnce(chooseSections(nodes, links, graph?.editions));
}
